"""How much the check of graphs catches, and how often it flags a right sentence.

    python -m benchmarks.check_rates [--test] [--sets FOLDER] [--store]

The pairs and the meaning suite are model-written. People's sentences are the training parts of
benchmarks/real.py; all of these guided the work on the check. --test adds the test parts.
Corruptions change one thing in each of people's sentences that passes. A few leave it right.
"""

import argparse
import json
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

import amrnlg
from amrnlg.checks.checker import checker_for
from amrnlg.graph.notation import parse_graph
from amrnlg.graph.tree import Constant, Node
from amrnlg.lexicon.inflection import word_classes
from benchmarks.meaning import CASES
from benchmarks.real import RESULTS, References, add_set_options, held_out_sets, training_sets

CASES_FOLDER = Path(__file__).parent.parent / "tests" / "cases"
_PRONOUNS = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them", "you": "you"}


def flagged(rows: Iterable[tuple[str, str]]) -> float:
    return 100 * fmean(bool(amrnlg.check(graph, text)) for graph, text in rows)


def written_rates() -> dict[str, float]:
    rates = {}
    for name, file in (("pairs", "pairs.jsonl"), ("more pairs", "more-pairs.jsonl")):
        pairs = [*map(json.loads, (CASES_FOLDER / file).read_text("utf-8").splitlines())]
        for side in ("wrong", "right"):
            rates[f"{name}, {side}"] = flagged((pair["amr"], pair[side]) for pair in pairs)
    return rates | {
        "suite, wrong": flagged((case["amr"], case["wrong"]) for case in CASES),
        "suite, right": flagged((case["amr"], text) for case in CASES for text in case["right"]),
    }


def people_rates(references: References) -> dict[str, float]:
    """The share of graphs whose first sentence has any fault, and one of each kind."""
    counts: Counter[str] = Counter()
    for graph, (sentence, *_) in references.items():
        kinds = {fault.kind for fault in amrnlg.check(graph, sentence)}
        counts.update(kinds | {"any"} if kinds else ())
    return {kind: 100 * count / len(references) for kind, count in counts.most_common()}


def corruptions(graph: Node, sentence: str, rng: random.Random) -> Iterator[tuple[str, str]]:
    """Each kind of change that applies, with its sentence. Words are found only as typed."""

    def changed(**words: str) -> str:
        pattern = rf"\b({'|'.join(map(re.escape, words))})\b"
        return re.sub(pattern, lambda match: words[match[0]], sentence)

    def once(words: Iterable[str]) -> list[str]:
        return [w for w in words if len(re.findall(rf"\b{re.escape(w)}\b", sentence)) == 1]

    def is_noun(node: object) -> bool:
        return (
            isinstance(node, Node)
            and "NOUN" in word_classes(node.concept)
            and len(node.concept) > 3
        )

    edges = [edge for node in graph.nodes() for edge in node.edges]
    nouns = once(child.concept for role, child in edges if role[:3] == "arg" and is_noun(child))
    modifiers = once(
        c.concept for r, c in edges if r == "mod" and isinstance(c, Node) and not c.edges
    )
    values = once(c.text for r, c in edges if isinstance(c, Constant) and r in ("name", "quant"))
    if nouns:
        noun = rng.choice(nouns)
        yield "noun changed", changed(**{noun: rng.choice(["ladder", "doctor", "river"])})
        yield "opinion added", changed(**{noun: f"{rng.choice(['terrible', 'lovely'])} {noun}"})
    if modifiers:
        yield "modifier dropped", changed(**{rng.choice(modifiers): ""})
    if values:
        value = rng.choice(values)
        yield "value changed", changed(**{value: f"{value}1" if value.isdigit() else "Marlow"})
    for node in graph.nodes():
        pair = [
            child
            for role, child in node.edges
            if role in ("arg0", "arg1") and isinstance(child, Node)
        ]
        if len(pair) == 2 and all(is_noun(n) or n.concept in _PRONOUNS for n in pair):
            first, second = (node.concept for node in pair)
            said = [
                first.replace("i", "I") if first == "i" else first,
                _PRONOUNS.get(second, second),
            ]
            if once(said) == said and first != second:
                swapped = {said[0]: second, said[1]: _PRONOUNS.get(first, first)}
                yield "roles swapped", changed(**swapped)
                break
    if re.search(r" (not|n't) ", sentence):
        yield "negation dropped", re.sub(r" (not|n't) ", " ", sentence, count=1)
    elif verb := re.search(r"\b(is|are|was|were|will|can) ", sentence):
        yield "negation added", f"{sentence[: verb.end()]}not {sentence[verb.end() :]}"
    if link := re.search(r" (because|if|when|but|who|which) .*\w", sentence):
        yield "clause dropped", sentence[: link.start()] + sentence[link.end() :]
    words = sentence.split()
    if len(words) > 5:
        at = rng.randrange(len(words) - 3)
        yield "words repeated", " ".join(words[: at + 3] + words[at:])
        yield "words shuffled", " ".join(rng.sample(words[:-1], len(words) - 1) + words[-1:])


def corruption_rates(sets: Iterable[References]) -> dict[str, dict[str, float]]:
    rng, caught = random.Random(0), defaultdict(list)
    for references in sets:
        for text, (sentence, *_) in references.items():
            check = checker_for(graph := parse_graph(text))
            for kind, wrong in corruptions(graph, sentence, rng) if not check(sentence) else ():
                caught[kind].append(bool(check(wrong)))
    return {
        kind: {"caught": 100 * fmean(marks), "sentences": len(marks)}
        for kind, marks in sorted(caught.items())
    }


def checks_a_second() -> float:
    """Of CPU time, with the lexicon loaded and each graph prepared for its three sentences."""
    graphs, start = [parse_graph(case["amr"]) for case in CASES], time.process_time()
    for graph, case in zip(graphs, CASES):
        list(map(checker_for(graph), [*case["right"], case["wrong"]]))
    return 3 * len(CASES) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--test", action="store_true", help="score the test parts too")
    add_set_options(parser)
    options, training = parser.parse_args(), training_sets()
    results = {"flagged": written_rates()}
    results |= {f"{name}, training": people_rates(found) for name, found in training.items()}
    if options.test:
        sets = held_out_sets(options.sets, options.guidelines)
        results |= {f"{name}, test": people_rates(found) for name, found in sets.items()}
    results |= corruption_rates(training.values()) | {
        "speed": {"checks a second": checks_a_second()}
    }
    results = {name: {k: round(v, 1) for k, v in row.items()} for name, row in results.items()}
    for name, row in results.items():
        print(f"{name}:", "; ".join(f"{key} {value}" for key, value in row.items()))
    if options.store:
        (RESULTS / "check.json").write_text(json.dumps(results, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()

"""Random graphs from the rules in data/graphs.txt, and pairs from data/pairs.txt."""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import count

from amrnlg.checks.checker import checker_for
from amrnlg.corpus.examples import Example
from amrnlg.grammar.sentences import wordings
from amrnlg.graph.notation import parse_graph
from amrnlg.graph.tree import Node
from amrnlg.lexicon.frames import VERB, frames_of
from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.nouns import starts_with_vowel_sound
from amrnlg.synthesis.lists import lines_of, sections_of, word_lists

_VERB_LISTS = {"verb", "causing", "giving", "moving", "going", "changing", "wanting", "wishing"}
_VERB_LISTS |= {"urging", "thinking", "speaking", "intransitive"}
_MOST_NODES = 16


@cache
def _rules() -> dict[str, list[str]]:
    """Each expansion as often as its weight."""
    rules = dict(word_lists())
    rules |= {name: [f"{verb}-01" for verb in rules[name]] for name in _VERB_LISTS}
    rules["framed"] = [
        f"{frame.name} :ARG1 <thing> :{name} <any>"
        for verb in word_lists()["verb"]
        for frame in frames_of(verb, VERB)[:1]
        for name, role in frame.roles.items()
        if name > "arg1" and role.preposition and not role.is_guess
    ]
    for name, lines in sections_of("graphs.txt").items():
        parts = (line.partition(" ") for line in lines)
        rules[name] = [text.strip() for weight, _, text in parts for _ in range(int(weight))]
    return rules


def _expand(text: str, rng: random.Random) -> str:
    def expansion(match: re.Match[str]) -> str:
        found = _expand(rng.choice(_rules()[match[1]]), rng)
        return f"({match[2]}= {found[1:]}" if match[2] else found

    return re.sub(r"<(\w+)(?:=(\w))?>", expansion, text)


def _graph(text: str) -> Node | None:
    """None if a name is bound twice or not at all, or a node is negated twice."""
    bound, variables = re.findall(r"\((\w)= ", text), count()
    if len(bound) > len(set(bound)) or not set(bound).issuperset(re.findall(r"\$(\w)", text)):
        return None
    text = re.sub(r"\((?:(\w)= )?", lambda match: f"({match[1] or f'v{next(variables)}'} / ", text)
    graph = parse_graph(text.replace("$", ""))
    roles = ([role for role, _ in node.edges if role != "mod"] for node in graph.nodes())
    return graph if all(len(found) == len(set(found)) for found in roles) else None


def sampled_pairs(rng: random.Random) -> Iterator[Example]:
    """Without end. Each sentence is the grammar's, and passes the check."""
    while True:
        graph = _graph(_expand("<graph>", rng))
        if graph and sum(1 for _ in graph.nodes()) <= _MOST_NODES:
            sentence = wordings(graph, rng.choice(["present", "past"]))[0].text
            if not checker_for(graph)(sentence):
                yield Example(sentence, graph)


def written_pairs(rng: random.Random) -> Iterator[Example]:
    """Each line of pairs.txt once, with other words each time."""
    for line in lines_of("pairs.txt"):
        slots = sorted(set(re.findall(r"<([a-z]+)(\d)", line)))
        words = {name: rng.sample(sorted(set(word_lists()[name])), 2) for name, _ in slots}
        drawn = {name + number: words[name][int(number) - 1] for name, number in slots}
        sentence, text = line.split(" === ")
        graph = _graph(re.sub(r"<(\w+)>", r"{\1}", text).format_map(drawn))
        assert graph
        yield Example(_filled(sentence, drawn), graph)


def _filled(sentence: str, drawn: dict[str, str]) -> str:
    def word(match: re.Match[str]) -> str:
        article, slot, form = match.groups("")
        lemma = drawn[slot] if slot.startswith("code") else drawn[slot].replace("-", " ")
        said = inflect(lemma, form, slot[:-1] in _VERB_LISTS)
        return f"a{'n' * starts_with_vowel_sound(said)} {said}" if article else said

    return re.sub(r"(\ba )?<(\w+)(?::(\w+))?>", word, sentence)

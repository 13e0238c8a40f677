"""A graph for any tagged sentence, from the phrase rules alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from amrnlg.annotation.parsing.clauses import ClauseRules
from amrnlg.annotation.parsing.draft import Draft, constant
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import Tag
from amrnlg.graph.notation import MAX_DEPTH, MAX_NODES
from amrnlg.text.tokens import letters


@dataclass(frozen=True, slots=True)
class Composition:
    """`guessed` says that some piece was attached without a rule for it.

    `clauses` are the main clauses, each with the tokens that it was made of. `tenses` has
    the clauses that are past or future; the draft itself does not show that.
    """

    draft: Draft
    guessed: bool
    clauses: Mapping[Draft, slice] = field(default_factory=dict)
    tenses: Mapping[Draft, str] = field(default_factory=dict)


def compose(tokens: Sequence[Token]) -> Composition:
    rules = ClauseRules(tokens)
    try:
        sentences = []
        spans: dict[Draft, slice] = {}
        while rules.position < len(tokens):
            if sentence := _sentence(rules, spans):
                sentences.append(sentence)
        draft = _joined(Draft("multi-sentence"), "snt", sentences) if sentences else None
        if draft and is_within_limits(draft):
            return Composition(draft, rules.guessed, spans, rules.tenses)
    except RecursionError:
        pass
    # No content word, or more nesting than a reader accepts: the bare words, for review.
    words = [rules.part(index, True) for index, token in enumerate(tokens) if letters(token.text)]
    edges = [("mod", word) for word in words[: MAX_NODES - 1]]
    return Composition(Draft("amr-empty", edges), guessed=True)


def is_within_limits(draft: Draft) -> bool:
    depths: dict[Draft | None, int] = {None: 0}
    for parent, _, part in draft.depth_first():
        depths[part] = depths[parent] + 1
    edges = sum(len(part.edges) for part in depths if part)
    return max(depths.values()) < MAX_DEPTH and edges < MAX_NODES


def _sentence(rules: ClauseRules, spans: dict[Draft, slice]) -> Draft | None:
    """The clauses up to the next full stop, and the stop."""
    clauses: list[Draft] = []
    conjunction: Draft | None = None
    is_joined = True
    while not rules.at(Tag.END):
        start = rules.position
        if rules.at(Tag.CONJUNCTION, Tag.COMMA):
            if rules.at(Tag.CONJUNCTION) and clauses:
                if conjunction and conjunction.text != rules.peek().lemma:
                    clauses = [_joined(conjunction, "op", clauses)]
                conjunction = rules.part(start)
            rules.position += 1
            is_joined = True
            continue
        is_joined |= rules.peek().word == "then"
        if clause := rules.clause(rules.subject if clauses else None):
            rules.guessed |= not is_joined
            clauses.append(clause)
            spans[clause] = slice(start, rules.position)
            is_joined = False
        elif rules.position == start:
            rules.position += 1
            rules.guessed = True
    is_question = rules.peek().word == "?"
    rules.skip(Tag.END)
    if not clauses:
        return None
    sentence = _joined(conjunction or Draft("list"), "op", clauses)
    is_marked = any(
        role == "mode" or part.text.endswith("unknown") for _, role, part in sentence.depth_first()
    )
    return sentence.add("mode", constant("interrogative")) if is_question > is_marked else sentence


def _joined(head: Draft, role: str, parts: Sequence[Draft]) -> Draft:
    if len(parts) == 1:
        return parts[0]
    head.edges = [(f"{role}{number}", part) for number, part in enumerate(parts, 1)]
    return head

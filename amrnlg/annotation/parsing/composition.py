"""A graph for any tagged sentence, from the phrase rules alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from amrnlg.annotation.parsing.clauses import ClauseRules
from amrnlg.annotation.tagging.tokens import Token
from amrnlg.annotation.tagging.wordclasses import Tag
from amrnlg.graph.notation import MAX_DEPTH, MAX_NODES
from amrnlg.graph.terms import Term, constant, joined
from amrnlg.text.tokens import letters


@dataclass(frozen=True, slots=True)
class Composition:
    """`guessed` says that some piece was attached without a rule for it.

    `clauses` are the main clauses, each with the tokens that it was made of. `tenses` has
    the clauses that are past or future; the draft itself does not show that.
    """

    draft: Term
    guessed: bool
    clauses: Mapping[Term, slice] = field(default_factory=dict)
    tenses: Mapping[Term, str] = field(default_factory=dict)


def compose(tokens: Sequence[Token]) -> Composition:
    rules = ClauseRules(tokens)
    try:
        sentences = []
        spans: dict[Term, slice] = {}
        while rules.position < len(tokens):
            if sentence := _sentence(rules, spans):
                sentences.append(sentence)
        draft = joined(Term("multi-sentence"), sentences, "snt") if sentences else None
        if draft and is_within_limits(draft):
            return Composition(draft, rules.guessed, spans, rules.tenses)
    except RecursionError:
        pass
    # No content word, or more nesting than a reader accepts: the bare words, for review.
    words = [rules.part(index, True) for index, token in enumerate(tokens) if letters(token.text)]
    edges = [("mod", word) for word in words[: MAX_NODES - 1]]
    return Composition(Term("amr-empty", edges), guessed=True)


def is_within_limits(draft: Term) -> bool:
    depths: dict[Term | None, int] = {None: 0}
    for parent, _, part in draft.depth_first():
        depths[part] = depths[parent] + 1
    edges = sum(len(part.edges) for part in depths if part)
    return max(depths.values()) < MAX_DEPTH and edges < MAX_NODES


def _sentence(rules: ClauseRules, spans: dict[Term, slice]) -> Term | None:
    """The clauses up to the next full stop, and the stop."""
    clauses: list[Term] = []
    conjunction: Term | None = None
    is_joined = True
    while not rules.at(Tag.END):
        start = rules.position
        if rules.at(Tag.CONJUNCTION, Tag.COMMA):
            if rules.at(Tag.CONJUNCTION) and clauses:
                if conjunction and conjunction.concept != rules.peek().lemma:
                    clauses = [joined(conjunction, clauses)]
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
    sentence = joined(conjunction or Term("list"), clauses)
    is_marked = any(
        role == "mode" or part.concept.endswith("unknown")
        for _, role, part in sentence.depth_first()
    )
    return sentence.add("mode", constant("interrogative")) if is_question > is_marked else sentence

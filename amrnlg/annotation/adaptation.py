"""An example's graph, changed to fit another sentence.

Words that differ are swapped, parts whose words are gone are pruned, and words that are new are
grafted on from the graph that the phrase rules made of the sentence.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from amrnlg.annotation.patterns import is_silent
from amrnlg.annotation.precedents import Precedent, Precedents, key_of
from amrnlg.annotation.tagging.tokens import UNTYPED, Token
from amrnlg.annotation.tagging.wordclasses import CONTENT, NOMINAL, Tag
from amrnlg.graph.roles import role_of
from amrnlg.graph.terms import Term, link, negation
from amrnlg.graph.tree import Path
from amrnlg.text.tokens import detokenise

_SENSE = re.compile(r"(?<=[a-z])-\d\d$")
_FAMILIES = (
    {Tag.NOUN, Tag.ADJECTIVE, Tag.SIDE},
    {Tag.VERB, Tag.GERUND, Tag.PARTICIPLE},
    {Tag.ADVERB, Tag.SIDE},
)
# A word that gets a node less often than this in the examples is left without one.
_SAY_RATE = 0.5


def can_substitute(precedent: Precedent, tokens: Sequence[Token]) -> bool:
    """Whether every word that differs has a node of its own to go into, and no name is left."""
    said = {p for positions in precedent.said.values() if len(positions) == 1 for p in positions}
    for old, new in zip(_spoken(precedent.tokens), _spoken(tokens)):
        before, after = precedent.tokens[old], tokens[new]
        is_same = before.lemma == after.lemma or before.tag not in CONTENT
        if not is_same and (old not in said or not _is_same_kind(before, after)):
            return False
    root = link(precedent.graph)
    mentions = [root, *(child for part in root.breadth_first() for _, child in part.edges)]
    return sum(map(_is_literal, mentions)) == sum(_is_literal(root.at(p)) for p in precedent.said)


def substitute(precedent: Precedent, tokens: Sequence[Token], known: Precedents) -> Term:
    """The graph of a sentence with the example's pattern: the same structure, its own words."""
    editor = _Editor(precedent, tokens, known)
    pairs = dict(zip(_spoken(precedent.tokens), _spoken(tokens)))
    for item, positions in precedent.said.items():
        if new := tuple(pairs[position] for position in positions if position in pairs):
            editor.put(item, new)
    return editor.root


def adapt(
    precedent: Precedent, tokens: Sequence[Token], composed: Term, known: Precedents
) -> tuple[Term, float] | None:
    """The graph and a measure of the change. None if the example's root has to go."""
    editor = _Editor(precedent, tokens, known)
    editor.match()
    if not editor.prune():
        return None
    editor.graft(composed)
    editor.match_polarity(composed)
    return editor.root, editor.cost


def restyle(composed: Term, tokens: Sequence[Token], known: Precedents) -> None:
    """Write the concepts of the rules' graph as the examples write them."""
    for _, _, part in list(composed.depth_first()):
        if [tokens[p].lemma for p in part.tokens] != [part.concept] or _is_literal(part):
            continue
        position = part.tokens[0]
        part.concept = known.concept(tokens[position])
        for _, child in part.edges:
            is_before = child.tokens == (position - 1,) and not child.edges
            if is_before and (compound := known.compound(*tokens[position - 1 : position + 1])):
                part.remove(child)
                part.concept, part.tokens = compound, (position, position - 1)


def _spoken(tokens: Sequence[Token]) -> list[int]:
    return [position for position, token in enumerate(tokens) if not is_silent(token)]


def _is_same_kind(old: Token, new: Token) -> bool:
    """A hotel's name may take the place of a hotel's, but not of an area's."""
    return old.kind == new.kind or UNTYPED in (old.kind, new.kind)


def _is_literal(part: Term) -> bool:
    """A name or a number, which must never be carried from one sentence to another."""
    return part.quoted or part.concept[0].isdigit()


def _is_negated(tokens: Sequence[Token]) -> bool:
    return any(token.tag == Tag.NEGATION or token.word == "no" for token in tokens)


class _Editor:
    def __init__(self, precedent: Precedent, tokens: Sequence[Token], known: Precedents) -> None:
        self._old, self._new, self._known = precedent.tokens, tokens, known
        self._said = precedent.said
        self.root, self.cost = link(precedent.graph), 0.0
        self._parts = {item: self.root.at(item) for item in self._said}
        self._used: set[int] = set()  # positions in the new sentence
        self._shared: set[int] = set()  # those that the example has too, with or without a node

    def put(self, item: Path, positions: tuple[int, ...]) -> None:
        part, new = self._parts[item], [self._new[position] for position in positions]
        old = [self._old[position] for position in self._said[item]]
        part.tokens = positions
        self._used.update(positions)
        if [token.lemma for token in old] == [token.lemma for token in new]:
            return
        if part.quoted or new[0].tag == Tag.NAME:
            part.concept = detokenise(token.text for token in new)
            part.quoted = part.is_constant
        elif len(new) > 1:
            part.concept = "-".join(token.lemma for token in new)
        else:
            concept = self._known.concept(new[0])
            needs_sense = _SENSE.search(part.concept) and not _SENSE.search(concept)
            part.concept = f"{concept}-01" if needs_sense else concept

    def match(self) -> None:
        """Give each said part its words: the same in place, the same elsewhere, or others."""
        old, new = _spoken(self._old), _spoken(self._new)
        keys = [key_of(self._old[p]) for p in old], [key_of(self._new[p]) for p in new]
        same: dict[int, int] = {}
        gaps: dict[int, list[int]] = {}
        for kind, a, b, c, d in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
            if kind == "equal":
                same.update(zip(old[a:b], new[c:d]))
            else:
                gaps.update(dict.fromkeys(old[a:b], new[c:d]))
        self._shared.update(same.values())
        for item, positions in self._said.items():
            if all(
                p in same and _is_same_kind(self._old[p], self._new[same[p]]) for p in positions
            ):
                self.put(item, tuple(same[position] for position in positions))
        for item in self._unmatched():
            self._match_moved(item, new)
        for item in self._unmatched():
            free = [p for p in gaps.get(self._said[item][-1], []) if p not in self._used]
            (self._match_name if self._parts[item].quoted else self._match_replaced)(item, free)

    def prune(self) -> bool:
        """Remove what the new sentence does not say. False if that would be the root."""
        gone = {self._parts[item] for item in self._unmatched()}
        gone.update(p for p in self.root.breadth_first() if _is_literal(p) and not p.tokens)
        self.cost += len(gone)
        for _, role, part in reversed(list(self.root.depth_first())):
            name = part.child("name", "value")
            part.edges = [edge for edge in part.edges if edge[1] not in gone]
            if name and name not in gone:
                gone.discard(part)  # the type of a named thing is there, said or not
            elif name and not part.tokens and role not in ("root", "arg0", "domain", "poss"):
                gone.add(part)
        return self.root not in gone

    def graft(self, composed: Term) -> None:
        """Hang each new word where the rules hang it, or else on the root."""
        places = self._places()
        owners = {child: parent for parent, _, child in self.root.depth_first()}
        copies: dict[Term | None, Term] = {}
        grafts: set[Term | None] = set()
        for parent, role, part in composed.depth_first():
            name = part.child("name", "value")
            anchor = (name.tokens if name else ()) or part.tokens
            if placed := next((places[p] for p in part.tokens if p in places), None):
                copies[part] = placed
            elif anchor and anchor[0] in places:
                copies[part] = owners[places[anchor[0]]] or self.root
            elif self._deserves_node(part, anchor, parent in grafts):
                copies[part] = replace(part, edges=[])
                host = copies.get(parent)
                if host is None or host.quoted:
                    is_placeless = parent is None or role_of(role).is_operand
                    host, role = self.root, "mod" if is_placeless else role
                    self.cost += 1 + is_placeless
                host.add(role, copies[part])
                grafts.add(part)
                self.cost += 1

    def match_polarity(self, composed: Term) -> None:
        if _is_negated(self._old) == _is_negated(self._new):
            return
        self.cost += 1
        for part in self.root.breadth_first():
            part.edges = [edge for edge in part.edges if edge[0] != "polarity"]
        places = self._places()
        for parent, role, part in composed.depth_first():
            if parent and role == "polarity" and part.concept == "-":
                host = places.get(parent.tokens[0], self.root) if parent.tokens else self.root
                host.edges.insert(0, negation())

    def _places(self) -> dict[int, Term]:
        return {
            position: part for _, _, part in self.root.depth_first() for position in part.tokens
        }

    def _deserves_node(self, part: Term, anchor: tuple[int, ...], under_graft: bool) -> bool:
        if not anchor or self._new[anchor[0]].tag not in CONTENT:
            return under_graft and part.concept != "entity"
        if self._new[anchor[0]].tag in (Tag.NAME, Tag.NUMBER):
            return True
        is_unsaid_there = anchor[0] in self._shared and anchor[0] not in self._used
        return not is_unsaid_there and self._is_usually_said(anchor[0])

    def _is_usually_said(self, position: int) -> bool:
        return self._known.say_rate(self._new[position]) >= _SAY_RATE

    def _unmatched(self) -> list[Path]:
        return [item for item in self._said if not self._parts[item].tokens]

    def _match_moved(self, item: Path, candidates: list[int]) -> None:
        old = [self._old[position] for position in self._said[item]]
        for start in range(len(candidates)):
            run = candidates[start : start + len(old)]
            is_same = [key_of(self._new[p]) for p in run] == [key_of(token) for token in old]
            if is_same and self._used.isdisjoint(run) and _is_same_kind(old[0], self._new[run[0]]):
                self.put(item, tuple(run))
                self.cost += 0.5
                return

    def _match_name(self, item: Path, free: list[int]) -> None:
        """Perhaps the words in its place are a name that nothing has marked as one."""
        run = [position for position in free if self._new[position].tag in NOMINAL]
        is_marked = any(self._new[p].kind or self._new[p].quantity for p in run)
        if run and run[-1] - run[0] < len(run) and not is_marked:
            self.put(item, tuple(run))
            self.cost += 0.5

    def _match_replaced(self, item: Path, free: list[int]) -> None:
        old = self._old[self._said[item][-1]]
        free = [p for p in free if self._new[p].tag not in CONTENT or self._is_usually_said(p)]
        alike = [p for p in free if self._new[p].tag == old.tag] or [
            p for p in free if any({self._new[p].tag, old.tag} <= tags for tags in _FAMILIES)
        ]
        if alike:
            self.put(item, (alike[-1] if old.tag == Tag.NOUN else alike[0],))
            self.cost += 0.25

"""A plain rule-based wording that says everything in a graph, for when the network does not."""

from collections import defaultdict
from collections.abc import Callable

from amrnlg.abstraction.alignment import Copy, Template, forms_of
from amrnlg.abstraction.items import EVENT, FRAME, OBJECT, PROPERTY, REENTRANCY, Items
from amrnlg.english.inflection import inflect
from amrnlg.english.wordlists import CONJUNCTIONS, PREPOSITIONS, PRONOUNS
from amrnlg.graph.roles import role_of

_Tokens = list[str | Copy]

_FRAME_WORDS = {
    "amr-unknown": "what",
    "unknown": "what",
    **dict.fromkeys(["entity", "date-entity", "ordinal-entity", "string-entity"], ""),
}
_SILENT_VERBS = ("be", "have", "event", "polarity")
_DATE_ORDER = ("weekday", "century", "quarter", "month", "day", "year")


def plain_wording(items: Items) -> Template:
    is_question = any(item.word in ("interrogative", "amr-unknown", "unknown") for item in items)
    return (*(_Wording(items).say(0) or ["it", "is", "so"]), "?" if is_question else ".")


class _Wording:
    """Each item is taken from its parent's branches exactly once, so none is lost or repeated."""

    def __init__(self, items: Items) -> None:
        self._items = items
        self._branches = defaultdict(list)
        for index, item in enumerate(items):
            self._branches[item.parent].append(index)

    def say(self, index: int) -> _Tokens:
        item = self._items[index]
        if item.is_negation:
            return ["not"]
        if item.kind == REENTRANCY:
            pronoun = (
                item.word if item.word in PRONOUNS else "they" if item.word == "person" else "it"
            )
            return [inflect(pronoun, "" if item.role in ("arg0", "domain") else "oblique")]
        if item.word in (*CONJUNCTIONS, "list", "multi-sentence") and not item.is_value:
            return self._list(index)
        is_clause = item.kind == FRAME and (item.word in ("be", "event") or item.word[-3:] == "-91")
        return self._clause(index) if item.kind == EVENT or is_clause else self._phrase(index)

    def _list(self, index: int) -> _Tokens:
        link: _Tokens = [Copy(index)] if self._items[index].is_sayable else ["and"]
        members = self._take(index, lambda role, _: role_of(role).is_operand)
        parts = [self.say(member) for member in members]
        joined = [token for part in parts for token in (*link, *part)]
        return (joined[1:] if len(parts) > 1 else joined or link) + self._rest(index)

    def _clause(self, index: int) -> _Tokens:
        item = self._items[index]
        modes = self._take(index, lambda role, i: role == "mode" and self._items[i].kind == FRAME)
        is_order = any(self._items[mode].word == "imperative" for mode in modes)
        if is_order:
            self._take(index, lambda role, i: role == "arg0" and self._is_bare(i, "you"))
        is_relative = item.role.endswith("-of")
        # "The boy wants to go": the subject has been said already.
        is_infinitive = item.role in ("arg1", "arg2", "purpose") and bool(
            self._take(index, lambda role, i: role == "arg0" and self._items[i].kind == REENTRANCY)
        )
        subject = self._say_roles(index, "arg0", "domain")
        if not (subject or is_order or is_relative or is_infinitive or item.word == "event"):
            subject = self._say_roles(index, "arg1")
        is_third = bool(subject or is_relative) and not self._is_first_or_second_person(subject)
        negations = self._negations(index)
        verb: _Tokens
        if item.kind == FRAME:
            verb = (["is" if is_third else "be"] if subject else []) + negations
            verb += [w for w in item.word.split("-") if w.isalpha() and w not in _SILENT_VERBS]
        elif is_infinitive:
            verb = [*negations, "to", Copy(index)]
        elif negations:
            verb = ["does" if is_third else "do", *negations, Copy(index)]
        else:
            verb = [Copy(index, "s" if is_third and not is_order else "")]
        opening: _Tokens = ["that"] if is_relative else []
        return opening + subject + verb + self._say_roles(index, "arg1") + self._rest(index)

    def _phrase(self, index: int) -> _Tokens:
        item, items = self._items[index], self._items
        subject = self._say_roles(index, "domain", "arg0")
        opening: _Tokens = [*subject, "is"] if subject else []
        opening += self._negations(index)
        if item.word not in PREPOSITIONS:
            # The dialect hangs a noun's preposition below it.
            opening += self._say_all(self._take(index, self._is_dialect_preposition))
        count = self._say_roles(index, "quant")
        is_plural = bool(count) and not self._is_one(count)
        count = self._say_roles(index, "ord") + count
        before = self._take(
            index, lambda r, i: r in ("mod", "degree") and items[i].kind == PROPERTY
        )
        name = self._say_roles(index, "name")
        head: _Tokens = [Copy(index, "s" if is_plural and item.kind == OBJECT else "")]
        if item.is_value:
            head = [Copy(index, forms_of(item)[0])]
        elif item.word == "percent":
            head = self._say_roles(index, "value") + head
        if item.kind == FRAME:
            head = self._frame(index, is_plural)
        elif name and item.word == "person":
            head = []
        is_labelled = bool(name) or any(items[i].is_value for i in self._branches[index])
        if item.kind == OBJECT and not count and not is_labelled:
            opening.append("the")
        return opening + count + self._say_all(before) + head + name + self._rest(index)

    def _frame(self, index: int, is_plural: bool) -> _Tokens:
        word = self._items[index].word
        units = self._take(index, lambda r, i: r == "unit" and self._items[i].kind == OBJECT)
        tokens: _Tokens = [t for role in _DATE_ORDER for t in self._say_roles(index, role)]
        for unit in units:
            tokens += [Copy(unit, "s" if is_plural else ""), *self._rest(unit)]
        if word in _FRAME_WORDS:
            return self._say_roles(index, "value") + tokens + list(_FRAME_WORDS[word].split())
        if word.endswith("-entity"):
            return ["the", *filter(str.isalpha, word.lower().split("-")[:-1]), *tokens]
        return tokens

    def _rest(self, index: int) -> _Tokens:
        tokens: _Tokens = []
        for branch in self._take(index, lambda *_: True):
            role = self._items[branch].role
            link = role_of(role).preposition
            if role == "time" and self._items[branch].word == "date-entity":
                link = "on"
            phrase = self.say(branch)
            if link == "without" or (phrase and self._word(phrase[0]) not in PREPOSITIONS):
                tokens += link.split()
            tokens += phrase
        return tokens

    def _take(self, index: int, test: Callable[[str, int], bool]) -> list[int]:
        taken = [i for i in self._branches[index] if test(self._items[i].role, i)]
        self._branches[index] = [i for i in self._branches[index] if i not in taken]
        return taken

    def _say_all(self, indices: list[int]) -> _Tokens:
        return [token for index in indices for token in self.say(index)]

    def _say_roles(self, index: int, *roles: str) -> _Tokens:
        return self._say_all(self._take(index, lambda role, _: role in roles))

    def _negations(self, index: int) -> _Tokens:
        return self._say_all(self._take(index, lambda _, i: self._items[i].is_negation))

    def _word(self, token: str | Copy) -> str:
        return token if isinstance(token, str) else self._items[token.item].word

    def _is_bare(self, index: int, word: str) -> bool:
        item = self._items[index]
        return item.word == word and not item.is_value and not self._branches[index]

    def _is_dialect_preposition(self, role: str, index: int) -> bool:
        return role == "op1" and self._items[index].word in PREPOSITIONS

    def _is_one(self, tokens: _Tokens) -> bool:
        return self._word(tokens[0]) in ("1", "one")

    def _is_first_or_second_person(self, subject: _Tokens) -> bool:
        return len(subject) == 1 and self._word(subject[0]) in ("i", "you", "we", "they")

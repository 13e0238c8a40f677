"""Text that is not English: garbled, repeated or unfinished, or with leftovers of the notation."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from amrnlg.checks.fault import FORM, Fault, fault_at
from amrnlg.checks.sentence import VERBS, Sentence
from amrnlg.checks.terms import EVENT, LIST, PRONOUN, VALUES, WORD, Term
from amrnlg.lexicon.frames import VERB, frames_of
from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.lexicon.nouns import is_plural, plural
from amrnlg.lexicon.wordlists import word_list, word_table

_LEFTOVER = re.compile(
    r"(?<=[a-z])-(?:\d\d\d?|yy|xx)\b|\bamr-\w+|:(?:ARG|arg|op)\d|<[a-z]+\d+(?::\w+)?>"
    r"|\bsnt\d*\b|\b(?:monetary|temporal)[ -]quantit(?:y|ies)"
)
_ASKING = ("how", "what", "when", "where", "who", "why")
_RELATIVE = re.compile("^([ADQ]?N+)W[^BHOMsde]*[BHOM]*[BHOMsde]")  # a subject, and a clause on it
# Runs of tags that English does not have. Each text starts with "." and ends with "$".
_GARBLED = re.compile(
    r"""A[AQDIUYWTCSBHOMX.,$] | AP[ADQ]                            # an article with no noun
      | C[.$] | CC | TT | ,\. | ^\.[,G] | [UAsde]G | .[.,]P\.?\$   # a small word left hanging
      | [MO]X?R?[sd] | MX?R?[neg] | BX?[sd] | T[sd] | MM | [NI]OXB # "did not went"
      | ^[^BHOMTUvsdeu]*X[vsde] | NWX[Nvsde] | ^[^BHOMT]*CXv       # "not" with no auxiliary
      | [.,CS]U[sdeBHOM] | [vsdeT]I[.P$] | (?<![BHOMXC])I[AUIY] | [AQ]N*[IU][.$]  # "him goes"
      | \.[ADQ]?N+,[sd][^N]                                        # a comma after the subject
      | \.[ADQ]?N+B[AD][RN]*B                                      # "the ramp is the very is"
    """,
    re.VERBOSE,
)


def form_faults(sentence: Sentence) -> Iterator[Fault]:
    yield from _marks(sentence)
    for words in _garbled(sentence):
        yield Fault(f"'{words}' is garbled", FORM, words)
    if words := next(_repeats(sentence), ""):
        yield Fault(f"'{words}' is repeated", FORM, words)
    if _has_broken_off(sentence):
        yield fault_at(sentence.terms[0], FORM, "broken", "a piece of {} stands by itself")
    for term in sentence.terms:
        if term.kind == LIST and _is_not_listed(sentence, term):
            yield fault_at(term, FORM, "list", "the members of {} are not said as a list")
        spans = () if term in sentence.unsure else sentence.mentions[term]
        for rule, name, message in _RULES.get(term.kind, ()) if spans else ():
            if all(rule(sentence, term, span.start) for span in spans):
                yield fault_at(term, FORM, name, message)


def _marks(sentence: Sentence) -> Iterator[Fault]:
    if not any(map(str.isalnum, sentence.text)) and not any(sentence.mentions.values()):
        yield Fault("the sentence has no words")
    for match in _LEFTOVER.finditer(sentence.text):
        if not any(match[0] in term.word for term in sentence.terms if term.kind in VALUES):
            yield Fault(f"'{match[0]}' is left over from the graph's notation", FORM, match[0])
    count = sentence.plain.count
    # A quote that opens or closes beside a stop or a comma may go on in another sentence.
    is_open = count('"') % 2 and not re.search('(^|[.,])"|"$', sentence.tags)
    if is_open or count("(") != count(")") or count("[") != count("]"):
        yield Fault("a quote or bracket is not closed")


def _garbled(sentence: Sentence) -> Iterator[str]:
    for match in _GARBLED.finditer(f".{sentence.tags}$"):
        yield " ".join(sentence.words[max(match.start() - 1, 0) : match.end() - 1])
    for article, word in pairwise(sentence.plain):
        if article in ("the", "a") and word in word_list("check.unarticled"):
            yield f"{article} {word}"


def _repeats(sentence: Sentence) -> Iterator[str]:
    """Words that come twice running, though the graph has their terms once."""
    words, seen = sentence.words, defaultdict[str, list[int]](list)
    for end, word in enumerate(words):
        for start in seen[word][-2:]:
            if (run := words[start:end]) == words[end : 2 * end - start] and word.isalnum():
                terms = set(sentence.terms_in(start, 2 * len(run)))
                is_meant = any(len(sentence.twins[t]) > 1 or " " in t.word for t in terms)
                is_usual = len(run) == 1 and word in word_list("check.doubled")  # "had had"
                if not (is_meant or is_usual or len(terms) > len(run)):
                    yield " ".join(run)
        seen[word].append(end)


def _has_broken_off(sentence: Sentence) -> bool:
    """ "Anna lifted the crate. Not heavy."."""
    root, tags = sentence.terms[0], sentence.tags
    if not root.is_clause or root.kind == LIST or '"' in tags:
        return False
    for piece in re.finditer(r"(?<=\.)[^.BHOMvsdneug]+(?=\.|$)", tags):
        last = sentence.words[piece.start() - 2]
        is_stop = sentence.at(piece.start() - 1) == "." and (len(last) > 2 or last.isdigit())
        if is_stop and sentence.terms_in(piece.start(), len(piece[0])):
            return True
    return False


def _is_no_word(sentence: Sentence, term: Term, place: int) -> bool:
    """ "Importanted", "ferrily", "heavyest": an ending that the dictionary's word cannot take."""
    word, classes = sentence.words[place], word_classes(term.word)
    if not classes or word_classes(word) or word == term.word:
        return False
    ending = word.removeprefix(term.word)
    if ending in ("s", "ed", "ing", "er", "est") and word != inflect(term.word, ending):
        return True
    if word.endswith("ly"):
        return "ADJ" not in classes and not re.search("(ing|ed|al|ous|ful|ive|ent)ly$", word)
    is_verb = "VERB" in classes or frames_of(term.word, VERB)
    return word.endswith("ed") and not is_verb and bool(sentence.before(place, "[BHIY]X?"))


def _has_wrong_verb(sentence: Sentence, event: Term, place: int) -> bool:
    """ "The open the door", "does not safe", "is unplug", "where stored the box?"."""
    tag, word = sentence.tags[place], sentence.words[place]
    if tag in VERBS:
        is_bare = tag == "v" and sentence.before(place, "^(?:[^W]*[NIY]|.*[sde])BX?")
        is_asked = tag in "sde" and place == 1 and sentence.at(0) in ("where", "why", "how")
        return is_asked or (bool(is_bare) and "ADJ" not in word_classes(word))
    if sentence.before(place, "[NIY]OX") and word_classes(word) in (("ADJ",), ("ADJ", "NOUN")):
        return tag == "N" and not sentence.after(place, "[Nvu]")
    is_counted = any(term.kind in VALUES for term in sentence.terms_in(place + 1, 1))
    has_object = sentence.after(place, "[AQIUY]") or is_counted
    is_noun = sentence.before(place, "[AG]") and not word.endswith(("ing", "ive", "al"))
    return bool(is_noun and has_object) and _takes(sentence, event, place)


def _lacks_finite_verb(sentence: Sentence, root: Term, place: int) -> bool:
    """ "The bin full.", "The robot carrying a box.", "The red that the truck towed the bus."."""
    subject = None if root.parent else root.get("arg0", "domain") or root.get("arg1")
    if not subject or not sentence.tags.endswith(".") or "mode" in root.features:
        return False
    main = _RELATIVE.sub(r"\1", sentence.tags)
    is_first = any(
        p < place and not sentence.after(p - 1, "Q|N*G") for p in sentence.heads(subject)
    )
    is_compound = sentence.tags[place] == "N" and "ADJ" not in word_classes(sentence.words[place])
    if re.search("[BHOMsdeu?]|(?<!T)v", main) or (is_compound and sentence.before(place, "N")):
        return False
    return is_first or main != sentence.tags


def _takes(sentence: Sentence, event: Term, place: int) -> bool:
    """Whether the noun phrase after a place is one of the event's arguments."""
    terms = sentence.terms_in(place + 1, len(sentence.after(place, "[AQ]?[NIUY]+")))
    is_argument = any(link.spans(term) for link in event.links if link.is_core for term in terms)
    return is_argument and not sentence.after(place, "[AQ]?[NIY]+[BHOMvsdeu]")


def _disagrees(sentence: Sentence, subject: Term, place: int) -> bool:
    """For a subject that opens its clause, and the verb just after it."""
    tag, opening = (
        sentence.after(place, "[BHOvs]"),
        "[.][ADQ]?N*" if subject.kind == WORD else "[.,S]",
    )
    if not tag or not sentence.before(place, opening) or subject.get("name"):
        return False
    heads = {use.head for use in subject.uses if use.is_core or use.role == "domain"}
    if not heads or (tag in "vs" and heads.isdisjoint(sentence.owners[place + 1])):
        return False
    verb = {"v": "do", "s": "does"}.get(tag, sentence.words[place + 1])
    return verb in word_table("check.disagreeing").get(_person(sentence.words[place]), ())


def _disagrees_in_question(sentence: Sentence, subject: Term, place: int) -> bool:
    """For a subject just after its auxiliary: "where do she live?"."""
    lead = sentence.before(place, "[BHO]X?[ADQ]?N*" if subject.kind == WORD else "[BHO]X?")
    is_argument = any(use.is_core or use.role == "domain" for use in subject.uses)
    if not (lead and sentence.is_question and is_argument) or subject.get("name", "quant"):
        return False
    start = place - len(lead)
    is_first = sentence.before(start, "[.]") or sentence.at(start - 1) in _ASKING
    # What follows shows that the subject is whole, and is not the first noun of a compound.
    rest = "[^C,]" if subject.kind == PRONOUN else "[.PR]" if lead[0] == "B" else "[XR]*[Bvneu]"
    if not ((is_first or lead[0] == "O") and sentence.after(place, rest)):
        return False
    wrong = word_table("check.disagreeing").get(_person(sentence.words[place]), ())
    return sentence.words[start] in wrong and lead[:2] != "BX"  # "aren't I?"


def _person(subject: str) -> str:
    if subject in word_table("closed.pronoun_forms"):
        return "i" if subject == "i" else "one" if subject in ("he", "she", "it") else "several"
    if "NOUN" not in word_classes(subject):
        return ""
    return "several" if is_plural(subject) else "one" * (plural(subject) != subject)


def _is_not_listed(sentence: Sentence, members: Term) -> bool:
    """Whether two members have no comma, stop or conjunction between them."""
    parts = [child for child in members.children if re.match("op|snt", child.role)]
    places = [sentence.sure_heads(part) for part in parts if not part.is_shared]
    if members.word == "list" or not sentence.tags.endswith(".") or not all(places):
        return False
    gaps = pairwise(sorted({min(found) for found in places if len(found) == 1}))
    said = {place for span in sentence.mentions[members] for place in range(*span)}
    return any(
        not (re.search('[-.,"CS?R]', sentence.tags[start:end]) or said & {*range(start, end)})
        for start, end in gaps
    )


_AGREEMENT = [
    (rule, "agreement", "{} does not agree with its verb")
    for rule in (_disagrees, _disagrees_in_question)
]
_NO_WORD = (_is_no_word, "ending", "{} has an ending that it cannot take")
_VERB = "verb", "the verb of {} is missing or has the wrong form"
_RULES: dict[str, list[tuple[Callable[[Sentence, Term, int], bool], str, str]]] = {
    EVENT: [(_has_wrong_verb, *_VERB), (_lacks_finite_verb, *_VERB), _NO_WORD],
    WORD: [*_AGREEMENT, (_lacks_finite_verb, *_VERB), _NO_WORD],
    PRONOUN: [*_AGREEMENT],
}

"""Text that is not English: garbled, repeated or unfinished, or with leftovers of the notation."""

import re
from collections import Counter
from collections.abc import Iterator

from amrnlg.checks.fault import FORM, Fault, fault_at
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import EVENT, LIST, PRONOUN, VALUES, WORD
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.nouns import is_plural, plural

_LEFTOVER = re.compile(
    r"(?<=[a-z])-(?:\d\d|yy|xx)\d?\b|\bamr-\w+|:(?:ARG|arg|op)\d|<[a-z]+\d+(?::\w+)?>"
)
# Runs of tags (see sentence.py) that English does not have. ^ and $ are the ends of the text.
_GARBLED = re.compile(
    r"""A[AIUYTCSBHOMX.,$]      # an article with no noun
      | [CS][.$] | CC | TT | ,\. | \^[,.G] | [UA]G
      | [MO]X?R?[sd] | MX?R?[neg] | BX?[sd] | T[sd] | MM
      | [\^.][AD]?N*[NIY]X[vsde]   # "the keeper not feeds"
      | [\^.]U[vsdeBHOM] | [PTvsde]I[.P$]
      | [\^.][AD]?N+,[sdB][^N]     # a comma after the subject
    """,
    re.VERBOSE,
)
_MAY_REPEAT = frozenset(["had", "that", "very", "so", "no", "do", "her", "in", "on", "it", "you"])
_FINITE_BE = frozenset(["am", "is", "are", "was", "were"])


def form_faults(sentence: Sentence) -> Iterator[Fault]:
    if not any(map(str.isalnum, sentence.text)) and not any(sentence.mentions.values()):
        yield Fault("the sentence has no words")
    values = " ".join(term.word for term in sentence.terms if term.kind in VALUES)
    for match in _LEFTOVER.finditer(sentence.text):
        if match[0].lower() not in values.lower():
            yield Fault(f"'{match[0]}' is left over from the graph's notation", FORM, match[0])
    for match in _GARBLED.finditer(f"^{sentence.tags}$"):
        words = " ".join(sentence.words[max(match.start() - 1, 0) : match.end() - 1])
        yield Fault(f"'{words}' is garbled", FORM, words)
    counts = Counter(map(sentence.at, range(len(sentence.words))))
    # A quote that opens or closes beside a stop or a comma may go on in another sentence.
    is_excerpt = re.search('(^|[.,])"|"$', sentence.tags)
    if (
        counts['"'] % 2
        and not is_excerpt
        or counts["("] != counts[")"]
        or counts["["] != counts["]"]
    ):
        yield Fault("a quote or bracket is not closed")
    yield from _repeats(sentence)
    yield from _verb_faults(sentence)


def _repeats(sentence: Sentence) -> Iterator[Fault]:
    for position, (before, word) in enumerate(zip(sentence.words, sentence.words[1:]), 1):
        owners = sentence.owners[position]
        is_doubled = word == before and word.isalpha() and word not in _MAY_REPEAT
        if (
            is_doubled
            and sentence.at(position)
            and owners == sentence.owners[position - 1]
            and len(owners) < 2
        ):
            yield Fault(f"'{word}' is repeated", FORM, word)
    for term in sentence.terms:
        spans = sentence.mentions[term]
        if (
            len(spans) > 1
            and term.kind in (WORD, EVENT, *VALUES)
            and not (term.is_shared or term in sentence.unsure)
        ):
            said = Counter(
                tuple(sentence.words[max(start - 1, 0) : end])
                for start, end in spans
                if sentence.tags[start] in "Nvsde"
            )
            if max(said.values(), default=0) > 1 and not any(
                t.kind == LIST for t in sentence.terms
            ):
                yield fault_at(term, FORM, "repeated", "{} is repeated")


def _verb_faults(sentence: Sentence) -> Iterator[Fault]:
    """For a subject that opens its sentence, and the word after it."""
    for match in re.finditer(r"(?:^|(?<=\.))(?:[AD]?N+|[IY])([BHOvsgnT])", sentence.tags):
        place = match.start(1)
        subject = next(iter(sentence.owners[place - 1]), None)
        if (
            not subject
            or subject in sentence.unsure
            or not any(use.is_core or use.role == "domain" for use in subject.uses)
        ):
            continue
        noun, verb, tag = sentence.words[place - 1], sentence.words[place], match[1]
        is_main = subject.parent is sentence.terms[0] and sentence.terms[0].kind == EVENT
        if tag in "gnT":
            if (
                is_main
                and sentence.tags.endswith(".")
                and not re.search("[BHOMsde]", sentence.tags)
                and subject.parent
                in sentence.owners[min(place + (tag == "T"), len(sentence.words) - 1)]
            ):
                yield fault_at(sentence.terms[0], FORM, "verb", "the verb of {} has the wrong form")
        elif _disagrees(subject.kind, noun, verb, tag) and (
            tag != "v" or subject.parent in sentence.owners[place]
        ):
            yield fault_at(subject, FORM, "agreement", f"{{}} does not agree with '{verb}'")
    for match in re.finditer("BX?[vB]|OX(?=N[.P])", sentence.tags):
        first, last = sentence.words[match.start()], sentence.words[match.end() - 1]
        is_bare = match[0][-1] == "v" and {"ADJ", "NOUN"}.isdisjoint(word_classes(last))
        is_doubled = {first, last} <= _FINITE_BE
        is_state = match[0] == "OX" and "VERB" not in word_classes(sentence.words[match.end()])
        if is_bare or is_doubled or is_state:
            yield fault_at(sentence.terms[0], FORM, "verb", "a verb of {} has the wrong form")


def _disagrees(kind: str, noun: str, verb: str, tag: str) -> bool:
    is_third = tag == "s" or verb in ("is", "was", "has", "does")
    is_other = tag == "v" or verb in ("are", "were", "have", "do", "am")
    if kind == PRONOUN:
        if noun == "i":
            return verb == "are" or (is_third and verb != "was")
        return is_other if noun in ("he", "she", "it") else is_third
    if kind != WORD or "NOUN" not in word_classes(noun):
        return False
    return is_third if is_plural(noun) else is_other and plural(noun) != noun

"""A person's sentence beside its graph: finding its values, and whether it would teach a lie."""

from dataclasses import replace

from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import Pair, abstract_pairs
from amrnlg.checks.coverage import added_words
from amrnlg.checks.fault import Fault
from amrnlg.checks.negation import negation_faults
from amrnlg.checks.records.examples import invented_in, value_places
from amrnlg.checks.sentence import Sentence
from amrnlg.checks.terms import VALUES, terms_of
from amrnlg.checks.values import NEGATION, check_pair, unsaid_values
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import NUMBER_WORDS, word_list
from amrnlg.text.markup import blank_markup
from amrnlg.text.tokens import Span
from amrnlg.text.words import split_words


def read_pair(pair: Pair) -> Sentence:
    return Sentence(terms_of(pair.example.graph), pair.example.sentence, {})


def respelt(pair: Pair, keeps_values: bool = False) -> Pair:
    """With each value as the graph types it, so that "forty five" teaches a model to copy 45.

    If it `keeps_values`, only markup goes.
    """
    sentence, unsaid = pair.example.sentence, [item.word for item in unsaid_values(pair)]
    if unsaid and not keeps_values:
        record, limit = pair.record, len(sentence)
        places = value_places(record, sentence, unsaid) if record else _places(pair, unsaid)
        for (start, end), value in sorted(places.items(), reverse=True):
            if end <= limit:
                before, after = sentence[:start].removesuffix("-"), sentence[end:].removeprefix("-")
                sentence, limit = f"{before} {value} {after}", start - 1
    sentence = " ".join(blank_markup(sentence).split())
    if sentence == pair.example.sentence or not sentence:
        return pair
    (new,) = abstract_pairs([replace(pair.example, sentence=sentence)])
    return replace(new, count=pair.count)


def _places(pair: Pair, values: list[str]) -> dict[Span, str]:
    reading = read_pair(pair)
    return {
        reading.characters(spans[0]): term.word
        for term, spans in reading.mentions.items()
        if term.kind in VALUES and term.word in values and spans and spans[0].end
    }


def confirmed_faults(pair: Pair, lexicon: Lexicon) -> list[Fault]:
    """The faults of `check_pair` that are still there when the sentence is read in full."""
    if pair.record:
        return invented_in(pair.record, pair)
    faults = check_pair(pair, lexicon)
    if not faults:
        return []
    reading = read_pair(pair)
    strays = {fault.words.lower() for fault in added_words(reading)}

    def is_real(fault: Fault) -> bool:
        if fault.words in (NEGATION, "without"):
            return any(negation_faults(reading))
        words = split_words(fault.words)[0]
        return not strays.isdisjoint(words) and not _is_ordinary(words, reading.text)

    return list(filter(is_real, faults))


def _is_ordinary(words: list[str], sentence: str) -> bool:
    """Whether another row's value, such as "open" or "on time", is here just English."""
    free = word_list("closed.free")
    if not all(word.isalpha() and (word in free or word_classes(word)) for word in words):
        return False
    if any(word in NUMBER_WORDS for word in words):
        return False
    is_lower = " ".join(words) in sentence[0].lower() + sentence[1:].replace("-", " ")
    return is_lower and (len(words) == 1 or not free.isdisjoint(words) or not sentence.islower())

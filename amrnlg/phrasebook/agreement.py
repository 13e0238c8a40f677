"""Words that agree with a count: "1 attempt was", "2 attempts were"."""

from collections.abc import Sequence

from amrnlg.lexicon.function_words import AUXILIARIES, FREE
from amrnlg.lexicon.inflection import lemmas
from amrnlg.lexicon.wordlists import PREPOSITIONS, word_list, word_table
from amrnlg.phrasebook.alignment import Word
from amrnlg.phrasebook.cutting import LINKERS, Piece
from amrnlg.phrasebook.facts import ONE
from amrnlg.phrasebook.slots import Slot

_VERBS = {
    w: (one, many) for one, (many,) in word_table("phrasebook.verbs").items() for w in (one, many)
}
_CLOSED = FREE | AUXILIARIES | LINKERS
_NOUN_REACH = 3


def mark_agreement(pieces: Sequence[Piece], counts: set[str]) -> None:
    """A counted noun, and "be" or "have" beside it, become slots that follow the count."""
    places = [
        (p, i, w.subject) for p in pieces for i, w in enumerate(p.words) if w.subject in counts
    ]
    nouns: dict[tuple[str, str], tuple[str, str]] = {}
    for piece, place, subject in places:
        run = _noun_run(piece.words, place) if piece.row.facts[subject] != ONE else []
        for key, singular in [(word.key, one) for word in run for one in _singulars(word.key)][:1]:
            nouns[subject, key] = nouns[subject, singular] = (singular, key)
    for piece, place, subject in places:
        words, is_many = piece.words, piece.row.facts[subject] != ONE
        for noun, word in enumerate(_noun_run(words, place), place + 1):
            forms = nouns.get((subject, word.key))
            if forms and forms[is_many] == word.part:
                words[noun] = _agreeing(word, subject, forms)
                before = [each.key for each in words[max(place - 2, 0) : place]]
                is_subject = PREPOSITIONS.isdisjoint(before[-1:])
                verb = place - 1 if before[:1] == ["there"] else noun + is_subject
                forms = _VERBS.get(words[verb].key) if verb < len(words) else None
                if forms and forms[is_many] == words[verb].part:
                    words[verb] = _agreeing(words[verb], subject, forms)
                break


def _singulars(word: str) -> list[str]:
    return ["person"] if word == "people" else [one for one in lemmas(word, "NOUN") if one != word]


def _noun_run(words: Sequence[Word], place: int) -> list[Word]:
    run = []
    for word in words[place + 1 : place + 1 + _NOUN_REACH]:
        if not word.key.isalpha() or word.key in _CLOSED or not word.space:
            break
        run.append(word)
    return run


def _agreeing(word: Word, subject: str, forms: tuple[str, str]) -> Word:
    return Word(forms[1], Slot(subject, words=forms), word.space)


def may_agree(words: Sequence[Word], subject: str, is_one: bool, is_list: bool) -> bool:
    """Whether words that stay as they are may depend on there being one, or more than one."""
    place = next(place for place, word in enumerate(words) if word.subject == subject)
    markers = word_list("phrasebook.singulars" if is_one else "phrasebook.plurals")
    fixed = [word.key if isinstance(word.part, str) else "" for word in words]
    if is_list:
        return not markers.isdisjoint(fixed[max(place - 1, 0) :])
    if not (after := [i for i, word in enumerate(words) if word.agrees and i > place]):
        is_counted = any(lemmas(word.key, "NOUN") for word in _noun_run(words, place))
        is_slot = any(word.subject and word.space for word in words[place + 1 : place + 2])
        return (is_one and is_counted) or is_slot
    following = "".join(fixed[after[0] + 1 : after[0] + 2]) if len(after) == 1 else ""
    return _is_verb_for(following, is_one) or not markers.isdisjoint(fixed[place:])


def _is_verb_for(word: str, is_one: bool) -> bool:
    """In the present tense: "needs" for one, "need" for many."""
    verbs = lemmas(word, "VERB") if word not in _CLOSED else ()
    return bool(verbs) and (word.endswith("s") if is_one else word in verbs)

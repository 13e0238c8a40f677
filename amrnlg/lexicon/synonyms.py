"""The other ways in which ordinary English says a concept, and a word's stems."""

import re
from functools import lru_cache

from amrnlg.lexicon.inflection import all_lemmas
from amrnlg.lexicon.modifiers import BOUNDS
from amrnlg.lexicon.nouns import PRONOUN_FORMS
from amrnlg.lexicon.units import ABBREVIATIONS
from amrnlg.lexicon.wordlists import word_set

MODAL_WORDS = {
    "possible": word_set(
        "can could may might able unable possible impossible perhaps maybe liable"
    ),
    "obligate": word_set("must have_to need require oblige obligate necessary got_to"),
    "permit": word_set("may can could allow permit let"),
    "recommend": word_set("should ought supposed recommend advise advisable had_better"),
}
_ALIKE = """next_to beside by alongside; near close_to nearby by near_to; under below beneath
    underneath; above over; until till til; inside in within; toward towards; forward forwards
    ahead; last final; backward backwards; all every each; start begin commence; end finish; big
    large; small little; child kid; person people; buy purchase; quick fast; too also; perhaps
    maybe; however but yet nevertheless still though; therefore so thus hence; goodbye bye; hello
    hi; thanks thank; okay ok; on upon atop; outside out_of; everyone everybody; someone somebody;
    anyone anybody"""
_ONE_WAY = {
    "want": "like wish",
    "this": "these",
    "that": "those",
    "ever": "never",
    "any": "no",
    "anything": "nothing",
    "anyone": "nobody no_one",
    "and": "as_well_as &",
    "but": "yet however while whereas although though",
    "or": "nor",
    "resemble": "like as",
    "cause": "because so since therefore why make due_to",
    "have": "with 's 've got without",
    "equal": "as",
    "more": "further",
    "less": "fewer",
    "before": "ago earlier prior_to",
    "after": "later following",
    "include": "of among",
    "between": "from – —",
}
_SPELLINGS = [(r"re(s?)$", r"er\1"), ("our", "or"), (r"is(e[sd]?|ing)$", r"iz\1"), ("grey", "gray")]
_ENDINGS = re.compile(r"(?:(?<=[^aeiou])i(?:es|ed|er|est|ly)|e?s|e?d|ing|e?r|e?st|ly)$")
_SUFFIXES = re.compile(
    r"e?(?:[aiu]?tion|[is]?s?ion|ment|[ae]nce|[ae]nt|al|ure|ness|[ei]?ty|i?ful|[ai]ble|ous|ive|"
    r"[aie]?r|or|ing|ed|i?ly|y|ic|ical|ist|ish|an|ian|ese|age|ery|ize|en|ify|th)(?:ly|s|d)?$"
)


@lru_cache(maxsize=1)
def _synonyms() -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {word: word_set(text) for word, text in _ONE_WAY.items()}
    for group in map(word_set, _ALIKE.split(";")):
        table.update({word: table.get(word, frozenset()) | group for word in group})
    for source in (BOUNDS, ABBREVIATIONS):
        table.update({word: table.get(word, frozenset()) | found for word, found in source.items()})
    for word, forms in PRONOUN_FORMS.items():
        table[word] = frozenset(form.lower() for form in (*forms, f"{forms[2]}s"))
    table["i"] |= {"mine"}
    table["you"] |= {"yourselves"}
    table["they"] |= {"themself"}
    return table


def synonyms(word: str) -> frozenset[str]:
    return _synonyms().get(word, frozenset())


@lru_cache(maxsize=1 << 16)
def stems(word: str) -> frozenset[str]:
    """The word, and each that it may be a form of. Rules guess for one that no dictionary has."""
    found = {word, *all_lemmas(word)}
    if word.endswith("ly") or (len(found) == 1 and word.isalpha() and not all_lemmas(word)):
        for start in range(max(len(word) - 4, 2), len(word)):
            if _ENDINGS.fullmatch(word, start):
                stem = word[:start]
                found |= {stem, f"{stem}e", f"{stem}y", f"{stem}le", re.sub(r"(.)\1$", r"\1", stem)}
    if len(word) > 3:
        found |= {re.sub(old, new, stem) for stem in found for old, new in _SPELLINGS}
    return frozenset(found | _IRREGULAR.get(word, set()))


_IRREGULAR = {"better": {"good", "well"}, "best": {"good", "well"}, "well": {"good"}}
_IRREGULAR |= {"worse": {"bad"}, "worst": {"bad"}, "people": {"person"}, "pence": {"penny"}}
_IRREGULAR |= {"oxen": {"ox"}}


def is_derived(word: str, base: str) -> bool:
    """As "decision" is from "decide", or "beauty" from "beautiful"."""
    shared = next(
        (i for i, (a, b) in enumerate(zip(word, base)) if a != b), min(len(word), len(base))
    )
    if shared < 4 and word[:shared] != base or shared < 3:
        return False
    for cut in (shared, shared - 1):
        rests = word[cut:], base[cut:]
        for rest, other in (rests, rests[::-1]):
            is_suffix = _SUFFIXES.fullmatch(rest) or _SUFFIXES.fullmatch(rest[1:])
            if (
                cut >= 3
                and is_suffix
                and (len(other) <= 1 + (cut > 3) or _SUFFIXES.fullmatch(other))
            ):
                return True
    return False

"""The function words that have several parts of speech, each with the rule that chooses."""

from collections.abc import Callable

from amrnlg.annotation.tagging import wordclasses as classes
from amrnlg.annotation.tagging.context import BOUNDARIES, MODIFIED_BY, OBJECT_STARTS, Context
from amrnlg.annotation.tagging.dictionary import look_up
from amrnlg.annotation.tagging.wordclasses import CLOSED_TAGS, NOMINAL, NOUN_PHRASE_STARTS, Tag
from amrnlg.lexicon.wordlists import word_list


def closed_tag(place: Context) -> Tag:
    token, before, after = place.peek(), place.peek(-1), place.peek(1)
    if token.word in classes.RELATORS and after.word in ("to", "from", "of"):
        return Tag.SIDE
    for tag, applies in _RULES.get(token.word, ()):
        if applies(place):
            return tag
    is_adjective = (before.tag, token.tag, after.tag) == (Tag.DETERMINER, Tag.ADVERB, Tag.NOUN)
    return Tag.ADJECTIVE if is_adjective else token.tag


def _is_infinitive(place: Context) -> bool:
    word = place.peek(1).word
    entry = look_up(word)
    if entry.verb != word or word in CLOSED_TAGS:
        return word in ("be", "do")
    is_verb = entry.usual in ("VB", "VBP") and word not in classes.NOT_COMMANDS
    is_command = word in classes.COMMANDS and place.peek(-1).lemma not in classes.MOTION_VERBS
    return is_verb or is_command or place.peek(2).tag in OBJECT_STARTS


def _is_existential(place: Context) -> bool:
    before, after = place.peek(-1), place.peek(1)
    if Tag.BE not in (after.tag, before.tag):
        return after.word == "'s" or place.peek(2).word == "be"
    is_place = after.tag == Tag.END or before.tag == Tag.PREPOSITION
    return not (is_place or (before.tag == Tag.NOUN and place.has_determiner()))


def _clause_follows(place: Context) -> bool:
    if place.peek(1).word in (*classes.SUBJECTS - {"it"}, "there"):
        return True
    later = map(place.peek, range(2, place.beyond(NOUN_PHRASE_STARTS, 1) + 1))
    return any(t.tag == Tag.BE or look_up(t.word).usual in ("VBZ", "VBD", "MD") for t in later)


def _is_relative(place: Context) -> bool:
    before, after = place.peek(-1), place.peek(1)
    opens_clause = look_up(after.word).verb or after.tag not in NOMINAL - {Tag.NAME}
    has_head = place.before().tag in NOMINAL or before.word == ","
    return bool(opens_clause) and has_head and after.word not in classes.COLOURS


def _stands_alone(place: Context) -> bool:
    return place.peek(1).tag not in NOMINAL or look_up(place.peek(1).word).usual == "VBZ"


def _asks(place: Context) -> bool:
    offset = -1 - (place.peek(-1).tag == Tag.PREPOSITION)  # "in which area"
    return place.peek(offset).tag in (Tag.END, Tag.FILLER) or place.peek(-1).tag == Tag.VERB


def _is_path(place: Context) -> bool:
    before = place.peek(-1)
    is_path = before.lemma in classes.MOTION_VERBS or before.tag != Tag.VERB
    return is_path and before.tag != Tag.NOUN and place.peek(1).tag == Tag.DETERMINER


def _left_is_verb(place: Context) -> bool:
    before, after = place.peek(-1), place.peek(1)
    if before.word in ("i", "he", "she", "we", "they", "has", "have"):
        return True
    opener = place.peek(place.before_subject())
    is_clause = opener.tag in (Tag.END, Tag.CONJUNCTION, Tag.SUBORDINATOR)
    has_subject = is_clause and before.tag in (Tag.NAME, Tag.NOUN, Tag.PRONOUN)
    goes_on = after.tag in OBJECT_STARTS | {Tag.NUMBER} or after.word in ("at", "for", "without")
    return has_subject and goes_on and (place.is_written or before.tag == Tag.NAME)


def _left_is_passive(place: Context) -> bool:
    after = place.peek(1)
    is_placed = after.tag == Tag.PREPOSITION and after.word not in ("of", "to", "from")
    return place.is_written and place.peek(-1).tag == Tag.BE and is_placed


def _opens_object_clause(place: Context) -> bool:
    before = place.peek(-1)
    return before.word == "so" or (before.tag == Tag.VERB and _clause_follows(place))


def _can_is_noun(place: Context) -> bool:
    is_modified = place.peek(-1).tag in (*MODIFIED_BY, Tag.SIDE, Tag.PREPOSITION)
    return is_modified or place.peek(1).tag in (Tag.PREPOSITION, Tag.END)


_Rules = list[tuple[Tag, Callable[[Context], bool]]]
# The first rule that applies gives the tag.
_RULES: dict[str, _Rules] = {
    **{w: [(Tag.SUBORDINATOR, _clause_follows)] for w in word_list("tagging.clause_prepositions")},
    **{word: [(Tag.PRONOUN, _stands_alone)] for word in ("this", "these", "those", "her")},
    **{word: [(Tag.QUESTION, _asks)] for word in ("which", "who")},
    **{word: [(Tag.PREPOSITION, _is_path)] for word in ("up", "down")},
    "that": [
        (Tag.SUBORDINATOR, _opens_object_clause),
        (Tag.RELATIVE, _is_relative),
        (Tag.PRONOUN, _stands_alone),
    ],
    "to": [(Tag.INFINITIVE, _is_infinitive)],
    "there": [(Tag.EXISTENTIAL, _is_existential)],
    "left": [(Tag.VERB, _left_is_verb), (Tag.PARTICIPLE, _left_is_passive)],
    "can": [(Tag.NOUN, _can_is_noun)],
    "'s": [(Tag.BE, lambda p: p.peek(-1).tag not in NOMINAL)],
    "sorry": [(Tag.ADJECTIVE, lambda p: p.before().tag == Tag.BE)],
    "or": [(Tag.FILLER, lambda p: p.peek(1).word == "not" and p.peek(2).tag in BOUNDARIES)],
    "not": [(Tag.FILLER, lambda p: (p.peek(-1).word, p.peek(-1).tag) == ("or", Tag.FILLER))],
    "when": [(Tag.QUESTION, lambda p: p.peek(1).tag in (Tag.BE, Tag.AUXILIARY))],
    "where": [(Tag.RELATIVE, lambda p: p.peek(-1).tag == Tag.NOUN)],
    "no": [(Tag.GREETING, lambda p: p.peek(1).tag not in NOMINAL)],
    "do": [(Tag.VERB, lambda p: p.awaits_verb or p.peek(-1).tag == Tag.INFINITIVE)],
    "like": [(Tag.VERB, lambda p: p.awaits_verb or p.peek(-1).word in classes.SUBJECTS)],
    "around": [(Tag.PREPOSITION, lambda p: p.peek(1).tag in NOUN_PHRASE_STARTS)],
}

"""The tags, and the word classes of lexicon/data/tagging.toml."""

from enum import StrEnum, auto

from amrnlg.lexicon.wordlists import word_list, word_map, word_table


class Tag(StrEnum):
    NOUN = auto()
    NAME = auto()
    NUMBER = auto()
    ADJECTIVE = auto()
    SIDE = auto()  # "left", "top": a noun, adjective or adverb as its place demands
    ADVERB = auto()
    VERB = auto()  # finite, imperative or infinitive
    GERUND = auto()
    PARTICIPLE = auto()
    BE = auto()
    AUXILIARY = auto()
    DETERMINER = auto()
    PRONOUN = auto()
    POSSESSIVE = auto()
    GENITIVE = auto()
    PREPOSITION = auto()
    INFINITIVE = auto()
    CONJUNCTION = auto()
    SUBORDINATOR = auto()
    RELATIVE = auto()
    QUESTION = auto()
    EXISTENTIAL = auto()
    NEGATION = auto()
    GREETING = auto()
    FILLER = auto()
    COMMA = auto()
    END = auto()


NOMINAL = frozenset([Tag.NOUN, Tag.NAME, Tag.NUMBER, Tag.ADJECTIVE, Tag.SIDE])
CONTENT = NOMINAL | {Tag.ADVERB, Tag.VERB, Tag.GERUND, Tag.PARTICIPLE}
NOUN_PHRASE_STARTS = NOMINAL | {Tag.DETERMINER, Tag.POSSESSIVE, Tag.PRONOUN}
FINITE = frozenset([Tag.VERB, Tag.BE, Tag.AUXILIARY])

ARTICLES = word_list("closed.articles")
MODALS = word_list("closed.modals")
SIDES = word_list("tagging.sides")
DEGREES = word_list("tagging.degrees")
DIRECTIONS = word_list("tagging.directions")
TIMES = word_list("tagging.times")
PLACES = word_list("tagging.places")
RELATORS = word_list("tagging.relators")
HEADINGS = word_list("tagging.headings")
MOTION_VERBS = word_list("tagging.motion_verbs")
COMMANDS = word_list("tagging.commands")
NOT_COMMANDS = word_list("tagging.not_commands")
PLACING_VERBS = word_list("tagging.placing_verbs")
COLOURS = word_list("tagging.colours")
PEOPLE = word_list("tagging.people")
GARMENTS = word_list("tagging.garments")
SUBJECTS = frozenset(word_table("closed.pronoun_forms"))
PRONOUN_LEMMAS = word_map("tagging.pronoun_lemmas")
CLOSED_TAGS = {word: Tag(tag) for word, tag in word_map("tagging.closed").items()}

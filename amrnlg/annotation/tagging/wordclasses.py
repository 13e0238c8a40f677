"""The word classes that tagging and the phrase rules know by heart."""

from enum import StrEnum, auto

from amrnlg.lexicon.wordlists import PREPOSITIONS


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


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NOMINAL = frozenset([Tag.NOUN, Tag.NAME, Tag.NUMBER, Tag.ADJECTIVE, Tag.SIDE])
CONTENT = NOMINAL | {Tag.ADVERB, Tag.VERB, Tag.GERUND, Tag.PARTICIPLE}
NOUN_PHRASE_STARTS = NOMINAL | {Tag.DETERMINER, Tag.POSSESSIVE, Tag.PRONOUN}
FINITE = frozenset([Tag.VERB, Tag.BE, Tag.AUXILIARY])

ARTICLES = _words("a an the")
MODALS = _words("can could may might must should")
SIDES = _words("""left right top bottom front back middle center centre rear north south east
    west background foreground""")
DEGREES = _words("very far most more too quite really slightly extreme upper lower")
DIRECTIONS = _words("""forward forwards backward backwards straight ahead around away up down out
    upward upwards downward downwards sideways""")
TIMES = _words("""now then again soon later already always often sometimes today tomorrow yesterday
    tonight afterwards""")
FREQUENCIES = _words("once twice daily weekly monthly")
PLACES = _words("here there nearby anywhere somewhere everywhere upstairs downstairs")
# Each makes a relation with the preposition after it: "next to", "away from".
RELATORS = _words("""next close closer closest near nearer nearest adjacent opposite away far
    farther farthest further furthest out ahead""")
# What follows one of these shows that a word such as "head" or "point" is a command.
HEADINGS = _words("toward towards forward straight into onto through along ahead")
MOTION_VERBS = _words("""go move walk turn run step drive continue proceed travel head come return
    pass advance rotate ride climb follow""")
# Newspaper text, from which the lexicon comes, has these mostly as nouns or adjectives.
COMMANDS = _words("""press turn move walk click exit push pull stop start return open check
    step orient pass travel look use mix stir add wait select tap hit lift load call visit take
    keep make get stay proceed continue follow""")
NOT_COMMANDS = _words("bear sink tie stove dress remote sign stuff drink bite saw pan fly close")
# After one of these "on the shelf" says where the object goes, not which object it is.
PLACING_VERBS = _words("put place leave keep store set lay hang drop")
COLOURS = _words("""black white red green blue yellow orange brown pink purple gray grey tan beige
    silver gold navy maroon teal blond blonde dark light""")

PRONOUN_LEMMAS = {
    **dict.fromkeys(["i", "me", "my", "myself"], "i"),
    **dict.fromkeys(["you", "your", "yourself"], "you"),
    **dict.fromkeys(["he", "him", "his", "himself"], "he"),
    **dict.fromkeys(["she", "her", "herself"], "she"),
    **dict.fromkeys(["it", "its", "itself"], "it"),
    **dict.fromkeys(["we", "us", "our", "ourselves"], "we"),
    **dict.fromkeys(["they", "them", "their", "themselves"], "they"),
    "these": "this",
    "those": "that",
}

_CLASSES = {
    Tag.PREPOSITION: PREPOSITIONS | _words("atop till til via per as than like alongside thru"),
    Tag.PRONOUN: frozenset(PRONOUN_LEMMAS),
    Tag.POSSESSIVE: _words("my your his her its our their"),
    Tag.DETERMINER: ARTICLES | _words("this that these those some any each every all both no"),
    Tag.BE: _words("be am is are was were been being"),
    Tag.AUXILIARY: MODALS | _words("do does did will would shall"),
    Tag.CONJUNCTION: _words("and or but &"),
    Tag.SUBORDINATOR: _words("if when while because so unless whether although"),
    Tag.RELATIVE: _words("which who whom whose"),
    Tag.QUESTION: _words("what where how why"),
    Tag.NEGATION: _words("not never"),
    Tag.GENITIVE: _words("'s"),
    Tag.GREETING: _words("hello hi goodbye bye yes thanks sorry"),
    Tag.FILLER: _words("please ok okay alright oh um uh yeah"),
    Tag.SIDE: SIDES,
    Tag.ADVERB: DIRECTIONS | TIMES | FREQUENCIES | PLACES,
    Tag.END: _words(". ! ? ..."),
}
# Where a word is in two classes, the later one above holds.
CLOSED_TAGS = {word: tag for tag, words in _CLASSES.items() for word in words}

"""English closed classes. Stored models depend on them: a change needs a new format version."""


def _words(text: str) -> list[str]:
    return text.split()


def word_set(text: str) -> frozenset[str]:
    """An underscore stands for the space inside a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


PRONOUNS = frozenset(_words("i me you he she it we they"))
PREPOSITIONS = frozenset(
    _words("""about above across after against along among around at before behind below beneath
    beside besides between beyond by during except for from in inside into near of off on onto
    outside over past since through to toward towards under underneath until upon with within
    without""")
)
CONJUNCTIONS = frozenset(_words("and or but"))
# "Hello" and "goodbye" are whole utterances, which one placeholder would make the same.
_GREETINGS = _words("hello goodbye welcome yes no ok okay")
FUNCTION_WORDS = frozenset(
    [*PRONOUNS, *PREPOSITIONS, *CONJUNCTIONS, *_GREETINGS, *_words("this that anything")]
)

NEGATIONS = frozenset(
    _words("""not no never cannot without nothing none nor neither nobody nowhere non dont doesnt
    isnt arent cant wont didnt""")
)

_SMALL = _words("""zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen""")
_TENS = _words("twenty thirty forty fifty sixty seventy eighty ninety")
NUMBER_WORDS = {
    **{word: str(value) for value, word in enumerate(_SMALL)},
    **{word: str(20 + 10 * index) for index, word in enumerate(_TENS)},
    **{
        f"{tens}-{_SMALL[unit]}": str(20 + 10 * index + unit)
        for index, tens in enumerate(_TENS)
        for unit in range(1, 10)
    },
    "hundred": "100",
    "thousand": "1000",
    "million": "1000000",
}
ORDINAL_WORDS = {
    word: str(value)
    for value, word in enumerate(
        _words("first second third fourth fifth sixth seventh eighth ninth tenth"), 1
    )
}
MONTHS = {
    str(number): name
    for number, name in enumerate(
        _words("""January February March April May June July August September October November
        December"""),
        1,
    )
}


def is_negation(word: str) -> bool:
    return word in NEGATIONS or word.endswith("n't")

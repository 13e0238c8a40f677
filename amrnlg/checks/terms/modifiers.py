"""Determiners, adverbs, relations and bounds: the words that modify a noun or a verb."""

from amrnlg.lexicon.inflection import inflect, word_classes
from amrnlg.lexicon.wordlists import PREPOSITIONS, word_set

PLURAL_DETERMINERS = word_set("all both few fewer many most numerous several these those various")
DETERMINERS = PLURAL_DETERMINERS | word_set("""another any each either enough every less more much
    neither no some such that this""")
# Before the verb; the other adverbs follow it.
EARLY_ADVERBS = word_set("""almost already also always certainly even ever just nearly never often
    only perhaps probably rarely really seldom sometimes still usually""")
ADVERBS = EARLY_ADVERBS | word_set("""abroad afterward afterwards again ago ahead alone annually
    altogether anymore anyway at_all at_last at_once asunder indeed no_longer of_course surely
    anywhere apart aside away back backward backwards daily down downstairs downward earlier early
    east elsewhere enough everywhere far fast first forever forward forwards hard here home hourly
    however immediately indoors instead late later left maybe meanwhile monthly nearby next north
    now nowhere offline once online out outdoors overnight quite rather right sideways so somewhat
    somewhere soon south straight then there therefore today together tomorrow tonight too twice up
    upstairs upward very weekly well west yesterday yet""")
RELATIONS = PREPOSITIONS | word_set("""across_from adjacent_to ahead_of alongside amid as as_soon_as
    atop away_from close_to despite down even_if even_though even_when
    far_from in_front_of instead_of left_of like next_to
    on_top_of once opposite out out_of per prior_to right_of throughout till unless up via while""")
# These can introduce a whole clause.
SUBORDINATORS = word_set("""after as as_soon_as before even_if even_though even_when once since
    till unless until while""")
# The preposition after an adjective, where it is not "for".
ADJECTIVE_LINKS = {
    adjective: link
    for link, adjectives in {
        "of": """afraid ashamed aware capable envious fond free full guilty incapable independent
            jealous proud scared short sure tired typical unaware worthy""",
        "to": """accustomed adjacent allergic close due equal equivalent faithful grateful identical
            immune important kind loyal polite relevant rude sensitive similar superior visible""",
        "about": "angry anxious certain curious enthusiastic happy nervous sad serious sorry upset",
        "with": "busy compatible consistent content familiar friendly patient popular",
        "from": "absent different distinct exempt far safe separate",
        "at": "bad good skilled",
        "on": "dependent keen",
        "in": "fluent interested rich",
    }.items()
    for adjective in word_set(adjectives)
}
BEFORE_GERUND = word_set("bad capable fond good guilty incapable interested keen tired")
INTERJECTIONS = word_set(
    "ah alas bye goodbye hello hey hi hmm no oh ok okay sorry thanks welcome yes"
)
# Each bound on a number, with the other ways to say it.
BOUNDS = {
    "more than": word_set("over above greater_than exceeding > upwards_of"),
    "less than": word_set("under below fewer_than <"),
    "at least": word_set("or_more no_less_than no_fewer_than not_less_than minimum ≥"),
    "at most": word_set("or_less or_fewer no_more_than not_more_than up_to maximum ≤"),
    "up to": word_set("at_most no_more_than"),
    "over": word_set("more_than above"),
    "under": word_set("less_than fewer_than below"),
    **dict.fromkeys(
        ["about", "around", "approximately", "approximate", "roughly"],
        word_set("about around approximately roughly some or_so circa"),
    ),
    **dict.fromkeys(["almost", "nearly"], word_set("almost nearly")),
    "exactly": word_set("precisely"),
}
_IRREGULAR = {"good": "better best", "well": "better best", "bad": "worse worst"}
_IRREGULAR |= {"far": "farther farthest", "much": "more most", "many": "more most"}
_IRREGULAR |= {"little": "smaller smallest", "free": "freer freest"}


def graded(adjective: str, degree: str) -> list[str]:
    """With `more` or `most`: "heavier", but "more expensive"."""
    if adjective in _IRREGULAR:
        return [_IRREGULAR[adjective].split()[degree == "most"]]
    stem = adjective.removesuffix("e")
    syllables = sum(a not in "aeiouy" and b in "aeiouy" for a, b in zip(f" {stem}", stem))
    is_short = syllables == 1 or (syllables == 2 and adjective.endswith(("y", "ow")))
    if is_short and "ADJ" in word_classes(adjective) and not adjective.endswith("ed"):
        form = inflect(adjective, "er" if degree == "more" else "est")
        if form != adjective:
            return [form]
    return [degree, adjective]

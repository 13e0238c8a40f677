"""Plurals, articles and pronouns, and the classes of noun that decide them."""

import re
from functools import lru_cache

from amrnlg.lexicon.inflection import inflect, lemmas
from amrnlg.lexicon.wordlists import PREPOSITIONS, word_set

# Mass nouns that are never counted, as "a coffee" and "a paper" are.
UNCOUNTABLE = word_set("""advice assistance baggage cash clothing electricity equipment evidence
    feedback furniture garbage homework information insurance internet luggage mail maintenance
    money music news parking permission pollution progress research software storage traffic trash
    weather wifi""")
MASS = UNCOUNTABLE | word_set("""access air beef biology blood bread butter cargo chemistry coal
    coffee cream damage data dust energy flour food freight fuel fun gas gold grass gravel heat help
    honey ice ink juice knowledge laundry meat medicine milk mud oil oxygen paper pasta patience
    pepper physics pork power rain rice salt sand smoke snow soap soil soup space steam steel sugar
    support tea time toner waste water wine wood work astronomy bamboo beer cement cheese cotton
    dough garlic geography grain hay history jam leather lemonade luck mustard paint plastic sauce
    silk silver sunlight syrup timber vinegar wheat wool yeast yoga yogurt""")
# These need no article: "before lunch".
BARE = word_set("""breakfast brunch lunch dinner supper noon midnight midday dawn dusk sunset
    sunrise home biology chemistry physics mathematics music""")
INDEFINITE_PRONOUNS = word_set("""anybody anyone anything everybody everyone everything nobody none
    nothing somebody someone something this that these those all both each some many much few more
    one most less enough several any another either neither""")
SURFACES = word_set("""balcony beach belt bench board bridge bus ceiling coast conveyor counter deck
    desk dock earth farm ferry floor ground hill island lawn left line list map menu page pallet
    path planet plate platform rack right road roof screen shelf side stage street surface table
    track train tray wall website branch chair couch farm mat perch porch rug sofa stool""")
POINTS = word_set("""address airport border bottom checkout corner counter depot door end entrance
    exit front gate home intersection junction party reception station stop top work""")
CONTAINERS = word_set("""bag basket bin bottle bowl box bucket cabinet cage car closet crate cup
    cupboard drawer envelope folder freezer fridge garage jar kitchen locker oven pan pocket pot
    room safe sink suitcase tank vase wallet""")
VEHICLES = word_set("bicycle bike boat bus car ferry plane ship subway taxi train tram truck")
# A name says enough about one of these.
NAMED_KINDS = word_set("""airport book bridge building city city_district company continent country
    county entity event facility government_organization hospital island lake location mountain name
    ocean organization person planet political_party product publication river road robot school sea
    state station team thing town university village world_region language""")
_MALE = word_set("""boy brother father gentleman grandfather guy husband king man nephew prince son
    uncle duke emperor grandson groom lord monk widower""")
_FEMALE = word_set("""aunt daughter girl grandmother lady mother niece princess queen sister wife
    woman actress bride duchess empress granddaughter hostess nun waitress widow""")
_PEOPLE = word_set("""accountant actor adult agent apprentice architect assistant athlete author
    baby baker boss builder buyer caller candidate captain carpenter cashier chef child citizen
    cleaner clerk client coach colleague commander cook courier cousin customer designer developer
    director doctor driver editor employee employer engineer farmer firefighter friend gardener
    guard guest guide hiker host inspector instructor intern janitor judge keeper kid landlord
    lawyer leader locksmith manager mayor mechanic member neighbor neighbour nurse officer operator
    owner painter parent passenger patient people person photographer pilot player plumber porter
    president principal professor pupil ranger reader reporter researcher resident sailor secretary
    seller shopper singer soldier student supervisor supplier surgeon teacher tenant traveler
    treasurer tutor user vendor vet visitor volunteer waiter waitress witness worker writer""")
# Subject, object, possessive and reflexive.
PRONOUN_FORMS = {
    "i": ("I", "me", "my", "myself"),
    "you": ("you", "you", "your", "yourself"),
    "he": ("he", "him", "his", "himself"),
    "she": ("she", "her", "her", "herself"),
    "it": ("it", "it", "its", "itself"),
    "we": ("we", "us", "our", "ourselves"),
    "they": ("they", "them", "their", "themselves"),
}
SUBJECT, OBJECT, POSSESSIVE, REFLEXIVE = range(4)

_PLURALS = {"person": "people", "fish": "fish", "this": "these", "that": "those", "foot": "feet"}
_PLURALS |= {"penny": "pence", "yen": "yen", "yuan": "yuan", "percent": "percent", "hertz": "hertz"}
_PLURALS |= {"grown up": "grown ups", "aircraft": "aircraft", "leaf": "leaves", "bus": "buses"}
_PLURALS |= {"ox": "oxen"}
_ALWAYS_PLURAL = word_set("""binoculars cattle clothes goggles headphones jeans pants pliers police
    scissors shorts sunglasses trousers tweezers""")
_PARTICLES = PREPOSITIONS | {"up", "down", "out", "per"}
_VOWEL_SOUND = re.compile(
    r"(?!eu|uni[^nmd]|u[bcfgkrstv][aeiou]|one\b)[aeiouàáâäåèéêíóöú]|hour|honest|hono|heir|8|1[18]\b"
)


def starts_with_vowel_sound(word: str) -> bool:
    return bool(_VOWEL_SOUND.match(word.lower()))


def place_preposition(noun: str, usual: str = "in") -> str:
    if noun in CONTAINERS or noun in SURFACES:
        return "in" if noun in CONTAINERS else "on"
    return "at" if noun in POINTS and usual == "in" else usual


def has_inner_head(words: list[str]) -> bool:
    """As "passer-by" and "mother-in-law" have, but not "check-in"."""
    is_doer = len(words) > 2 or words[0].endswith(("er", "or"))
    return len(words) > 1 and is_doer and (words[1] in _PARTICLES or words[-1] == "general")


@lru_cache(maxsize=1 << 14)
def plural(noun: str) -> str:
    words = noun.split(" ")
    if noun in _PLURALS or is_plural(noun):
        return _PLURALS.get(noun, noun)
    if has_inner_head(words):
        return (" " if "per" in words else "-").join([plural(words[0]), *words[1:]])
    if len(words) > 1 and words[-1] in _PARTICLES:
        return f"{'-'.join(words)}s"
    return " ".join([*words[:-1], _PLURALS.get(words[-1]) or inflect(words[-1], "s")])


def is_plural(noun: str) -> bool:
    """Whether a concept is written in the plural, as the dialect's `children` is."""
    last = noun.rsplit(" ", 1)[-1].lower()
    found = lemmas(last, "NOUN")
    is_listed = last in _ALWAYS_PLURAL or last in ("people", "these", "those")
    return is_listed or bool(found and last not in found)


def is_person(noun: str) -> bool:
    last = noun.rsplit(" ", 1)[-1]
    is_listed = last in _PEOPLE or last in _MALE or last in _FEMALE
    return is_listed or (len(last) > 6 and last.endswith(("ist", "ician", "arian", "man")))


def pronoun_for(noun: str) -> str:
    """A person of unknown gender is "they"."""
    if noun in _MALE or noun in _FEMALE:
        return "he" if noun in _MALE else "she"
    return "they" if is_person(noun) else "it"

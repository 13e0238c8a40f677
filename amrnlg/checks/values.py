"""Names, numbers and negations that only one of a sentence and its graph has."""

import re
from collections import Counter
from collections.abc import Sequence

from amrnlg.abstraction.alignment import Copy, Template, forms_of
from amrnlg.abstraction.items import EVENT, NUMBER, Item
from amrnlg.abstraction.lexicon import Lexicon
from amrnlg.abstraction.pairs import Pair
from amrnlg.abstraction.realisation import is_symbol
from amrnlg.checks.fault import Fault, added, missing
from amrnlg.lexicon.inflection import inflect
from amrnlg.lexicon.wordlists import NUMBER_WORDS, is_negation
from amrnlg.text.matching import find_typed
from amrnlg.text.tokens import tokenise

NEGATION = ":polarity -"
_NEGATIVE_PREFIX = re.compile("un|in|im|il|ir|dis|non-?")
_GAP = " | "  # keeps the words on either side of a value from reading as one name


def check_text(text: str, items: Sequence[Item], lexicon: Lexicon) -> list[Fault]:
    """For a generated sentence, in which each value must be exactly as typed."""
    missed = []
    for item in sorted((item for item in items if item.is_value), key=lambda i: -len(i.word)):
        text, found = _remove_value(text, item)
        if not found:
            missed.append(missing(item.word))
    concepts = " ".join(item.word for item in items if not item.is_value)
    placeholders = [
        symbol for symbol in re.findall(r"<\w+(?::\w+)?>", text) if symbol not in concepts
    ]
    words = [word.lower() for word in tokenise(text)]
    return [*missed, *_check_words(words, items, lexicon), *map(added, placeholders)]


def check_pair(pair: Pair, lexicon: Lexicon) -> list[Fault]:
    """For a person's sentence, which may spell a value its own way. See also `unsaid_values`."""
    words = []
    for token in pair.template:
        if isinstance(token, str):
            words.append(token)
        else:
            item = pair.items[token.item]
            words += ["|"] if item.is_value else item.word.lower().split()
    return _check_words(words, pair.items, lexicon)


def unsaid_values(pair: Pair) -> list[Item]:
    """A name may be said once for two nodes."""
    said = [pair.items[span.copy.item] for span in pair.spans]
    names, paths = {item.word for item in said if item.kind != NUMBER}, {i.path for i in said}
    return [i for i in pair.items if i.is_value and i.path not in paths and i.word not in names]


def _check_words(words: Sequence[str], items: Sequence[Item], lexicon: Lexicon) -> list[Fault]:
    """For the lower-case words that are left when the values are taken out."""
    concepts = [item for item in items if not item.is_value]
    own = [word for item in concepts for word in re.split("[ _-]", item.word.lower())]
    suspects = [*filter(is_number, words), *lexicon.names_in(words)]
    if suspects:
        own_forms = {word for item in concepts for word in _forms(item)}.union(own)
        suspects = [text for text in suspects if not own_forms.issuperset(tokenise(text))]
    said, wanted = _negations(words, own), sum(item.is_negation for item in items)
    # A concept such as "nothing" may be said or not.
    spare = sum(is_negation(word) or word == "instead" for word in own)
    withouts = sum(item.role == "prep-without" for item in items)
    said -= min(withouts, words.count("without"))
    lost = [NEGATION] * (wanted - said) + ["without"] * (withouts - words.count("without"))
    invented = list(dict.fromkeys(suspects)) + [NEGATION] * (said - wanted - spare)
    return [*map(missing, lost), *map(added, invented)]


def slot_errors(template: Template, items: Sequence[Item]) -> tuple[list[int], list[str]]:
    """The items that a template does not say, and the slots that it says beyond the graph's."""
    said = Counter(token.item for token in template if isinstance(token, Copy))
    words = {token for token in template if isinstance(token, str)}
    unsaid = [
        index
        for index, item in enumerate(items)
        if item.is_sayable and not said[index] and (item.is_value or not words & _forms(item))
    ]
    repeated = [items[i].word for i in said if items[i].is_placeholder for _ in range(said[i] - 1)]
    return unsaid, repeated + [t for t in template if isinstance(t, str) and is_symbol(t)]


def stutters(template: Template) -> bool:
    """Whether a network is going round in circles: "if if if", or one pair of words five times."""
    pairs = Counter(zip(template, template[1:]))
    is_tripled = any(a == b == c for a, b, c in zip(template, template[1:], template[2:]))
    return is_tripled or any(count >= 5 for count in pairs.values())


def is_number(word: str) -> bool:
    """Not "one", which is mostly a pronoun."""
    return any(map(str.isdigit, word)) or (word in NUMBER_WORDS and word != "one")


def _forms(item: Item) -> set[str]:
    return {inflect(item.word, form, item.kind == EVENT).lower() for form in forms_of(item)}


def _negations(words: Sequence[str], own: Sequence[str]) -> int:
    count = 0
    for word, following in zip(words, [*words[1:], ""]):
        if is_negation(word):
            count += word != "nor" and (word, following) != ("no", ",")
        elif word == "instead":
            count += following == "of"
        elif (prefix := _NEGATIVE_PREFIX.match(word)) and word not in own:
            stem = word[prefix.end() :]
            count += len(stem) > 3 and any(stem.startswith(w) for w in own if len(w) > 3)
    return count


def _remove_value(text: str, item: Item) -> tuple[str, bool]:
    """Take out the first whole occurrence: "B1" is not in "B12", nor "2" in "2.50"."""
    for start, end in find_typed(item.word, text, "st|nd|rd|th" * (item.kind == NUMBER)):
        return text[:start] + _GAP + text[end:], True
    return text, False

"""Building lexicon/data/frames.tsv from PropBank's frame files and WordNet's verbs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from amrnlg.lexicon import frames
from amrnlg.lexicon.frames import ADJECTIVE, NOUN, PHRASE, VERB
from amrnlg.lexicon.inflection import inflect, lemmas
from amrnlg.lexicon.wordlists import word_map
from amrnlg.pretraining.frames_examples import LINKS, Example, Span
from amrnlg.pretraining.frames_usage import count_usage
from amrnlg.pretraining.propbank import rolesets

OPEN_TEXT = ("tanaka", "wordnet", "wiki-split", "disfl-qa")
_CREDITS = {
    "frames": "PropBank's frame files (Palmer, Gildea and Kingsbury 2005; CC BY-SA 4.0)",
    "usage": "PropBank (Palmer, Gildea and Kingsbury 2005; CC BY-SA 4.0), the Tanaka Corpus"
    " (CC BY 2.0 FR), WikiSplit (Botha et al. 2018; CC BY-SA 4.0), Disfl-QA"
    " (Gupta et al. 2021; CC BY 4.0)",
}
_HEADER = """\
# 1. Built by `amrnlg lexicon`, and shared under CC BY-SA 4.0. docs/grammar.md gives the layout.
# 2. From {},
# 3. and Open English WordNet (CC BY 4.0), after WordNet, copyright Princeton University.
"""
_CLASSES = {"v": VERB, "n": NOUN, "j": ADJECTIVE, "l": PHRASE, "m": PHRASE}
_PREPOSITIONS = word_map("frames.usual_prepositions")


@dataclass
class _Role:
    function: str
    text: str  # its description
    verbnet: list[tuple[str, str]]  # class and thematic role
    nouns: list[str]
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)

    def links(self, *classes: str) -> Counter[str]:
        """The prepositions, and "" for none."""
        counts: Counter[str] = Counter()
        for (word_class, use), count in self.uses.items():
            is_bare = use == frames.OBJECT and word_class == VERB
            if word_class in classes and (is_bare or use.islower()):
                counts["" if is_bare else use] += count
        return counts


@dataclass
class _Roleset:
    name: str
    aliases: Counter[tuple[str, str]]
    roles: dict[str, _Role]

    def verbs(self) -> list[str]:
        return [word for word_class, word in self.aliases if word_class == VERB]


def build_lexicon(propbank: Path, wordnet: Iterable[Path], text: Iterable[str]) -> dict[str, str]:
    """Each table by its name. `propbank` is an archive of the frame files, and `text` sentences."""
    elements = list(rolesets(propbank))
    examples = (found.text or "" for element in elements for found in element.iter("text"))
    usage = count_usage(dict.fromkeys([*text, *examples]))
    tables = {
        "frames": _frame_lines(elements, wordnet, usage),
        "usage": [
            "\t".join([lemma, *(f"{use}={count}" for use, count in sorted(uses.items()))])
            for lemma, uses in usage.items()
        ],
    }
    return {
        name: _HEADER.format(_CREDITS[name]) + "".join(f"{line}\n" for line in sorted(lines))
        for name, lines in tables.items()
    }


def _frame_lines(
    elements: list[Any], wordnet: Iterable[Path], usage: dict[str, Counter[str]]
) -> list[str]:
    by_name = {roleset.name: roleset for roleset in map(_roleset, elements)}
    alternating = _alternating_verbs(wordnet)
    by_class: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    by_alias: dict[str, Counter[str]] = defaultdict(Counter)
    for roleset in by_name.values():
        for (_, word), count in roleset.aliases.items():
            by_alias[word][roleset.name] += count
        for role in roleset.roles.values():
            for key in role.verbnet:
                by_class[key].update(link for link, _ in role.links(VERB).most_common(1))
        theme = roleset.roles.get("arg1")
        if theme and roleset.name.endswith("-01") and alternating.intersection(roleset.verbs()):
            theme.uses[VERB, frames.SUBJECT] += 1
    lines = [_line(roleset, by_class, usage) for roleset in by_name.values()]
    for word, names in by_alias.items():
        lines.append("\t".join([f"={word}", *(name for name, _ in names.most_common())]))
    return lines


def _word(text: str | None) -> str:
    return " ".join(re.sub(r"[^\w'/.-]|_", " ", text or "").split()).lower()


def _roleset(element: Any) -> _Roleset:
    name = re.sub(r"[_ ]|\.(?=\w+$)", "-", element.get("id").strip())
    aliases = Counter(
        {
            (_CLASSES[alias.get("pos")], _word(alias.text)): 0
            for alias in element.iterfind("aliases/alias")
            if alias.get("pos") in _CLASSES and _word(alias.text)
        }
    )
    roles = {
        f"arg{role.get('n')}": _role(role, element)
        for role in element.iterfind("roles/role")
        if role.get("n", "").isdecimal()
    }
    roleset = _Roleset(name, aliases, roles)
    for example in filter(None, map(_example, element.iterfind("example"))):
        if alias := example.alias([alias for alias in aliases if alias[0] != PHRASE]):
            aliases[alias] += 1
            for role, use in example.uses(*alias, has_agent="arg0" in roles):
                if role in roles:
                    roles[role].uses[alias[0], use] += 1
    if "arg0" in roles and not roles["arg0"].nouns:
        roles["arg0"].nouns = [noun for verb in roleset.verbs()[:1] for noun in _doers(verb)][:1]
    return roleset


def _role(role: Any, roleset: Any) -> _Role:
    links = role.iterfind("rolelinks/rolelink[@resource='VerbNet']")
    verbnet = [(link.get("class"), _word(link.text)) for link in links]
    nouns = roleset.iterfind(f"aliases/argalias[@arg='{role.get('n')}']")
    return _Role(
        role.get("f", "").upper(),
        role.get("descr", "").lower(),
        list(dict.fromkeys(verbnet)),
        [_word(noun.text) for noun in nouns],
    )


def _example(element: Any) -> Example | None:
    words, predicate = (element.findtext("text") or "").lower().split(), element.find(".//rel")
    place = re.match(r"\d+", predicate.get("relloc", "")) if predicate is not None else None
    if not place or int(place[0]) >= len(words):
        return None
    spans = [
        Span(span.get("type", "").lower(), int(span.get("start")), span.text.lower().split())
        for span in element.iterfind("propbank/arg")
        if span.get("start", "").isdecimal() and (span.text or "").strip()
    ]
    return Example(element.get("name", "").lower(), words, int(place[0]), spans)


def _doers(verb: str) -> list[str]:
    stem = inflect(verb, "ing", is_verb=True)[:-3]
    return [noun for noun in (f"{stem}er", f"{stem}or") if noun in lemmas(noun, "NOUN")]


def _alternating_verbs(wordnet: Iterable[Path]) -> set[str]:
    """Those with a sense that causes another of their own: "breaks it", and "it breaks"."""
    import yaml

    synsets: dict[str, Any] = {}
    for path in wordnet:
        synsets |= yaml.load(path.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {
        verb
        for synset in synsets.values()
        for effect in synset.get("causes", ())
        for verb in set(synset["members"]) & set(synsets.get(effect, {}).get("members", ()))
    }


def _described(role: _Role) -> str:
    """The preposition that its description has ("thing taken from") or implies ("instrument")."""
    stranded = re.findall(r"(?:ed|en|ing|t)[ -](\w+)(?: what| whom?)?(?=$|[,;/?]| \()", role.text)
    cues = word_map("frames.descriptions")
    implied = (cues[cue] for cue in sorted(cues, key=role.text.find) if cue in role.text)
    return next((word for word in stranded if word in LINKS), "") or next(implied, "")


def _object_preposition(role: _Role, is_transitive: bool) -> str:
    links = role.links(VERB)
    del links["by"]
    bare = links.pop("", 0)
    if not links or 2 * bare >= links.total() or is_transitive:
        return ""
    others = role.links(NOUN, ADJECTIVE)
    return max(links, key=lambda link: 2 * links[link] + others[link] * (link != "of"))


def _preposition(role: _Role, by_class: dict[tuple[str, str], Counter[str]]) -> str:
    """From the examples, the description, verbs of its class or its function. ? marks a guess."""
    links, others, described = role.links(VERB), role.links(NOUN, ADJECTIVE), _described(role)
    bare = links.pop("", 0)
    if bare and 2 * bare >= 3 * links.total() and not (described and role.function != "PRD"):
        return ""
    if links or others.keys() - {"of"}:
        del others["of"]  # it follows any noun
    links = links + links + others + Counter([described] * 5)
    if described != "by":
        del links["by"]  # it would name the agent
    del links[""]
    if links:
        return links.most_common(1)[0][0]
    kin = sum((by_class[key] for key in role.verbnet), Counter[str]())
    names = [*(thematic for _, thematic in role.verbnet), role.function]
    usual = next((_PREPOSITIONS[name] for name in names if name in _PREPOSITIONS), "with")
    return f"{next((link for link, _ in kin.most_common() if link not in ('', 'by')), usual)}?"


def _line(
    roleset: _Roleset, by_class: dict[tuple[str, str], Counter[str]], usage: dict[str, Counter[str]]
) -> str:
    def counted(counts: Counter[tuple[str, str]]) -> str:
        return ",".join(f"{kind}:{word}={count}" for (kind, word), count in counts.most_common())

    uses = usage.get("".join(roleset.verbs()[:1]), Counter())
    is_transitive = roleset.name.endswith("-01") and uses[frames.OBJECT] > uses["alone"] + 2
    fields = [roleset.name, counted(roleset.aliases)]
    for name, role in sorted(roleset.roles.items()):
        thematic = role.verbnet[-1][1] if role.verbnet else ""
        if name == "arg1":
            link = _object_preposition(role, is_transitive)
        else:
            link = "by" if name == "arg0" else _preposition(role, by_class)
        parts = [role.function, thematic, link, ",".join(role.nouns)]
        fields.append("|".join([name[3:], *parts, counted(role.uses)]))
    return "\t".join(fields)

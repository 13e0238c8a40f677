"""PENMAN notation: one graph's text to a tree, and back."""

import logging
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import penman

from amrnlg.errors import InputError
from amrnlg.graph.tree import Constant, Edge, Node, Reference, Target

MAX_NODES = 1000
MAX_DEPTH = 100
MAX_CHARACTERS = 100_000
MAX_STRING = 2000

# penman warns and carries on where a role or concept is missing; here that is an error.
logging.getLogger("penman").setLevel(logging.ERROR)

# URLs, times and fractions, whose colons and slashes are not PENMAN's. `b/boy` is a node that has
# lost its brackets, and `2:mod` a value and a role.
_BARE_VALUE = r"""
    [a-zA-Z]++://(?:[^\s()"]|\([^\s()"]*\))+?(?=(?:~(?:e\.)?\d[\d,]*)?(?:[\s)]|$))
  | (?![a-z]\d*/|['‘“\#<])[^\s()":/~]++(?:(?::(?=\d)|/)[^\s()":/~]*+)++"""
_LEXEME = re.compile(
    r"""(?=["<(:/~'‘“”\#)])(?:  # what each starts with, so that the rest is passed over quickly
        (?P<double>"(?:[^"\\\n]|\\.){0,2000}+"|(?<=\s)"(?:[^"\\\n]|\\.)*+")
      | <lit>(?P<literal>(?:(?!</?lit>).)*+)</lit>
      | (?P<pointer>(?:\(\s*+)?<(?:pointer:|R)(?P<index>\d+)>(?:\s/(?=\s))?)
      | (?P<wrapper></?(?:s|AMR|pad)>)
      | (?P<before>(?::[\w.~,-]{1,100}+|/)\s++)(?P<bare>"""
    + _BARE_VALUE
    + r""")
      | (?P<alignment>~(?=\d))
      | (?<![^\s(])['‘](?P<single>(?:(?!\s:)[^\n]){1,500}?)['’](?=[\s)~]|$)
      | “(?P<curly>[^”\n]{0,500})”
      | (?P<comment>(?<![^\s)])\#(?:[^\S\n].*|$))
      | (?P<unclosed>["“”]|(?<![^\s(])['‘])
      | [()])""",
    re.VERBOSE | re.MULTILINE,
)
# After a digit, a bare "~5" would be a range, unless the graph's concepts are aligned in that way.
_ALIGNED_CONCEPT = re.compile(r"/ ?[^\s()/~]*+~\d")
_ALIGNMENT = re.compile(r"(?:~[a-zA-Z]\.?|(?<!\d)~)\d+(?:,\d+)*$")
_POLARITIES = {**dict.fromkeys([*"-‐‑–—−", "no", "false"], "-"), "+": "+", "yes": "+", "true": "+"}
_SYMBOL = re.compile(r"[^\s\"()/:~#'‘“”][^\s\"()/:~“”]*")
_COUNTS = re.compile("quant|value|li|day|month|year2?|decade|century|quarter|frequency")
_DEPTH_CHANGES = {"(": 1, ")": -1}
_OPERAND = re.compile(r"op(\d{1,9})")

_RawNode = tuple[str, list[tuple[str, Any]]]


def bracket_balance(text: str) -> int:
    """Opening minus closing brackets, outside strings and comments."""
    return sum(map(_depth_change, _LEXEME.finditer(text[:MAX_CHARACTERS])))


def _depth_change(lexeme: re.Match[str]) -> int:
    return _DEPTH_CHANGES.get(lexeme[0][0], 0)


def parse_graph(text: str, on_redeclared: Callable[[str], None] | None = None) -> Node:
    """Read one graph. An InputError's `line` counts from the first line of `text`.

    Nodes that share a variable stay apart; `on_redeclared` is told of each such variable.
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"graph is longer than {MAX_CHARACTERS:,} characters", line=1)
    standard = _standardise(re.sub(r"[^\S\n]+", " ", text))
    try:
        root = penman.parse(standard).node
    except penman.DecodeError as error:
        found = (error.text or "")[error.offset or 0 :].strip()[:30]
        where = f" at '{found}'" if found else ""
        raise InputError(f"bad graph: {error.message}{where}", line=error.lineno or 1) from None
    builder = _TreeBuilder(root)
    if on_redeclared:
        for variable in builder.redeclared:
            on_redeclared(variable)
    return builder.build(root)


def format_graph(graph: Node, indent: bool = False) -> str:
    """PENMAN text that `parse_graph` reads back as `graph`; one line unless `indent`."""
    nodes = list(graph.nodes())
    taken = {t.text for node in nodes for _, t in node.edges if isinstance(t, Constant)}
    variables: list[str] = []
    counts: Counter[str] = Counter()
    for node in nodes:
        letter = node.concept[0].lower() if re.match("[A-Za-z]", node.concept) else "x"
        variable = ""
        while not variable or variable in taken:
            counts[letter] += 1
            variable = letter if counts[letter] == 1 else f"{letter}{counts[letter]}"
        variables.append(variable)
    unused = iter(variables)

    def raw(target: Target) -> Any:
        if isinstance(target, Reference):
            return variables[target.index]
        if isinstance(target, Constant):
            return _quote(target.text) if target.quoted else _symbol(target.text)
        branches = [("/", _symbol(target.concept))]
        return next(unused), branches + [(f":{role}", raw(t)) for role, t in target.edges]

    return penman.format(penman.Tree(raw(graph)), indent=3 if indent else None)


def _quote(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", " ".join(text.split())) + '"'


def _symbol(text: str) -> str:
    return text if _SYMBOL.fullmatch(text) else _quote(text)


def _standardise(text: str) -> str:
    """Turn other notations into PENMAN's, and find the faults that penman passes over."""
    depth, closed_at = 0, None
    is_aligned = "~" in text and _ALIGNED_CONCEPT.search(re.sub(r'"[^"\n]*"', "", text))
    declared = set(re.findall(r"\(\s*+<(?:pointer:|R)(\d+)>", text))

    def fail(reason: str, offset: int) -> InputError:
        return InputError(reason, line=text.count("\n", 0, offset) + 1)

    def convert(match: re.Match[str]) -> str:
        nonlocal depth, closed_at
        if match["unclosed"] and closed_at is None:
            raise fail(_unclosed(text[match.start() :].partition("\n")[0]), match.start())
        if match["index"] and match["index"] not in declared:
            raise fail(f"bad graph: {match['pointer']} is no node's pointer", match.start())
        if (match["double"] or match["literal"]) and _is_too_long(_standard_form(match)):
            raise fail(f"a string is longer than {MAX_STRING:,} characters", match.start())
        if match["alignment"] and is_aligned:
            return "~e."
        depth += _depth_change(match)
        if depth > MAX_DEPTH:
            raise fail(f"graph is nested more than {MAX_DEPTH} levels deep", match.start())
        if match.group() == ")" and depth == 0 and closed_at is None:
            closed_at = match.end()
        return _standard_form(match)

    standard = _LEXEME.sub(convert, text)
    if not standard.lstrip().startswith("("):
        raise fail(f"expected a graph, which starts with '(', not {text.strip()[:30]!r}", 0)
    if closed_at is None:
        raise fail(f"bad graph: {depth} bracket(s) left open", 0)
    if extra := re.match(r"(?:\s|#.*|</(?:s|AMR)>|<pad>)*+(.+)", text[closed_at:]):
        what = "a second graph in one record" if extra[1][0] == "(" else "text after the graph"
        raise fail(f"{what}: {extra[1][:30]!r}", closed_at + extra.start(1))
    return standard


def _standard_form(lexeme: re.Match[str]) -> str:
    if lexeme["single"]:
        return _quote(lexeme["single"].replace("_", " "))
    if lexeme.lastgroup in ("curly", "literal", "bare"):
        return (lexeme["before"] or "") + _quote(lexeme[lexeme.lastgroup])
    if pointer := lexeme["pointer"]:  # SPRING's own names for them
        variable, newlines = f"z{lexeme['index']}", "\n" * pointer.count("\n")
        return f"({newlines}{variable} / " if pointer[0] == "(" else variable
    return "" if lexeme["comment"] or lexeme["wrapper"] else lexeme[0]


def _is_too_long(string: str) -> bool:
    return len(string) > MAX_STRING and len(_constant(string).text) > MAX_STRING


def _unclosed(rest: str) -> str:
    limit = MAX_STRING if rest[0] == '"' else 500
    if re.search("""["”'’]""", rest[limit:]):
        return f"a string that opens with {rest[0]} is longer than {limit:,} characters"
    return f"bad graph: the quote {rest[0]} is not closed"


@lru_cache(maxsize=1 << 12)
def _constant(symbol: str) -> Constant:
    if symbol.startswith('"'):
        text = _ALIGNMENT.sub("", symbol)[1:-1]
        return Constant(re.sub(r'\\(["\\])', r"\1", text).strip(), quoted=True)
    symbol = _bare(symbol)
    if "~" in symbol:
        raise InputError(
            f"bad graph: quote {symbol} if it is a value; an alignment is ~e.N", line=1
        )
    return Constant(re.sub(r"(?<=\D)'+$", "", symbol))  # the dialect has stray closing quotes


@lru_cache(maxsize=1 << 10)
def _role(symbol: str) -> str:
    return _bare(symbol).lower().removeprefix(":")


def _bare(symbol: str) -> str:
    if len(symbol) > MAX_STRING:
        raise InputError(f"'{symbol[:20]}...' is longer than {MAX_STRING:,} characters", line=1)
    return _ALIGNMENT.sub("", symbol)


def _name(raw: _RawNode) -> Constant | None:
    """The words of `(n / name :op1 "A" :op2 "B")` as one constant."""
    branches, words = raw[1], []
    if len(branches) < 2 or _constant(branches[0][1] or "").text != "name":
        return None
    for role, target in branches[1:]:
        operand = _OPERAND.fullmatch(_role(role))
        if not operand or not isinstance(target, str):
            return None
        words.append((int(operand[1]), _constant(target).text))
    words.sort(key=lambda word: word[0])
    return Constant(" ".join(text for _, text in words if text), quoted=True)


class _TreeBuilder:
    """Two passes over penman's tree, since a variable may be used before it is declared."""

    def __init__(self, root: _RawNode) -> None:
        self._declared: dict[str, tuple[_RawNode, Target]] = {}
        self._nodes = self._size = 0
        self.redeclared: list[str] = []
        self._declare(root, "")

    def _declare(self, raw: _RawNode, role: str) -> None:
        variable, branches = raw
        if not branches or branches[0][0] != "/" or not _constant(branches[0][1] or "").text:
            raise InputError(f"bad graph: node '{variable or ''}' has no concept", line=1)
        name = _name(raw) if role == "name" else None
        first, _ = self._declared.setdefault(variable, (raw, name or Reference(self._nodes)))
        if first != raw:
            self.redeclared.append(variable)
        if name:
            return
        self._nodes += 1
        self._size += len(branches) - 1
        if self._size >= MAX_NODES:
            raise InputError(f"graph has more than {MAX_NODES:,} nodes and values", line=1)
        for child_role, target in branches[1:]:
            if isinstance(target, tuple) and _role(child_role) != "wiki":
                self._declare(target, _role(child_role))

    def build(self, raw: _RawNode) -> Node:
        (_, concept), *branches = raw[1]
        edges = [self._edge(_role(role), target) for role, target in branches]
        return Node(_constant(concept).text, tuple(edge for edge in edges if edge), raw[0])

    def _edge(self, role: str, raw: Any) -> Edge | None:
        target: Target | None
        if role == "wiki":  # a link to an article, never part of the sentence
            return None
        if isinstance(raw, tuple):
            target = (_name(raw) if role == "name" else None) or self.build(raw)
        elif (target := _constant(raw or "")).quoted:
            pass
        elif target.text.isdigit() and role != "name" and ("~" in raw or _COUNTS.fullmatch(role)):
            pass  # a number, even where a parser has numbered its variables
        elif role == "name" and not isinstance(self._meaning(target), Constant):
            target = Constant(target.text.replace("_", " ").strip(), quoted=True)
        else:
            target = self._meaning(target) or target
        if not role:
            raise InputError("bad graph: a role has no name after its colon", line=1)
        if isinstance(target, Constant) and not target.text:
            raise InputError(f"bad graph: role :{role} has no value", line=1)
        if role == "polarity" and isinstance(target, Constant) and target.text != "amr-unknown":
            if target.text.lower() not in _POLARITIES:
                raise InputError(f"bad graph: :polarity is - or +, not {target.text!r}", line=1)
            target = Constant(_POLARITIES[target.text.lower()])
        return role, target

    def _meaning(self, symbol: Constant) -> Target | None:
        """The node or name that a bare symbol refers to, if it is a variable."""
        return self._declared[symbol.text][1] if symbol.text in self._declared else None

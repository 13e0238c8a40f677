"""One thing that is wrong with a sentence."""

from amrnlg.graph.terms import Term

MISSING, ADDED, NEGATION, ROLE = "missing", "added", "negation", "role"
COUNT, MOOD, FORM = "count", "mood", "form"


class Fault(str):
    """What is wrong, as a message.

    `kind` is missing, added, negation, role, count, mood or form. `words` are the words or the
    concept concerned, and `node` is that concept's variable, if it has one.
    """

    kind: str
    words: str
    node: str
    _habit: str  # the name under which a corpus can show it to be its own style

    def __new__(
        cls, message: str, kind: str = FORM, words: str = "", node: str = "", habit: str = ""
    ) -> "Fault":
        fault = super().__new__(cls, message)
        fault.kind, fault.words, fault.node, fault._habit = kind, words, node, habit
        return fault


def fault_at(term: Term, kind: str, rule: str, message: str) -> Fault:
    """`message` has {} for the term. A habit is the rule with the term's concept."""
    name = term.child("name", "value") if term.word in ("person", "entity") else None
    words = (name or term).word
    return Fault(
        message.replace("{}", f"'{words}'", 1), kind, words, term.variable, habit(rule, term)
    )


def habit(rule: str, term: Term) -> str:
    return f"{rule}|{'<value>' if term.kind in ('name', 'number') else term.word.lower()}"


def missing(words: str) -> Fault:
    return Fault(f"'{words}' is missing", MISSING, words)


def added(words: str) -> Fault:
    return Fault(f"'{words}' is not in the graph", ADDED, words)

"""One thing that is wrong with a sentence."""

from amrnlg.checks.terms import FRAME, VALUES, Link, Term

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
    words, concept = _shown(term), "<value>" if term.kind in VALUES else term.word
    message = message.replace("{}", f"'{words}'", 1)
    return Fault(message, kind, words, term.variable, f"{rule}|{concept}")


def fault_on(link: Link, kind: str) -> Fault:
    words, role = _shown(link.dependent), link.role.upper() if link.is_core else link.role
    message = f"'{words}' does not read as the :{role} of '{_shown(link.head)}'"
    return Fault(message, kind, words, link.dependent.variable, f"{link.role}|{link.head.word}")


def _shown(term: Term) -> str:
    is_bare = term.kind == FRAME and term.word != "percent" or term.word in ("person", "entity")
    return ((is_bare and term.get("name", "value", "quant")) or term).word


def missing(words: str) -> Fault:
    return Fault(f"'{words}' is missing", MISSING, words)


def added(words: str) -> Fault:
    return Fault(f"'{words}' is not in the graph", ADDED, words)

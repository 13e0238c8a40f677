"""One thing that is wrong with a sentence."""

MISSING, ADDED, FORM = "missing", "added", "form"


class Fault(str):
    """The message, with its `kind` and the `words` concerned."""

    kind: str
    words: str

    def __new__(cls, message: str, kind: str = FORM, words: str = "") -> "Fault":
        fault = super().__new__(cls, message)
        fault.kind, fault.words = kind, words
        return fault


def missing(words: str) -> Fault:
    return Fault(f"'{words}' is missing", MISSING, words)


def added(words: str) -> Fault:
    return Fault(f"'{words}' is not in the graph", ADDED, words)

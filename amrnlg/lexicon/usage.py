"""How often open English text uses a word in each way. `amrnlg lexicon` builds data/usage.tsv.

A noun's counts: `a`, `the` and `bare` in the singular, `plural`, `generic` for a plural with no
determiner, `in`, `on` and `at` before it, and `who` after it. An adjective's: `adjective`.
A verb's: `past`, `present`, `passive`, `alone` with no object, and the ways to say what follows
that `frames` names; `OBJ INF` is "asks him to go", and `OBJ OBJ` "gives him a book".
`OBJ a`, `OBJ the` and `OBJ bare` count its objects by their articles.
"""

from collections import Counter
from functools import lru_cache

from amrnlg.lexicon.tables import row


@lru_cache(maxsize=1 << 14)
def usage(lemma: str) -> Counter[str]:
    pairs = (field.split("=") for field in row("usage", lemma))
    return Counter({use: int(count) for use, count in pairs})


def as_noun(lemma: str) -> int:
    return sum(usage(lemma)[use] for use in ("a", "the", "bare", "plural"))


def as_verb(lemma: str) -> int:
    return usage(lemma)["verb"]

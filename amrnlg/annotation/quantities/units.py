"""The concepts of currencies."""

from amrnlg.lexicon.wordlists import word_table

CURRENCIES = frozenset(word_table("units.kinds.monetary"))

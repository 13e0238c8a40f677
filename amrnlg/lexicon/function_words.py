"""The words that hold a sentence together, and say nothing that needs a node."""

from amrnlg.lexicon.wordlists import word_list

ARTICLES = word_list("closed.articles")
BE = word_list("closed.be")
AUXILIARIES = word_list("closed.auxiliaries")
NEGATORS = word_list("closed.negators")
THIRD_PERSON = word_list("closed.third_person")
FREE = word_list("closed.free")
STOPS = frozenset(".?!;")

"""The words that hold a sentence together, and say nothing that needs a node."""

from amrnlg.lexicon.wordlists import word_list

ARTICLES = word_list("closed.articles")
BE = word_list("closed.be")
GET = word_list("closed.get")
HAVE = word_list("closed.have")
DO = word_list("closed.do")
FUTURE = word_list("closed.future")
MODALS = word_list("closed.modals")
AUXILIARIES = word_list("closed.auxiliaries")
NEGATORS = word_list("closed.negators")
WH_WORDS = word_list("closed.wh_words")
POSSESSIVES = word_list("closed.possessives")
THIRD_PERSON = word_list("closed.third_person")
REFLEXIVES = word_list("closed.reflexives")
PLAIN_PREPOSITIONS = word_list("closed.plain_prepositions")
BEFORE_NOUN = word_list("closed.before_noun")
FREE = word_list("closed.free")
STOPS = frozenset(".?!;")

"""The words that hold a sentence together, and say nothing that needs a node."""

from amrnlg.lexicon.wordlists import word_set

ARTICLES = word_set("a an the")
BE = word_set("be am is are was were been being 's 're 'm")
GET = word_set("get gets got gotten getting")
HAVE = word_set("have has had having 've 'd")
DO = word_set("do does did")
FUTURE = word_set("will shall 'll")
MODALS = word_set("can could may might must should")
AUXILIARIES = BE | HAVE | DO | FUTURE | MODALS | {"would"}
NEGATORS = word_set("not no never without nothing none nor neither nobody nowhere non")
WH_WORDS = word_set("who whom whose what which where when why how")
POSSESSIVES = word_set("my your his her its our their whose")
THIRD_PERSON = word_set("he him his she her hers it its they them their theirs")
REFLEXIVES = word_set("""myself yourself yourselves himself herself itself ourselves themselves
    themself""")
PLAIN_PREPOSITIONS = word_set("of to in on at for by with from into onto as than upon")
BEFORE_NOUN = ARTICLES | POSSESSIVES | word_set("some any no this that these those both either own")
STOPS = word_set(". ? ! ;")
FREE = (
    ARTICLES
    | BE
    | GET
    | HAVE
    | DO
    | FUTURE
    | PLAIN_PREPOSITIONS
    | word_set("""and that which who whom whose there it one ones please would either both own then
    also such whether ' " some any going thing things someone something up out off down""")
)

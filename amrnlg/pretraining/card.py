"""The credit and terms that the English model carries, and passes on to models made from it."""

LICENCE = "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)"
_PARSED = "human sentences, with automatic graphs"
SOURCES = [
    {
        "name": "PropBank (Palmer et al. 2005, and its annotators)",
        "terms": "CC BY-SA 4.0",
        "data": "human sentences, each with one gold frame or a gold graph",
    },
    {
        "name": "WISeR, batches 1 to 15 (Emory NLP, and its annotators)",
        "terms": "Apache-2.0",
        "data": "human sentences, with gold graphs",
    },
    {
        "name": "The Tanaka Corpus, kept by Tatoeba; this selection by Oda",
        "terms": "CC BY 2.0 FR",
        "data": _PARSED,
    },
    {
        "name": "Open English WordNet, from Princeton WordNet",
        "terms": "CC BY 4.0 and the WordNet licence",
        "data": _PARSED,
    },
    {"name": "GSM8K (Cobbe et al. 2021)", "terms": "MIT", "data": _PARSED},
    {
        "name": "Disfl-QA (Gupta et al. 2021), from SQuAD 2.0",
        "terms": "CC BY 4.0; SQuAD is CC BY-SA 4.0",
        "data": _PARSED,
    },
    {"name": "WikiSplit (Botha et al. 2018)", "terms": "CC BY-SA 4.0", "data": _PARSED},
    {
        "name": "Schema-Guided Dialogue (Rastogi et al. 2020)",
        "terms": "CC BY-SA 4.0",
        "data": "human sentences, with the corpus's dialogue acts or with automatic graphs",
    },
    {
        "name": "amrnlg",
        "terms": "MIT",
        "data": "sampled graphs in the grammar's words, and model-written pairs",
    },
]

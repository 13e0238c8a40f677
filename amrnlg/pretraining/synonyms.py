"""Builds lexicon/data/synonyms.tsv from WordNet's verbs.

python -m amrnlg.pretraining.synonyms
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations

from amrnlg.corpus.download import locate, sources
from amrnlg.lexicon.synonyms import VERBS_FILE

_CREDIT = """\
# A verb, then its synonyms. From the Open English WordNet (CC BY 4.0), which is derived from
# Princeton WordNet (the WordNet licence). Built by python -m amrnlg.pretraining.synonyms.
"""
_MEMBERS = re.compile(r"^  members:\n((?:  - .*\n)+)", re.MULTILINE)
# "Deliver" and "return" have a rare sense in common, and mostly differ.
_LEAST_SHARE = 0.2


def build_synonyms(files: Iterable[str]) -> str:
    """Two verbs are synonyms if they share a fifth of the senses of the one with fewer."""
    synsets = [re.findall("- (.*)", found) for text in files for found in _MEMBERS.findall(text)]
    synsets = [[verb for verb in verbs if re.fullmatch("[a-z ]+", verb)] for verbs in synsets]
    senses = Counter(verb for verbs in synsets for verb in verbs)
    shared = Counter(pair for verbs in synsets for pair in permutations(verbs, 2))
    table = defaultdict(list)
    for (verb, other), count in sorted(shared.items()):
        if count >= _LEAST_SHARE * min(senses[verb], senses[other]):
            table[verb].append(other)
    return _CREDIT + "".join("\t".join([verb, *others]) + "\n" for verb, others in table.items())


if __name__ == "__main__":
    paths = [locate(file) for file in sources() if file.startswith("wordnet/")]
    VERBS_FILE.write_text(build_synonyms(path.read_text("utf-8") for path in paths), "utf-8")

"""From a study's key and ratings to the last column of Table II."""

import logging
from collections import defaultdict
from collections.abc import Hashable, Mapping
from statistics import fmean, median

from amrnlg.reproduction.json_files import Record
from amrnlg.reproduction.study.ratings import signed_rank_test
from amrnlg.reproduction.study.sample import Sentence
from amrnlg.reproduction.systems import HUMAN, IN_DOMAIN, OUT_OF_DOMAIN, PRIOR, Row

logger = logging.getLogger(__name__)

_ORDER = {HUMAN: 0, IN_DOMAIN: 1, OUT_OF_DOMAIN: 2, PRIOR: 3}


def analyse_study(
    key: Mapping[str, Sentence], ratings: Mapping[str, Mapping[Hashable, int]]
) -> Record:
    """Each system's mean and median, and each prior against out-of-domain and in-domain."""
    rated: dict[tuple[str, Row], dict[str, list[int]]] = defaultdict(dict)
    for name, by_rater in ratings.items():
        rated[key[name].system, key[name].row][key[name].item] = list(by_rater.values())
    systems, tests = [], []
    for system, row in sorted({(s.system, s.row) for s in key.values()}, key=_place):
        if not (items := rated.get((system, row))):
            logger.warning("no ratings for %s: %s, %s", row.label, row.setting, system)
            continue
        scores = [score for item in items.values() for score in item]
        names = {"system": system, **row._asdict()}
        counts = {"sentences": len(items), "ratings": len(scores)}
        systems.append(names | counts | {"mean": fmean(scores), "median": median(scores)})
        others = [row._replace(setting=OUT_OF_DOMAIN), Row(IN_DOMAIN, row.domain)]
        for other in others if row.setting == PRIOR else ():
            if test := signed_rank_test(items, rated.get((system, other), {})):
                tests.append(names | {"against": other.setting} | test)
    return {
        "raters": len({rater for by_rater in ratings.values() for rater in by_rater}),
        "ratings": sum(map(len, ratings.values())),
        "unrated_sentences": len(key) - len(ratings),
        "systems": systems,
        "tests": tests,
    }


def _place(system: tuple[str, Row]) -> tuple[int, str, str]:
    name, row = system
    return _ORDER.get(row.setting, len(_ORDER)), name, row.label

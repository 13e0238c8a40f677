"""Verdicts on small made-up results."""

from pathlib import Path

import numpy as np
import pytest

from amrnlg.evaluation.paper_bleu import BLEU_KEYS
from amrnlg.reproduction.intervals import block_totals
from amrnlg.reproduction.json_files import write_json
from amrnlg.reproduction.published import read_paper
from amrnlg.reproduction.results import Plan, Results
from amrnlg.reproduction.tables.claims import claim_tables, overall

PAPER = read_paper(Path(__file__).parent.parent / "resources" / "paper.json")
ROWS = np.random.default_rng(0).uniform(-0.2, 0.2, 400)  # how much easier each row is
SHARE, GAIN, ABSOLUTE = (
    "No target data keeps 75% of BLEU-4",
    "A prior gains BLEU-4",
    "Out-of-domain BLEU-4",
)


def verdicts(folder, inside, outside, prior, automatic=False):
    """Each list has one mean score for each seed."""
    for seed, means in enumerate(zip(inside, outside, prior)):
        systems = []
        for setting, mean in zip(("in-domain", "out-of-domain", "prior"), means):
            columns = dict.fromkeys(BLEU_KEYS, mean + ROWS)
            columns |= dict.fromkeys(["rows", "slots", "errors"], np.ones(len(ROWS)))
            source = None if setting == "in-domain" else "give"
            names = {"system": "paper", "setting": setting, "domain": "gre", "source": source}
            systems.append(names | {"seed": seed, "blocks": block_totals(columns)})
        record = {"domain": "gre", "data_hash": "", "automatic": automatic, "systems": systems}
        write_json(folder / f"seed{seed}" / "paper" / "gre.json", record)
    summary, *_ = claim_tables(Results(folder, Plan(["gre"], [("give", "gre")], []), PAPER))
    return {claim: verdict for claim, verdict, *_ in summary.rows}


@pytest.mark.parametrize(
    ("outside", "verdict"),
    [
        ([0.70, 0.71, 0.69], "holds"),
        ([0.30, 0.31, 0.29], "does not hold"),
        ([0.40, 0.88, 0.85], "inconclusive"),
        ([0.30], "inconclusive"),
    ],
    ids=["above", "below", "seeds disagree", "one seed"],
)
def test_the_share_of_in_domain(tmp_path, outside, verdict):
    assert verdicts(tmp_path, [0.8] * 3, outside, [0.8] * 3)[SHARE] == verdict


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [
        ([0.004, 0.005, 0.006], "holds"),  # far less than the rows vary, so only pairing shows it
        ([-0.004, -0.005, -0.006], "does not hold"),
        ([0.05, -0.02, 0.03], "inconclusive"),
        ([0, 0, 0], "inconclusive"),
    ],
)
def test_the_gain_from_a_prior(tmp_path, gains, verdict):
    inside = np.array([0.5, 0.6, 0.7])
    assert verdicts(tmp_path, inside, inside, inside + gains)[GAIN] == verdict


def test_the_share_and_the_score_are_judged_apart(tmp_path):
    found = verdicts(tmp_path, [0.6] * 3, [0.58] * 3, [0.6] * 3)
    assert (found[SHARE], found[ABSOLUTE]) == ("holds", "does not hold")


def test_automatic_graphs_decide_nothing(tmp_path):
    found = verdicts(tmp_path, [0.8] * 3, [0.3] * 3, [0.3] * 3, automatic=True)
    assert set(found.values()) == {"inconclusive"}


def test_a_part_of_the_data_cannot_refute_a_claim():
    assert overall(["holds"], ["does not hold"]) == "inconclusive"
    assert overall(["holds", "does not hold"], ["holds"]) == "does not hold"
    assert overall(["holds"], ["holds"]) == "holds"
    assert overall(["holds", "not run"]) == "inconclusive"

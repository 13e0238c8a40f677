import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from amrnlg.domains import load_domain
from amrnlg.evaluation.counts import METRICS, row_counts, scores_of
from amrnlg.evaluation.report import score_model, summarise
from amrnlg.evaluation.rows import HeldOut
from amrnlg.evaluation.significance import RESAMPLES, Bootstrap
from amrnlg.generation.proposers import Search
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.reproduction.study.ratings import signed_rank_test

SMALLEST_P = round(2 / (RESAMPLES + 1), 6)


@pytest.fixture(scope="module")
def held_out():
    return HeldOut(load_domain("demo-target"), "random")


@pytest.fixture(scope="module")
def rows(held_out, attention_model):
    return score_model(load_checkpoint(attention_model), held_out, Search())


def with_bleu4(row, scores):
    rows = [replace(row, paper_bleu=row.paper_bleu | {"paper_bleu4": score}) for score in scores]
    return Bootstrap(rows)


def test_summed_counts_give_the_scores_of_evaluate(rows, held_out):
    # Repeated rows, as in a resample, and varying numbers of references.
    sample = [*rows[:30], *rows[:5], replace(rows[7], references=("Stop it .", "Water the fern."))]
    expected = summarise(sample, held_out)
    assert scores_of(row_counts(sample).sum(axis=0)) == pytest.approx(
        [expected[m] for m in METRICS]
    )


def test_interval_of_a_proportion_is_the_binomial_one(rows):
    found = with_bleu4(rows[0], [1] * 120 + [0] * 280).intervals()["paper_bleu4"]
    low, high = np.array(stats.binom.interval(0.95, 400, 0.3)) / 400
    assert found == pytest.approx({"value": 0.3, "low": low, "high": high}, abs=0.006)


def test_paired_p_is_close_to_the_paired_t_test(rows):
    rng = np.random.default_rng(1)
    first = rng.uniform(0.2, 0.8, 300)
    noise = rng.normal(0, 0.05, 300)
    second = first + noise - noise.mean() + 0.004
    found = with_bleu4(rows[0], first).minus(with_bleu4(rows[0], second))["paper_bleu4"]
    assert found["value"] == pytest.approx(-0.004)
    assert found["p"] == pytest.approx(stats.ttest_rel(first, second).pvalue, abs=0.05)


def test_pairing_finds_a_small_steady_gain(rows):
    scores = np.linspace(0, 0.9, 50)
    found = with_bleu4(rows[0], scores + 0.01).minus(with_bleu4(rows[0], scores))["paper_bleu4"]
    assert found == {"value": 0.01, "low": 0.01, "high": 0.01, "p": SMALLEST_P}


def test_a_model_does_not_differ_from_itself(run, attention_model):
    result = run(
        "evaluate",
        attention_model,
        "--domain",
        "demo-target",
        "--against",
        attention_model,
        "--json",
    )
    same = {"value": 0, "low": 0, "high": 0, "p": 1}
    assert json.loads(result.stdout)["against"]["difference"] == dict.fromkeys(METRICS, same)


def test_against_gives_the_first_less_the_second(run, attention_model, paper_model):
    command = ["evaluate", attention_model, "--domain", "demo-target", "--against", paper_model]
    result = json.loads(run(*command, "--json").stdout)
    other = json.loads(run("evaluate", paper_model, "--domain", "demo-target", "--json").stdout)
    for metric in METRICS:
        difference = result["against"]["difference"][metric]["value"]
        assert difference == pytest.approx(result[metric] - other[metric], abs=1e-5)
    assert f"{result['chrf'] - other['chrf']:+.1f}" in run(*command).stdout.splitlines()[-1]


def test_against_refuses_another_test_part(refused, attention_model, tmp_path):
    checkpoint = load_checkpoint(attention_model)
    checkpoint.provenance["domains"][0].update(
        split="unseen", data_hash=load_domain("demo-target").data_hash
    )
    checkpoint.save(other := tmp_path / "other.h5")
    error = refused("evaluate", attention_model, "--domain", "demo-target", "--against", other)
    assert "--split" in error


def by_item(ratings):
    return {
        str(item): rating if isinstance(rating, list) else [rating]
        for item, rating in enumerate(ratings)
    }


@pytest.mark.parametrize(
    ("differences", "statistic", "p"),
    [
        # Darwin's maize, the textbook case: W = 24, exact p = 0.04126.
        ([6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75], 24, 0.041259765625),
        ([1, 2, 3, 4, 5, 6], 0, 2 / 2**6),
        ([0, 0, 1, 1, 1, 1, 1], 0, 2 / 2**5),
        ([1, -1], 1.5, 1),
        ([0, 2], 0, 1),
        ([0, 0, 0], 0, 1),
    ],
)
def test_wilcoxon_known_values(differences, statistic, p):
    found = signed_rank_test(by_item(differences), by_item([0] * len(differences)))
    assert (found["statistic"], found["p"]) == pytest.approx((statistic, p))
    assert found["pairs"] == len(differences)


def test_wilcoxon_on_mean_ratings_agrees_with_scipy():
    first, second = np.random.default_rng(0).integers(1, 6, (2, 120, 3))
    found = signed_rank_test(by_item(first.tolist()), by_item(second.tolist()))
    # Sums rank as means do, and tie exactly.
    expected = stats.wilcoxon(first.sum(axis=1), second.sum(axis=1))
    assert (found["statistic"], found["p"]) == pytest.approx(tuple(expected))


def test_wilcoxon_pairs_only_the_shared_items():
    assert signed_rank_test({"a": [5], "b": [1]}, {"a": [2, 3], "c": [4]})["mean_difference"] == 2.5
    assert signed_rank_test({"a": [5]}, {"b": [1]}) is None

"""The rating page, in a real browser."""

import json
import shutil

import pytest

from amrnlg.reproduction.study.files import write_study
from amrnlg.reproduction.study.sample import Sentence
from amrnlg.reproduction.systems import Row

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
TEXTS = ["press the red button.", "</script><b>bold</b> &amp; <!--", 'zoë\'s "café" $& \\n']

pytestmark = pytest.mark.skipif(not BROWSER, reason="no Chromium or Chrome on PATH")


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=FLAGS)


@pytest.fixture
def open_page(browser, tmp_path):
    """The page must raise no error, and load nothing but itself."""
    page, faults = browser.new_page(), []
    address = (tmp_path / "rate.html").as_uri()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url == address or faults.append(request.url))

    def invoke(page_size):
        rows = {
            f"s{n}": Sentence("human", Row("human", f"d{n}"), "0", t) for n, t in enumerate(TEXTS)
        }
        write_study(rows, tmp_path, page_size)
        page.goto(address)
        return page

    yield invoke
    page.close()
    assert faults == []


def test_saved_ratings_can_be_analysed(open_page, run, tmp_path):
    page = open_page(50)
    assert sorted(page.locator("legend").all_text_contents()) == sorted(TEXTS)
    statement = "The utterance is natural (i.e. could have been produced by a human)."
    assert page.get_by_text(statement).is_visible()
    for text, rating in [(TEXTS[0], "1"), (TEXTS[0], "5"), (TEXTS[1], "2")]:
        page.get_by_role("group", name=text).get_by_label(rating).check()
    page.get_by_label("Your name").fill('=Zoë, "Z"')
    with page.expect_download() as download:
        page.get_by_role("button").click()
    download.value.save_as(ratings := tmp_path / "ratings.csv")
    assert "Saved 2 of 3" in page.get_by_role("status").inner_text()
    assert '"s0","5","\'=Zoë, ""Z"""' in ratings.read_text(encoding="utf-8")
    result = run("study", "analyse", ratings, "--key", tmp_path / "key.csv", "--json")
    means = {entry["domain"]: entry["mean"] for entry in json.loads(result.stdout)["systems"]}
    assert means == {"d0": 5, "d1": 2}


def test_a_rater_gets_a_sample_and_cannot_save_nothing(open_page):
    page = open_page(2)
    assert page.get_by_role("radio").count() == 2 * 5
    page.get_by_label("Your name").fill("ann")
    page.get_by_role("button").click()
    assert page.get_by_role("status").inner_text() == "Nothing is rated yet."

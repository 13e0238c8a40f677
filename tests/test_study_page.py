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

    def invoke(page_size, texts=TEXTS):
        rows = {
            f"s{n}": Sentence("human", Row("human", f"d{n}"), "0", t) for n, t in enumerate(texts)
        }
        write_study(rows, tmp_path, page_size)
        page.goto(address)
        return page

    yield invoke
    page.close()
    assert faults == []


def save(page):
    page.get_by_role("button", name="Save").click()


def answers(page):
    return [
        (box.get_attribute("name"), box.input_value()) for box in page.locator(":checked").all()
    ]


def test_saved_ratings_can_be_analysed(open_page, run, tmp_path):
    page = open_page(50)
    assert sorted(page.locator("legend").all_text_contents()) == sorted(TEXTS)
    statement = "The utterance is natural (i.e. could have been produced by a human)."
    assert page.get_by_text(statement).is_visible()
    for text, rating in [(TEXTS[0], "1"), (TEXTS[0], "5"), (TEXTS[1], "2")]:
        page.get_by_role("group", name=text).get_by_label(rating).check()
    page.get_by_label("Your name").fill('=Zoë, "Z"')
    with page.expect_download() as download:
        save(page)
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
    save(page)
    assert page.get_by_role("status").inner_text() == "Nothing is rated yet."


MANY = [f"sentence {number}" for number in range(60)]


def test_a_reload_keeps_the_sample_the_answers_and_the_name(open_page):
    page = open_page(20, MANY)
    page.on("dialog", lambda dialog: dialog.accept())
    sample = page.locator("legend").all_text_contents()
    for place, rating in [(0, "4"), (7, "1")]:
        page.get_by_role("group").nth(place).get_by_label(rating).check()
    page.get_by_label("Your name").fill("Zoë")
    given = answers(page)
    page.reload()
    assert page.locator("legend").all_text_contents() == sample
    assert answers(page) == given and len(given) == 2
    assert page.get_by_label("Your name").input_value() == "Zoë"
    page.get_by_role("button", name="another rater").click()
    page.reload()
    assert page.locator("legend").all_text_contents() != sample and not answers(page)


def test_another_study_at_the_same_address_starts_afresh(open_page):
    page = open_page(3)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("radio").first.check()
    assert not answers(open_page(3, MANY[:3]))


def test_progress_is_in_view_in_the_middle_of_the_page(open_page):
    page = open_page(50, MANY)
    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("group").nth(25).get_by_label("3").check()
    assert 0 <= page.get_by_text("1 of 50 rated").bounding_box()["y"] < 640


def test_the_page_says_when_the_browser_keeps_nothing(open_page):
    page = open_page(3)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.get_by_role("radio").first.check()
    assert "keeps nothing" in page.locator("header").inner_text()


def test_raters_with_non_latin_names_get_files_of_their_own(open_page):
    page, files = open_page(3), []
    page.get_by_role("radio").first.check()
    for name in ("李明", "Ольга", "مريم"):
        page.get_by_label("Your name").fill(name)
        with page.expect_download() as download:
            save(page)
        files.append(download.value.suggested_filename)
        assert name in files[-1]

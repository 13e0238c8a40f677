"""The rating page in a real browser, through to `study analyse`. The ratings are test input."""

import json
import os
import shutil

import pytest

from amrnlg.reproduction.study.files import write_study
from amrnlg.reproduction.study.sample import Sentence
from amrnlg.reproduction.systems import Row

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
TEXTS = ["press the red button.", "</script><b>bold</b> &amp; <!--", 'zoë\'s "café" $& \\n']
MANY = [f"sentence {number}" for number in range(60)]
PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="module")
def browser():
    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium or Chrome on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def open_page(browser, tmp_path):
    """Each call opens a tab of one browser. It must raise no error, and load nothing else."""
    address, faults, contexts = (tmp_path / "rate.html").as_uri(), [], []

    def invoke(texts=TEXTS, page_size=50, **options):
        if not contexts:
            contexts.append(browser.new_context(**options))
        # Each text is a system of its own, so that `analyse` shows its ratings apart.
        rows = [Sentence("human", Row("human", f"d{n}"), "0", t) for n, t in enumerate(texts)]
        write_study({f"s{n}": row for n, row in enumerate(rows)}, tmp_path, page_size, force=True)
        page = contexts[0].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(address)
        return page

    yield invoke
    contexts[0].close()
    assert faults == []


@pytest.fixture
def analyse(run, tmp_path):
    """The number of raters, and the mean rating of each text by its number."""

    def invoke(*files):
        done = run("study", "analyse", *files, "--key", tmp_path / "key.csv", "--json")
        assert done.exit_code == 0, done.stderr
        result = json.loads(done.stdout)
        return result["raters"], {int(s["domain"][1:]): s["mean"] for s in result["systems"]}

    return invoke


@pytest.fixture
def save(tmp_path):
    def invoke(page, name=None):
        if name:
            page.get_by_label("Your name").fill(name)
        with page.expect_download() as download:
            press(page, "Save")
        path = tmp_path / download.value.suggested_filename
        assert not path.exists(), "two files have one name"
        download.value.save_as(path)
        return path

    return invoke


def press(page, button):
    page.get_by_role("button", name=button).click()


def rate(page, ratings, texts=TEXTS):
    for number, rating in ratings.items():
        group = page.get_by_role("group", name=texts[number], exact=True)
        group.get_by_label(str(rating)).check()


def shown(page):
    return page.locator("legend").all_text_contents()


def answers(page):
    """Down the page; 0 where there is none."""
    read = "sets => sets.map(set => Number(set.querySelector(':checked')?.value ?? 0))"
    return page.locator("fieldset").evaluate_all(read)


def go_on_as(page, name):
    page.get_by_text("rated here before").click()
    press(page, f"Go on as {name}")


def test_saved_ratings_can_be_analysed(open_page, save, analyse):
    page = open_page()
    assert sorted(shown(page)) == sorted(TEXTS)
    statement = "The utterance is natural (i.e. could have been produced by a human)."
    assert page.get_by_text(statement).is_visible()
    rate(page, {0: 1})
    rate(page, {0: 5, 1: 2})
    file = save(page, '=Zoë, "李明"')
    assert "Zoë-李明" in file.name
    assert '"s0","5","\'=Zoë, ""李明"""' in file.read_text(encoding="utf-8")
    assert analyse(file) == (1, {0: 5, 1: 2})


@pytest.mark.parametrize("is_same_tab", [False, True])
def test_a_second_rater_starts_afresh_and_the_first_is_safe(open_page, save, analyse, is_same_tab):
    page = open_page()
    rate(page, {0: 5, 1: 4})
    page.get_by_label("Your name").fill("Ann")
    if is_same_tab:
        page.goto(page.url)
    else:
        page.close()
        page = open_page()
    assert (answers(page), page.get_by_label("Your name").input_value()) == ([0, 0, 0], "")
    rate(page, {0: 1})
    second = save(page, "Bo")
    go_on_as(page := open_page(), "Ann: 2 of 3")
    assert analyse(save(page), second) == (2, {0: 3, 1: 4})


def test_a_rater_who_changes_their_name_is_one_rater(open_page, save, analyse):
    rate(page := open_page(), {0: 2})
    assert analyse(save(page, "Ann"), save(page, "A. Lee")) == (1, {0: 2})


def test_two_raters_with_one_name_are_two(open_page, save, analyse):
    page = open_page()
    page.on("dialog", lambda dialog: dialog.accept())
    rate(page, {0: 5})
    first = save(page, "Sam")
    press(page, "Start again")
    rate(page, {0: 2})
    assert analyse(first, save(page, "Sam")) == (2, {0: 3.5})


def test_starting_again_asks_first_and_erases_nothing(open_page, save, analyse):
    page, replies = open_page(), ["accept", "dismiss"]
    page.on("dialog", lambda dialog: getattr(dialog, replies.pop())())
    rate(page, {0: 1})
    first = save(page, "Ann")
    press(page, "Start again")
    assert replies == ["accept"] and sum(answers(page)) == 1
    rate(page, {0: 4})
    press(page, "Start again")
    assert not replies and not any(answers(page))
    go_on_as(page, "Ann")
    assert analyse(first, save(page)) == (1, {0: 4})


def test_on_a_phone_the_buttons_lie_apart_and_progress_stays_in_view(open_page):
    page = open_page(MANY, viewport=PHONE)
    page.get_by_role("group").nth(25).get_by_label("3").check()
    assert 0 <= page.get_by_text("1 of 50 rated").bounding_box()["y"] < PHONE["height"]
    save, again = (page.get_by_role("button", name=n).bounding_box() for n in ("Save", "again"))
    assert again["y"] - (save["y"] + save["height"]) > 48
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("tells_the_page", [True, False])
def test_a_refused_download_leaves_another_way(open_page, analyse, tmp_path, tells_the_page):
    page = open_page(accept_downloads=False)
    if tells_the_page:
        page.evaluate("() => { URL.createObjectURL = () => { throw new Error('refused'); }; }")
    rate(page, {1: 3})
    page.get_by_label("Your name").fill("Ann")
    press(page, "Save")
    message = page.get_by_role("alert" if tells_the_page else "status").inner_text()
    assert "refused the download" in message and "Saved" not in page.inner_text("body")
    (pasted := tmp_path / "message.txt").write_text(page.get_by_label("No file?").input_value())
    assert analyse(pasted) == (1, {1: 3})
    rate(page, {1: 4})
    assert page.get_by_label("No file?").is_hidden()


def test_digits_rate_and_move_on_and_no_other_key_rates(open_page, save, analyse):
    page, downloads = open_page(), []
    page.on("download", lambda download: downloads.append(download))
    order = [TEXTS.index(text) for text in shown(page)]
    page.get_by_label("Your name").press_sequentially("Ann 1")
    rate(page, {order[0]: 2})
    for key in ["Enter", "ArrowRight", "ArrowLeft", "ArrowLeft", "6", "Control+4", "ArrowDown"]:
        page.keyboard.press(key)
    assert answers(page) == [2, 0, 0]
    for key in ["Tab", "Space", "5", "3", "1", "Enter"]:
        page.keyboard.press(key)
    page.get_by_label("Your name").press("Enter")
    assert analyse(save(page)) == (1, dict(zip(order, [2, 5, 3])))
    assert len(downloads) == 1


def test_digits_start_at_the_top_and_rate_nothing_unseen(open_page):
    page = open_page(MANY, viewport=PHONE)
    page.keyboard.type("1234512345")
    page.evaluate("scrollTo(0, 1e6)")
    page.keyboard.type("12")
    assert answers(page)[:12] == [1, 2, 3, 4, 5] * 2 + [2, 0]


def test_analyse_takes_the_later_save(open_page, save, analyse):
    rate(page := open_page(), {0: 1})
    half = save(page, "Ann")
    page.reload()
    rate(page, {0: 4, 1: 2, 2: 3})
    whole = save(page)
    rate(page, {2: 5})
    last = save(page)
    assert analyse(half, whole) == (1, {0: 4, 1: 2, 2: 3})
    assert analyse(last, whole, half, last) == (1, {0: 4, 1: 2, 2: 5})


def test_a_text_that_systems_share_is_rated_once_for_all(open_page, save, analyse):
    texts = ["stop.", "go.", "stop.", "stop."]
    page = open_page(texts)
    assert sorted(shown(page)) == ["go.", "stop."]
    rate(page, {0: 4, 1: 2}, texts)
    assert page.get_by_text("2 of 2 rated").is_visible()
    assert analyse(save(page, "Ann")) == (1, {0: 4, 1: 2, 2: 4, 3: 4})
    assert len(set(sample := shown(open_page(MANY * 3, 20)))) == len(sample) == 20


def test_nothing_is_saved_without_a_rating_and_a_name(open_page):
    press(page := open_page(), "Save")
    assert page.get_by_role("status").inner_text() == "Nothing is rated yet."
    rate(page, {0: 1})
    press(page, "Save")
    assert "name" in page.get_by_role("alert").inner_text()


def test_a_reload_keeps_the_sample_the_answers_and_the_name(open_page):
    page = open_page(MANY, 20)
    page.keyboard.type("41")
    page.get_by_label("Your name").fill("Zoë")
    before = shown(page), answers(page)
    page.reload()
    assert (shown(page), answers(page)) == before and before[1][:3] == [4, 1, 0]
    assert page.get_by_label("Your name").input_value() == "Zoë"


def test_two_tabs_of_one_rater_keep_each_others_answers(open_page, save, analyse):
    rate(first := open_page(), {0: 1})
    go_on_as(second := open_page(), "(no name)")
    rate(second, {1: 2})
    first.get_by_text("2 of 3 rated.").wait_for()
    rate(first, {2: 3})
    assert analyse(save(first, "Ann")) == (1, {0: 1, 1: 2, 2: 3})


def test_another_study_at_the_same_address_starts_afresh(open_page):
    rate(page := open_page(), {0: 1})
    open_page(MANY[:3])
    page.reload()
    assert not any(answers(page)) and page.get_by_text("rated here before").is_hidden()


def test_the_page_says_when_the_browser_keeps_nothing(open_page, save, analyse):
    page = open_page()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    rate(page, {0: 1})
    assert "keeps nothing" in page.locator("header").inner_text()
    assert analyse(save(page, "Ann")) == (1, {0: 1})

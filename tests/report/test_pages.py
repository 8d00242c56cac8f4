import shutil
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pytest
from builders import CASES, table_of
from playwright.sync_api import sync_playwright

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
BROKEN_IMAGES = "[...document.images].filter(image => !image.naturalWidth).length"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on(
        "request", lambda request: request.url.startswith("file:") or faults.append(request.url)
    )
    yield page
    page.close()
    assert not faults


def assert_whole(page):
    page.wait_for_function("[...document.images].every(image => image.complete)")
    assert page.evaluate(BROKEN_IMAGES) == 0
    for link in page.eval_on_selector_all("a[href]", "links => links.map(a => a.pathname)"):
        assert Path(unquote(link)).is_file()


def test_a_reader_goes_from_the_first_page_to_a_pair_at_a_target(page, example_report):
    page.goto((example_report / "index.html").as_uri())
    assert "best record" in page.inner_text(".findings")
    assert_whole(page)
    page.click("a[title='bbob f8 5-D']")
    assert page.inner_text("h1") == "bbob f8 5-D"

    page.click("#views [value=target]")
    page.focus("#level")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#panel-title") == "target 10"
    for kind in ("tests", "ecdf"):
        assert f"target-6-{kind}.svg" in page.get_attribute(f"[data-kind={kind}] img", "src")
    assert_whole(page)

    pairs = table_of(example_report, "pairs").query("problem == 'bbob f8 5-D' and view == 'target'")
    row = pairs.query("level == 10 and verdict == -1").iloc[0]
    page.click(f"#pairs [title='{row.b} beats {row.a}']")
    card = page.inner_text("#pair")
    assert f"{1 - row.a12:.2f}: the chance that a run of {row.b} is better" in card
    assert all(word in card for word in ("Runs", "Successes", "Horizon", "adjusted", "Dominance"))

    page.click("[rel=next]")
    assert page.inner_text("#panel-title") == "target 10"
    page.click("text=All problems")
    assert page.url.endswith("index.html")


def test_the_table_of_pairs_shows_every_verdict_of_every_panel(page, example_report):
    page.goto((example_report / "problems/bbob-f3_5d.html").as_uri())
    pairs = table_of(example_report, "pairs").query("problem == 'bbob f3 5-D'")
    for position in range(int(page.get_attribute("#level", "max")) + 1):
        page.fill("#level", str(position))
        view, _, index = page.evaluate(f"report.panels[{position}].key").partition("-")
        rows = pairs[pairs.view == view][15 * (int(index or 1) - 1) :][:15]
        expected = {
            " beats ".join((r.a, r.b)[:: r.verdict]) for r in rows.itertuples() if r.verdict
        }
        assert (
            set(page.eval_on_selector_all("#pairs .wins", "all => all.map(b => b.title)"))
            == expected
        )


def test_names_stay_text_and_no_page_is_wider_than_a_phone(page, names_report):
    names = set(pd.read_csv(CASES / "names.csv", dtype=str, keep_default_na=False).algorithm)
    page.set_viewport_size({"width": 375, "height": 700})
    for path in [names_report / "index.html", *names_report.glob("problems/*.html")]:
        page.goto(path.as_uri())
        assert set(page.locator("table .name").all_text_contents()) == names
        assert page.locator("b:text-is('x'), h1 i").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert_whole(page)

"""The report as Chromium shows it, opened from files."""

import shutil

import pytest

from pipeline.report import main
from tests.pipeline.outputs import SCRIPT, analyses, write_output

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    assert main([str(write_output(folder / "out")), "--site", str(folder / "a site #1")]) == 0
    return folder / "a site #1"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE.split())


@pytest.fixture
def page(browser, site):
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith("file:") or faults.append(request.url)
    )
    page.goto((site / "index.html").as_uri())
    yield page
    page.close()
    assert not faults


def column(page, table, number=1):
    page.wait_for_load_state()
    return page.locator(f"#{table} tbody td:nth-child({number})").all_inner_texts()


def test_search_ignores_case_and_spelling_and_finds_codes(page):
    for words, names in [
        ("harl and PENNIFOLD limited", ["Harl & Pennifold Ltd"]),
        ("zgx", ["Zentary Gold Limited"]),
        ("qq", []),
    ]:
        page.fill("#search", words)
        assert column(page, "list") == names
    assert page.inner_text("#status") == "Nothing matches."


def test_an_organisation_that_the_sentence_does_not_name_is_marked(page):
    page.fill("#search", "ashgrove")
    page.click("#list tbody a")
    assert column(page, "positions", 3) == ["Zentary Gold Limited issuer"]


def test_from_a_person_to_their_positions_and_a_document(page):
    page.fill("#search", "voskuyl")
    page.click("#list tbody a")
    assert page.locator("#timeline title").all_text_contents() == ["2025-03: 1", "2025-06: 1"]
    assert column(page, "positions", 2) == ["Director", "Chair appointed"]
    assert column(page, "positions", 3) == ["Harl & Pennifold Ltd", "Zentary Gold Limited"]
    assert column(page, "companions")[0] == "Zentary Gold Limited"
    assert column(page, "companions", 2)[0] == "2"

    page.click("#documents >> text=Supply Agreement")
    page.click("[data-type=OFFICER] > [data-type=ROLE] > [data-type=ORG] a")
    assert page.inner_text("h1") == "Harl & Pennifold Ltd"


def test_a_document_shows_its_own_text_with_completed_names_and_doubt(page):
    page.click("nav >> text=Documents")
    page.click("text=Board Changes")
    page.wait_for_load_state()
    assert page.text_content(".ampersand") == analyses()[0].document.text
    labels = page.eval_on_selector_all(
        "mark", "marks => marks.map(mark => getComputedStyle(mark, '::after').content)"
    )
    assert labels[-2:] == ['"PER = Colm Eskerdale"', '"PER 0.55"']


def test_failures_have_their_causes(page):
    page.click("nav >> text=Failures")
    assert (column(page, "list"), column(page, "list", 2)) == (["/in/locked.pdf"], ["encrypted"])
    assert column(page, "unread") == ["Board Changes"]


def test_markup_in_a_document_stays_text_on_every_page(page, site):
    showing = []
    for path in site.rglob("*.html"):
        page.goto(path.as_uri())
        if page.locator("#search").count():
            page.fill("#search", "onerror")
        assert page.locator("img").count() == 0
        assert page.title().endswith("Ampersand")
        if SCRIPT in page.inner_text("main"):
            showing.append(path.relative_to(site).parts[0])
    assert sorted(showing) == [
        "documents",
        "documents.html",
        "failures.html",
        "index.html",
        "names",
    ]

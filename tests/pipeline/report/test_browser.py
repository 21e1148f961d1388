"""The report as Chromium shows it, opened from files, on a desktop and on a phone."""

import csv
import re
import shutil
from dataclasses import replace

import pytest

from pipeline import markup
from pipeline.report import lists, main
from tests.pipeline.outputs import SCRIPT, analyses, write_output
from tests.transforms.marked import resolved, stated
from tests.transforms.parties.linked import by
from transforms.names.keys import name_key
from transforms.records.facts import Position, Relation

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync"""
FILLER = "Nothing of note was found in this hole.\n\n" * 200
DEEP = "[PER Ida Quill] has resigned as [ROLE Director]."
ANNEXURE = "\n\n".join(f"[ORG Brell No {number} Pty Ltd]" for number in range(30))
REPORT = f"""20 August 2025

Annual Review

{by("Zentary Gold Limited", ticker="ZGX")}[ORG Zentary] thanks [ORG Zgx Partners LLC].
[ORG Zentary] was called [ORG Drossel Nickel Limited].
[ORG Morvath Advisory Limited] is acting as financial adviser to [ORG Zentary].
[ORG Zentary] owns the [ASSET Mulga Flat Project], and [ORG Zentary Operations Pty Ltd] too.

{FILLER}{DEEP}

{FILLER}{ANNEXURE}"""
NOTICES = [
    "Appendix 3Y\nName of entity\t[ORG Zentary Gold Limited]\nName of Director\t[PER Ida Quill]\n"
    f"Date of last notice\t1 May 2024\nDate of change\t{day} April 2025\n"
    f"Number {way}\t{quantity}\nValue/Consideration\tNil\nNature of change\tOn-market trade"
    for day, way, quantity in [(3, "acquired", 900), (4, "disposed", "12,000"), (5, "acquired", 80)]
] + [
    "Form 603\nTo Company Name/Scheme\t[ORG Zentary Gold Limited]\nName\t[ORG Vorley Pty Ltd]\n"
    "The holder became a substantial holder on\t2 May 2025\n"
    "2. Details of voting power\nOrdinary\t650,000\t650,000\t6.5%"
]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


def review(uri):
    """A long document, whose facts are given here and owe nothing to the model."""
    analysis = resolved(REPORT, uri=uri, page_offsets=(0, 2000, 12_000))
    text, issuer = analysis.document.text, "Zentary Gold Limited"

    def line_of(name):
        return re.search(f".*{name}.*", text).span()

    def relation(kind, subject, object):
        ends, span = (subject, object), line_of(object if subject == issuer else subject)
        return Relation(kind, *ends, *map(name_key, ends), None, None, None, None, 0.95, *span)

    relations = [
        relation("renamed", "Drossel Nickel Limited", issuer),
        relation("advises", "Morvath Advisory Limited", issuer),
        relation("operates", issuer, "Mulga Flat Project"),
        relation("subsidiary", "Zentary Operations Pty Ltd", issuer),
    ]
    [id] = [id for id, entity in enumerate(analysis.entities) if entity.type == "PER"]
    post = id, "Ida Quill", "Director", issuer, True, "resigned", "leaves", "director", None, 0.9
    leaves = Position(*post, *line_of("Ida Quill"), "ida quill", name_key(issuer))
    return replace(analysis, positions=(leaves,), relations=tuple(relations))


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "review #1.pdf").touch()
    more = [review(f"{folder}/review #1.pdf")]
    more += [stated(text, uri=f"/in/{'x' * 90}{at}.txt") for at, text in enumerate(NOTICES)]
    return write_output(folder / "out", [*analyses(), *more])


@pytest.fixture(scope="module")
def site(output):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lists, "PAGE_ROWS", 20)
        assert main([str(output), "--site", str(output.parent / "a site #1")]) == 0
    return output.parent / "a site #1"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE.split())


@pytest.fixture(params=[1280, 390])
def page(request, browser, site):
    viewport = {"width": request.param, "height": 800}
    page, faults = browser.new_page(offline=True, viewport=viewport, has_touch=True), []
    page.set_default_timeout(10_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda own: own.url.startswith(("file:", "blob:")) or faults.append(own.url))
    page.goto((site / "index.html").as_uri())
    yield page
    page.close()
    assert not faults


def texts(page, selector):
    page.wait_for_load_state()
    return page.locator(selector).all_text_contents()


def column(page, heading, table="#list"):
    return texts(page, f"{table} td[data-heading='{heading}']")


def follow(page, selector):
    with page.expect_navigation():
        page.click(selector)


def open_party(page, typed):
    page.fill("header input", typed)
    with page.expect_navigation():
        page.press("header input", "Enter")
    follow(page, "#list a")


def marked_sentence(page):
    """It must be in view, and not under the bar of details."""
    sentence = "".join(texts(page, "article .stated"))
    assert 0 <= page.locator("article .stated").first.bounding_box()["y"] < 600
    return sentence


def tab_to(page, words):
    for _ in range(80):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent").startswith(words):
            return
    raise AssertionError(f"The keyboard does not reach {words!r}")


def test_it_opens_on_what_happened(page):
    assert page.inner_text("h1") == "What happened"
    assert column(page, "Person", "#changes")[:2] == ["Ida Quill", "Nerida Voskuyl"]
    assert column(page, "Quantity", "#trades") == ["80", "12,000", "900"]
    assert column(page, "% after", "#holdings") == ["6.5"]
    assert column(page, "Amount", "#deals") == ["4,500,000"]


def test_a_list_is_filtered_sorted_and_downloaded_and_outlasts_a_reload(page):
    follow(page, "nav >> text=Trades")
    page.click("th >> text=Quantity")
    assert column(page, "Quantity") == ["80", "900", "12,000"]
    page.click("th >> text=Quantity")
    page.select_option("[name=direction]", "acquired")
    page.fill("#search", "quill")
    page.reload()
    assert (column(page, "Quantity"), page.input_value("#search")) == (["900", "80"], "quill")
    page.fill("[name=to]", "2025-04-04")
    with page.expect_download() as download:
        page.click("#download")
    [row] = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row["Quantity"], row["Sentence"]) == ("900", "Number acquired 900")


def test_a_download_holds_no_formula(page):
    follow(page, "nav >> text=Deals")
    assert page.evaluate("""['=1+"1"', ' @A1', -2].map(csvCell)""") == [
        '"\'=1+""1"""',
        '"\' @A1"',
        -2,
    ]


def test_every_row_of_a_long_list_is_reached_by_its_pages(page):
    follow(page, "nav >> text=Companies and people")
    names = column(page, "Name")
    while page.is_enabled("#next"):
        page.click("#next")
        names += column(page, "Name")
    page.reload()
    assert page.inner_text("#status") == f"Showing 41 to {len(names)} of {len(names)}."
    assert len(set(names)) == len(names)


def test_search_takes_codes_spellings_former_names_and_dates(page):
    follow(page, "nav >> text=Companies and people")
    for typed, names in [
        ("harl and PENNIFOLD limited", ["Harl & Pennifold Ltd"]),
        ("zgx", ["Zentary Gold Limited", "Zgx Partners LLC"]),
        ("ASX: ZGX", ["Zentary Gold Limited"]),
        ("zgx.ax", ["Zentary Gold Limited"]),
        ("drossel nickel", ["Zentary Gold Limited"]),
        ("qq", []),
    ]:
        page.fill("#search", typed)
        assert column(page, "Name") == names
    assert page.inner_text("#status") == "Nothing matches."
    follow(page, "nav >> text=Documents")
    for typed in [
        "9 June 2025",
        "june 9th, 2025",
        "09/06/2025",
        "6/9/25",
        "2025-06",
        "harl Jun 2025",
    ]:
        page.fill("#search", typed)
        assert column(page, "Title") == ["Supply Agreement"], typed


def test_a_fact_lands_on_its_marked_sentence_and_leads_to_its_page_of_the_original(page, output):
    follow(page, "#changes td.sentence a")
    assert marked_sentence(page) == "Ida Quill has resigned as Director."
    original = (output.parent / "review #1.pdf").as_uri()
    assert page.get_attribute("#details a", "href") == f"{original}#page=2"
    page.click("#statements >> text=advises")
    page.wait_for_selector("article .stated >> text=financial adviser")
    assert marked_sentence(page).startswith("Morvath Advisory Limited is acting")


def test_a_mention_lands_on_its_marked_sentence(page):
    open_party(page, "ida quill")
    follow(page, "#documents >> text=Annual Review")
    assert marked_sentence(page) == "Ida Quill has resigned as Director."


def test_a_company_has_one_page(page):
    open_party(page, "ASX:ZGX")
    sections = ("present", "past", "owners", "subsidiaries", "projects", "advisers")
    assert {id: texts(page, f"#{id} li b") for id in sections} == {
        "present": ["Nerida Voskuyl"],
        "past": ["Perrin Ashgrove", "Ida Quill"],
        "owners": ["Vorley Pty Ltd", "Colm Eskerdale", "Marta Eskerdale"],
        "subsidiaries": ["Zentary Operations Pty Ltd"],
        "projects": ["Mulga Flat Project"],
        "advisers": ["Morvath Advisory Limited"],
    }
    assert "Drossel Nickel Limited" in page.inner_text("#former")
    assert "Zentary" in page.inner_text("#aliases")
    assert {"Documents", "Month", "Mar 2025"} <= set(texts(page, "#timeline text"))
    companions = page.inner_text("#companions")
    assert "Nerida Voskuyl" in companions
    assert "Brell" not in companions


def test_a_document_shows_its_own_text_with_a_key_and_details_at_a_tap(page):
    follow(page, "nav >> text=Documents")
    follow(page, "#list >> text=Board Changes")
    assert page.text_content("article .ampersand") == analyses()[0].document.text
    assert texts(page, "#key mark")[:3] == ["organisation", "person", "position"]
    labels = page.eval_on_selector_all(
        "article mark", "marks => marks.map(mark => getComputedStyle(mark, '::after').content)"
    )
    assert labels[-2:] == ['"person: Colm Eskerdale"', '"person?"']
    page.tap("article mark >> text=Marta Eskerdale")
    assert "Marta Eskerdale (person), 55% sure" in page.inner_text("#details")
    assert "Pages that could not be read: 2. No text" in page.inner_text("main")
    assert "no longer at this path" in page.inner_text("aside")


def test_the_keyboard_goes_from_the_top_to_a_sorted_list_a_sentence_and_a_person(page):
    def enter(words):
        tab_to(page, words)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    enter("Changes")
    enter("Person")
    assert column(page, "Person") == ["Ida Quill", "Nerida Voskuyl", "Perrin Ashgrove"]
    enter("Ida Quill has resigned")
    page.wait_for_load_state()
    page.keyboard.press("Tab")
    assert "Ida Quill (person)" in page.inner_text("#details")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.inner_text("h1") == "Ida Quill"


def test_problems_have_a_reason_and_a_next_step(page):
    follow(page, "nav >> text=Problems")
    assert column(page, "Problem") == ["Needs a password", "Pages not read"]
    assert column(page, "Pages") == ["", "2"]
    assert all(column(page, "Reason"))
    assert "without the password" in column(page, "What to do")[0]


def test_every_page_fits_its_window_and_keeps_a_documents_markup_as_text(page, site):
    showing = set()
    for path in site.rglob("*.html"):
        if "<h1>Brell" in path.read_text():
            continue
        page.goto(path.as_uri())
        assert page.locator("img").count() == 0
        assert page.title().endswith("Ampersand")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.title()
        if SCRIPT in page.inner_text("main"):
            showing.add(path.relative_to(site).parts[0])
    assert showing >= {"documents", "documents.html", "failures.html", "names"}


def test_each_limit_and_an_unfinished_output_are_said(page, output, tmp_path, monkeypatch):
    unfinished = shutil.copytree(output, tmp_path / "out")
    (unfinished / "_SUCCESS").unlink()
    monkeypatch.setattr(lists, "MOST_ROWS", 2)
    monkeypatch.setattr(markup, "MOST_CHARACTERS", 1000)
    monkeypatch.setattr("pipeline.report.parties.MOST_LINES", 2)
    flags = [f"--site={tmp_path}/site", "--max_documents=1", "--max_names=1"]
    assert main([str(unfinished), *flags]) == 0

    page.goto((tmp_path / "site/changes.html").as_uri())
    notes = " ".join(texts(page, ".note"))
    for words in ("unfinished", "latest 1 of 8 documents", "Only 1 of", "first 2 of 3 are listed"):
        assert words in notes
    assert texts(page, "td.sentence a") == ["Ida Quill has resigned as Director."]
    follow(page, "td.sentence a")
    assert marked_sentence(page) == "Ida Quill has resigned as Director."
    assert "Showing the first 1,000 of" in page.inner_text("article")
    follow(page, ".lead a")
    assert "Showing the latest 2 of 7" in page.inner_text("#documents")
    assert "unfinished" in page.inner_text("main")

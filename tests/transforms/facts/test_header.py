import pytest

from gazetteers.registers import Register
from tests.transforms.marked import resolved

BODY = (
    "[ORG Zentary Gold Limited] ([ORG ASX]: ZGX) is pleased to announce that drilling began on "
    "2 June 2025."
)
HALT = """Market Announcement
7 May 2025

[ORG ASX Limited] ABN 00 111 222 333 | asx.com.au

[ORG Morvath Limited] ([ORG ASX]: MV8) – Trading Halt

Unless [ORG ASX] decides otherwise, [ORG ASX] will halt [ORG MV8] until 9 May 2025. \
[ORG ASX] Compliance"""
EDGAR = """UNITED STATES
[ORG SECURITIES AND EXCHANGE COMMISSION]
Washington, D.C. 20549
FORM 8-K
CURRENT REPORT
Date of Report (Date of earliest event reported): 03/04/2011

[ORG Drossel, Inc].
(Exact name of registrant as specified in its charter)"""
ITEMS = """
Title of each class\tTrading Symbol(s)\tName of each exchange on which registered
Common Stock, $0.01 par value\tDRO\tNew York Stock Exchange

Item 5.02 Departure of Directors or Certain Officers; Election of Directors.
A director resigned, and has no interest under
Item 404(a) of Regulation S-K.
Item 9.01 Exhibits.
The registrant has duly caused this report to be signed.
Date: March 8, 2011

Exhibit 10.1
Item 2.01 Salary"""


def test_a_trading_halt_is_about_the_company():
    facts = resolved(HALT).facts
    assert (facts.issuer, facts.ticker) == ("Morvath Limited", "MV8")
    assert (str(facts.date), facts.title) == ("2025-05-07", "Trading Halt")


def test_an_edgar_filing_is_known_by_its_cover_and_is_month_first():
    facts = resolved(EDGAR).facts
    assert facts.issuer == "Drossel, Inc"
    assert (str(facts.date), facts.title) == ("2011-03-04", "FORM 8-K CURRENT REPORT")


def test_an_8k_has_its_items_its_covers_ticker_and_the_date_of_its_signing():
    facts = resolved(EDGAR + ITEMS).facts
    assert (facts.ticker, str(facts.date), facts.kind) == ("DRO", "2011-03-08", "board_change")
    assert facts.metadata == {"items": "5.02, 9.01"}
    assert resolved(ITEMS).facts.metadata == {}


def test_an_issuer_without_a_stated_ticker_has_the_registers():
    register = Register((("ZENTARY GOLD LIMITED", "ZGX"), ("MORVATH LIMITED", "MV8")))
    text = "[ORG Zentary Gold Ltd] (the Company) advises that it has sold to [ORG Morvath Ltd]."
    facts = resolved(text, register).facts
    assert (facts.ticker, facts.issuer_key) == ("ZGX", "zentary gold ltd")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (HALT, "halt"),
        ("High Grade Drilling Results\n\nAssays from ten holes confirm gold.", "exploration"),
        ("Placement Raises $2 Million\n\nWe have commitments for new shares.", "capital"),
        ("?", None),
    ],
)
def test_kind(text, kind):
    assert resolved(text).facts.kind == kind


@pytest.mark.parametrize(
    ("marked", "issuer", "ticker"),
    [
        (BODY, "Zentary Gold Limited", "ZGX"),
        ("[ORG Zentary Ltd] (NASDAQ: ZNTY; ASX:ZGX) announced", "Zentary Ltd", "ZGX"),
        ("[ORG Zentary Ltd] (ASX: MAY) announced", "Zentary Ltd", "MAY"),
        ("[ORG Zentary Ltd] (NYSE: ZY) announced", "Zentary Ltd", "ZY"),
        (
            "ASX Code:\nZGX\n\n[ORG Zentary Ltd] (the Company) buys [ORG Morvath Ltd] (ASX: MV8)",
            "Zentary Ltd",
            "ZGX",
        ),
        (
            "[ORG Zentary Ltd] (the Company) is pleased to buy [ORG Morvath Ltd] (ASX: MV8)",
            "Zentary Ltd",
            None,
        ),
        (
            "Deal with [ORG Morvath Ltd] (ASX: MV8)\n\n"
            "[ORG Zentary Ltd] (ASX: ZGX) (“the Company”) advises",
            "Zentary Ltd",
            "ZGX",
        ),
        ("Name of entity\n\n[ORG ZENTARY LTD]\n\n1.3 ASX issuer code\nZGX\n", "ZENTARY LTD", "ZGX"),
        (
            "To: Company Name/Scheme [ORG Morvath Ltd]\nHolder: [ORG Harl Ltd] ACN 000 111 222",
            "Morvath Ltd",
            None,
        ),
        (
            "[ORG Harl Funds Ltd] as responsible entity of [ORG Harl Trust] (ASX: HRT) advises",
            "Harl Trust",
            "HRT",
        ),
        ("Zentary (ASX: ZGX) rose, though the tagger missed it", None, "ZGX"),
        ("[ORG Zentary Inc] (OTCQB: ZNTYF) (TSX Venture: ZY) announced", "Zentary Inc", "ZY"),
        ("[ORG Zentary Inc] (Nasdaq Global Select Market: ZNTY) announced", "Zentary Inc", "ZNTY"),
        ("[ORG Zentary AB] (STO: ZEN B) announced", "Zentary AB", "ZEN B"),
        ("[ORG Zentary Trust] (TSX: ZEN.UN) announced", "Zentary Trust", "ZEN.UN"),
        ("[ORG Zentary Ltd] advises.\nScrip Code: 500123", "Zentary Ltd", "500123"),
        ("[ORG Zentary Inc] announced. It trades under the symbol “ZY”.", "Zentary Inc", "ZY"),
        (
            "[ORG Zentary Ltd] advises: notes trade on ASX under the code ZGXPA.",
            "Zentary Ltd",
            None,
        ),
        (
            "Oslo, 3 May 2025 ([ORG GLOBE NEWSWIRE]) — [ORG Zentary ASA], a maker of pumps, today "
            "announced an order from [ORG Morvath].",
            "Zentary ASA",
            None,
        ),
        ("Neither [ORG Zentary Ltd] nor [ORG Morvath Ltd] (ASX: MV8) replied.", None, None),
        ("[ORG ASX] RELEASE\nASX: MAY 2025\nNothing names a company.", None, None),
    ],
)
def test_issuer_and_ticker(marked, issuer, ticker):
    facts = resolved(marked).facts
    assert (facts.issuer, facts.ticker) == (issuer, ticker)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("ASX Announcement\n3 April 2025\n\n" + BODY, "2025-04-03"),
        ("ASX RELEASE | 03/04/2025\n\n" + BODY, "2025-04-03"),
        ("Thursday, April 3rd, 2025\r\n\r\n" + BODY, "2025-04-03"),
        ("3 APRIL 2025\n\n" + BODY, "2025-04-03"),
        ("Perth, Australia, 3 April 2025: " + BODY, "2025-04-03"),
        ("PERTH (3 April 2025) – " + BODY, "2025-04-03"),
        ("Appointment of Director\n3 April 2025\n\n" + BODY, "2025-04-03"),
        (
            "Cash: $2m (31 Mar 2025)\n"
            "Quarterly report for the period ended\n30 June 2025\n\n31 July 2025",
            "2025-07-31",
        ),
        ("Issue date\n1/4/2025\nDate of this announcement\nThursday April 3, 2025", "2025-04-03"),
        (
            "Annual Report\n30 June 2025\n"
            + "x " * 30
            + "\fPerth; Dated this 3rd day of September 2025",
            "2025-09-03",
        ),
        ("Annual Report\n30 June 2025\n", None),
        (
            "Introduced 30/09/01\nDate of last notice\n\n3 April 2025\nDate of change 4 April 2025",
            None,
        ),
        ("ASX Release\n\n07-Aug-23\n\n" + BODY, "2023-08-07"),
        ("ASX Release\n\n2023/08/07\n\n" + BODY, "2023-08-07"),
        ("Oslo, 7 August 2023. " + BODY, "2023-08-07"),
        ("LONDON, ON - August 7, 2023 (WIRE) - " + BODY, "2023-08-07"),
        ("Drossel, Inc. (NYSE: DRO)\n08/07/2023\n\nSales rose.", "2023-08-07"),
        ("Zentary Ltd (ASX: ZGX)\n08/07/2023\n\nSales rose.", "2023-07-08"),
        ("08/07/2023\n\nSales rose in the month to 07/31/2023.", "2023-08-07"),
        ("Appendix 3Y\nAmended 01/01/2011\n\n01/01/2011\tAppendix 3Y Page 1\n", None),
        ("Sign here: Secretary\nDate:\n04/03/2013 Appendix 3B Page 1\n", None),
        (
            "A survey was flown (ASX\nannouncement 27 May 2024). It ended.\n\n3 April 2025",
            "2025-04-03",
        ),
        ("Webinar\n\nDate: 9 April 2025\nTime: 11am\n", None),
        ("6. Date on which the threshold was crossed:\n\n29/May/2025\n", None),
        ("31 February 2025\n\n" + BODY, None),
        (BODY, None),
    ],
)
def test_date(text, date):
    found = resolved(text).facts.date
    assert (found and found.isoformat()) == date


def test_slides_are_dated_by_their_footer():
    text = "Half year results" + " " * 40 + "\fRevenue rose\nResults 18 February 2025"
    footer = (text.index("Results 18"), len(text))
    assert str(resolved(text, running_spans=(footer,)).facts.date) == "2025-02-18"


@pytest.mark.parametrize(
    ("top", "title"),
    [
        (
            "ASX Announcement\n3 April 2025\nDrilling Begins at Mulga Flat\n",
            "Drilling Begins at Mulga Flat",
        ),
        ("Drilling Begins\n\n3 April 2025\n\nHighlights\n• Ten holes\n", "Drilling Begins"),
        (
            "Gold for all\nLevel 2, 8 Ord St\nwww.zentary.example\n\n"
            "New Rig Arrives at\nMulga Flat\n\n",
            "New Rig Arrives at Mulga Flat",
        ),
        (
            "3 April 2025\n[PER Colm Eskerdale]\n[ROLE Managing Director]\n\nBoard Changes\n\n",
            "Board Changes",
        ),
        ("Dear Sir\n\nRe: Price query\n\n", "Price query"),
        (
            "Rule 3.19A.3\nAppendix 3Z\nFinal Director’s Interest Notice\n",
            "Appendix 3Z Final Director’s Interest Notice",
        ),
        ("ASX Announcement\n3 April 2025\n\n", None),
        (
            "THE INFORMATION IN THIS ANNOUNCEMENT IS DEEMED BY THE COMPANY TO BE\n"
            "INSIDE INFORMATION FOR THE PURPOSES OF THE MARKET ABUSE REGULATION, AND\n"
            "IS NOW PUBLIC\n\nFirst Day of Dealings\n\n",
            "First Day of Dealings",
        ),
        ("Important Notice\n\n", None),
    ],
)
def test_title(top, title):
    assert resolved(top + BODY).facts.title == title

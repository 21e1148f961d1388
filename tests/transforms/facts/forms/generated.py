"""Invented notices, each as rows of a label and a value, and several ways to lay those out."""

import datetime
import io
import textwrap
from itertools import zip_longest

import pypdfium2
from reportlab.lib import colors
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

from tests.transforms.extract.make_samples import CELL, say

PEOPLE = ["Nerida Voskuyl", "Colm Eskerdale", "Ida Quill", "Perrin Ashgrove", "Ilse Marrow"]
COMPANIES = ["Zentary Gold Limited", "Harl & Pennifold Ltd", "Morvath Energy NL", "Corvane Limited"]
HOLDERS = ["Vorley Capital Pty Ltd", "Drossel Asset Management Limited", "Tarn Partners LLC"]
SHARES = ["fully paid ordinary shares", "Ordinary Shares", "ORD", "stapled securities"]
RIGHTS = ["unlisted options exercisable at $0.25, expiring 30 June 2028", "Performance Rights"]
DAYS = ["{0.day} {0:%B %Y}", "{0:%d/%m/%Y}", "{0:%d-%b-%Y}", "{0:%B} {0.day}, {0.year}"]
NATURES = {
    ("acquired", "on_market"): ["On-market trade", "Purchase on market"],
    ("acquired", "issue"): ["Issued under the dividend reinvestment plan", "Share placement"],
    ("disposed", "on_market"): ["On market sale to meet a tax bill"],
    ("disposed", "off_market"): ["Off-market transfer"],
}
CONSIDERATION = (
    "Value/Consideration\n"
    "Note: If consideration is non-cash, provide details and estimated valuation"
)
NATURE = (
    "Nature of change\nExample: on-market trade, off-market trade, exercise of options, issue of "
    "securities under dividend reinvestment plan, participation in buy-back"
)
INDIRECT = (
    "Nature of indirect interest\n(including registered holder)\n"
    "Note: Provide details of the circumstances giving rise to the relevant interest."
)


def some_day(random):
    day = datetime.date(2025, 1, 1) + datetime.timedelta(random.randrange(600))
    return day, random.choice(DAYS).format(day)


def change_notice(random):
    """A 3Y's rows, and each change's (director, company, day, direction, quantity, nature)."""
    person, company = random.choice(PEOPLE), random.choice(COMPANIES)
    day, written = some_day(random)
    shares, rights = random.choice(SHARES), random.choice(RIGHTS)
    held, options = random.randrange(10**6, 10**7), random.randrange(10**4, 10**6)
    number = random.choice([random.randrange(11, 999), random.randrange(1000, 9 * 10**5)])
    spell = random.choice(["{:,}".format, "{:,}".format, str])
    nil = random.choice(["Nil", "N/A", "-", "0"])
    marks = random.choice([("(a)", "(b)"), ("1.", "2.")])

    def listed(*parts):
        return "\n".join(f"{mark} {part}" for mark, part in zip(marks, parts, strict=False))

    before, moved = listed(f"{spell(held)} {shares}", f"{spell(options)} {rights}"), {}
    story = random.choice(["trade", "trade", "parts", "exercise", "lapse"])
    if story == "exercise":
        moved = {"acquired": f"{spell(options)} {shares}", "disposed": f"{spell(options)} {rights}"}
        changes = [("acquired", options, "exercise"), ("disposed", options, "exercise")]
        after, nature = f"{spell(held + options)} {shares}", "Exercise of vested awards"
    elif story == "lapse":
        moved = {"disposed": f"({spell(options)}) {rights}"}
        changes = [("disposed", options, "lapse")]
        after, nature = f"{spell(held)} {shares}", "They lapsed unexercised"
    else:
        (direction, kind), wordings = random.choice(list(NATURES.items()))
        numbers = [number, number + 250] if story == "parts" else [number]
        changes, nature = [(direction, own, kind) for own in numbers], random.choice(wordings)
        moved[direction] = random.choice([spell(number), f"{spell(number)} {shares}"])
        if story == "parts":
            parts = listed(*(f"{spell(own)} {shares}" for own in numbers))
            moved[direction] = f"{parts}\nTotal: {spell(sum(numbers))}"
        left = held + sum(numbers) * (1 if direction == "acquired" else -1)
        after = listed(f"{spell(left)} {shares}", f"{spell(options)} {rights}")
    rows = [
        ("Appendix 3Y\nChange of Director’s Interest Notice", None),
        ("Name of entity", company),
        ("ABN", "00 111 222 333"),
        ("Name of Director", random.choice(["", "Ms "]) + person),
        ("Date of last notice", "2 February 2024"),
        ("Part 1 - Change of director’s relevant interests in securities", None),
        ("Direct or indirect interest", "Indirect"),
        (INDIRECT, "Vorley Nominees Pty Ltd <Vorley Family A/C>"),
        ("Date of change", written),
        ("No. of securities held prior to change", before),
        ("Class", shares),
        ("Number acquired", moved.get("acquired", nil)),
        ("Number disposed", moved.get("disposed", nil)),
        (CONSIDERATION, "$1.25 per share"),
        ("No. of securities held after change", after),
        (NATURE, nature),
        ("Part 2 – Change of director’s interests in contracts", None),
        ("Detail of contract", "N/A"),
        ("Interest acquired", "N/A"),
    ]
    return rows, [(person, company, day, *change) for change in changes]


def holders_notice(random):
    """A 603's, 604's or 605's rows, and its (form, holder, company, day, and the four figures)."""
    form, (day, written) = random.choice(["603", "604", "605"]), some_day(random)
    holder, company = random.choice(HOLDERS), random.choice(COMPANIES)
    votes = [random.randrange(5 * 10**6, 2 * 10**7) for _ in range(2)]
    figures = [figure for own in votes for figure in (own, round(own / 10**6, 2))]
    cells = [f"{own:,}" if isinstance(own, int) else f"{own:.2f}%" for own in figures]
    title, happened, heading, table, figures = {
        "603": (
            "Notice of initial substantial holder",
            "The holder became a substantial holder on",
            "2. Details of voting power",
            ["Ordinary", cells[2], *cells[2:]],
            [None, None, *figures[2:]],
        ),
        "604": (
            "Notice of change of interests of substantial holder",
            "There was a change in the interests of the substantial holder on",
            "2. Previous and present voting power",
            ["Ordinary", *cells],
            figures,
        ),
        "605": (
            "Notice of ceasing to be a substantial holder",
            "The holder ceased to be a substantial holder on",
            "",
            [""],
            [None] * 4,
        ),
    }[form]
    rows = [
        (f"Form {form}\nCorporations Act 2001\nSection 671B\n{title}", None),
        ("To Company Name/Scheme", company),
        ("ACN/ARSN", "000 111 222"),
        ("1. Details of substantial holder (1)", None),
        ("Name", holder + random.choice(["", " and its related bodies corporate", " (VCP)"])),
        ("ACN/ARSN (if applicable)", "000 333 444"),
        (happened, written),
        *([("The previous notice was dated", "02/02/2024")] if form != "603" else []),
        (f"{heading}\n{'    '.join(table)}", None),
        ("3. Changes in relevant interests", None),
        ("Signature", "Owen Strake, Company Secretary"),
    ]
    return rows, [(form, holder, company, day, *figures)]


def wrapped(text, width):
    return [line for part in text.split("\n") for line in textwrap.wrap(part, width)]


def stacked(rows):
    return "\n".join(line for row in rows for cell in row if cell for line in wrapped(cell, 45))


def in_capitals_from_windows(rows):
    return "\r\n\r\n".join(cell.upper() for row in rows for cell in row if cell)


def side_by_side(rows):
    """A line at a time across both columns, so that values stand among a label's lines."""
    return "\n".join(
        f"{left:34} {right}".rstrip()
        for label, value in rows
        for left, right in zip_longest(
            wrapped(label, 32 if value else 90), wrapped(value or "", 40), fillvalue=""
        )
    )


def table_pdf(rows, style):
    story = [
        say(label)
        if value is None
        else Table([[say(label, CELL), say(value, CELL)]], [210, 230], style=style)
        for label, value in rows
    ]
    SimpleDocTemplate(file := io.BytesIO()).build(story)
    return file.getvalue()


def ruled_pdf(rows):
    every = (0, 0), (-1, -1)
    return table_pdf(rows, [("GRID", *every, 0.5, colors.black), ("VALIGN", *every, "MIDDLE")])


def unruled_pdf(rows):
    return table_pdf(rows, [("VALIGN", (0, 0), (-1, -1), "TOP")])


def typed_pdf(rows):
    canvas, top = Canvas(file := io.BytesIO()), 810
    canvas.setFont("Helvetica", 8)
    for number, (label, value) in enumerate(rows):
        lines = wrapped(label, 50 if value else 120)
        height = 11 * max(len(lines), len(wrapped(value or "", 60))) + 10
        for place, line in enumerate(lines):
            canvas.drawString(50, top - 10 - 11 * place, line)
        if value:
            box = {"x": 270, "y": top - height + 3, "width": 290, "height": height - 3}
            options = {"fontSize": 8, "fieldFlags": "multiline", "maxlen": 500, "borderWidth": 0}
            canvas.acroForm.textfield(value, name=f"field{number}", **box, **options)
        top -= height
    canvas.save()
    return file.getvalue()


def scanned_pdf(rows):
    canvas = Canvas(file := io.BytesIO())
    for page in pypdfium2.PdfDocument(unruled_pdf(rows)):
        picture = page.render(scale=3, grayscale=True).to_pil()
        canvas.drawImage(ImageReader(picture), 0, 0, *page.get_size())
        canvas.showPage()
    canvas.save()
    return file.getvalue()

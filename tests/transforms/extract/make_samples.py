"""Write the PDFs in samples/: `python -m tests.transforms.extract.make_samples samples`.

Every company, person, project and figure in them is invented.
"""

import sys
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

NAVY = colors.HexColor("#1d3557")
BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=10.5, leading=14, spaceAfter=11)
CELL = ParagraphStyle("cell", BODY, fontSize=9.5, leading=12, spaceAfter=0)
LABEL = ParagraphStyle("label", CELL, fontName="Helvetica-Bold")
HEADING = ParagraphStyle("heading", BODY, fontName="Helvetica-Bold", textColor=NAVY, spaceBefore=6)
TITLE = ParagraphStyle("title", HEADING, fontSize=16, leading=20, spaceAfter=14)
WIDTH = A4[0] - 2 * 72 - 12


def say(text, style=BODY):
    return Paragraph(escape(text).replace("\n", "<br/>"), style)


class SideBySide(Flowable):
    """Blocks drawn a line at a time across the page, as a word processor draws tabbed columns."""

    def __init__(self, *blocks):
        super().__init__()
        self.blocks = blocks
        self.width, self.height = WIDTH, 14 * len(blocks[0]) + 12

    def draw(self):
        self.canv.setFillColor(colors.black)
        for row, line in enumerate(zip(*self.blocks, strict=True)):
            self.canv.setFont("Helvetica" if row else "Helvetica-Bold", 10.5)
            for column, text in enumerate(line):
                self.canv.drawString(240 * column, self.height - 14 * (row + 1), text)


def ruled(rows, widths, *, heading_row=False):
    def cell(row, column, text):
        is_label = row == 0 if heading_row else column == 0
        return say(text, LABEL if is_label else CELL)

    cells = [
        [cell(row, column, text) for column, text in enumerate(line)]
        for row, line in enumerate(rows)
    ]
    style = [("GRID", (0, 0), (-1, -1), 0.5, colors.black), ("VALIGN", (0, 0), (-1, -1), "TOP")]
    return Table(cells, [WIDTH * share for share in widths], style=style, spaceAfter=14)


def write(path, story, *, company=None, address="", footer=""):
    def decorate(canvas, document):
        if company:
            canvas.setFillColor(NAVY)
            canvas.setFont("Helvetica-Bold", 19)
            canvas.drawString(78, 782, company)
            canvas.setStrokeColor(NAVY)
            canvas.line(78, 770, 517, 770)
        canvas.setFillColor(colors.dimgrey)
        canvas.setFont("Helvetica", 8)
        canvas.drawString(78, 42, address or footer)
        canvas.drawRightString(517, 42, f"Page {document.page}")
        canvas.saveState()
        canvas.setFillColor(colors.lightgrey)
        canvas.setFont("Helvetica", 30)
        canvas.rotate(90)
        canvas.drawString(275, -36, "For personal use only")
        canvas.restoreState()

    margins = {"leftMargin": 72, "rightMargin": 72, "topMargin": 88, "bottomMargin": 64}
    document = SimpleDocTemplate(
        str(path), pagesize=A4, invariant=True, title="", author="", **margins
    )
    document.build(story, onFirstPage=decorate, onLaterPages=decorate)


QUILLBROOK = {
    "company": "Quillbrook Minerals Limited",
    "address": "ABN 00 512 774 903  |  Level 3, 48 Ord Street, West Perth WA 6005",
}
YARROWEE = {
    "company": "Yarrowee Copper and Gold Limited",
    "address": "ABN 00 640 218 557  |  Level 9, 120 Edward Street, Brisbane QLD 4000",
}


def board_change(path):
    story = [
        say("ASX Announcement\n4 March 2025"),
        say("Board and Management Changes", TITLE),
        say(
            "Quillbrook Minerals Limited (ASX: QBK) (“Quillbrook” or “the Company”) is pleased to "
            "announce the appointment of Ms Imogen Thackeray as Managing Director, effective 1 "
            "April 2025."
        ),
        say(
            "Ms Thackeray is a mining engineer with 22 years of experience in Australia and "
            "Canada. She was most recently Chief Operating Officer of Marlowe & Finch Resources "
            "Pty Ltd, where she took the Sandpiper Nickel Project from discovery to production. "
            "She has also held senior roles with Corvane Energy Ltd and Ostrander Metals Inc."
        ),
        say(
            "Mr Declan Pryor has resigned as Non-Executive Director, with effect from today, to "
            "attend to his other business interests. The Board thanks him for six years of "
            "service."
        ),
        say(
            "Quillbrook Chairman Alistair Renwick said: “Imogen has built mines in the Pilbara "
            "and knows what it takes to finance them. We are fortunate to have her as we advance "
            "the Emu Ridge Gold Project.”"
        ),
        say(
            "The material terms of her employment are disclosed in accordance with ASX Listing "
            "Rule 3.16.4. Her performance rights are subject to shareholder approval under the "
            "Corporations Act 2001 (Cth)."
        ),
        say("This announcement was authorised for release by the Board."),
        Spacer(1, 22),
        SideBySide(
            ("Alistair Renwick", "Chairman", "+61 8 5550 0142"),
            ("Priya Raghavan", "Company Secretary", "+61 8 5550 0177"),
        ),
    ]
    write(path, story, **QUILLBROOK)


def directors_interest(path):
    story = [
        say("Appendix 3Y\nChange of Director’s Interest Notice", TITLE),
        ruled(
            [("Name of entity", "Quillbrook Minerals Limited"), ("ABN", "00 512 774 903")],
            (0.42, 0.58),
        ),
        say(
            "We give ASX the following information under Listing Rule 3.19A.2, as agent for the "
            "director."
        ),
        ruled(
            [("Name of Director", "Alistair Renwick"), ("Date of last notice", "18 November 2024")],
            (0.42, 0.58),
        ),
        say("Part 1 - Change of director’s relevant interests in securities", HEADING),
        ruled(
            [
                ("Direct or indirect interest", "Indirect"),
                (
                    "Nature of indirect interest\n(including registered holder)",
                    "Held by Renwick Pastoral and Grazing Company Pty Ltd as trustee for the "
                    "Renwick Family Trust, and by Alistair and Fiona Renwick",
                ),
                ("Date of change", "12 March 2025"),
                ("No. of securities held prior to change", "4,250,000 fully paid ordinary shares"),
                ("Class", "Fully paid ordinary shares"),
                ("Number acquired", "300,000"),
                ("Number disposed", "Nil"),
                ("Value/Consideration", "$55,500"),
                ("No. of securities held after change", "4,550,000 fully paid ordinary shares"),
                ("Nature of change", "On-market purchase"),
            ],
            (0.42, 0.58),
        ),
        say("Date of this notice: 14 March 2025"),
    ]
    write(path, story, footer="Appendix 3Y")


def holder_list(path):
    holders = [
        ("Wexcombe Custody Nominees (Australia) Limited", 31_480_000),
        ("Marlowe & Finch Resources Pty Ltd", 18_900_000),
        ("Harbourline Nominees Pty Limited", 12_215_400),
        ("Renwick Pastoral and Grazing Company Pty Ltd <Renwick Family A/C>", 4_100_000),
        ("Mr Gregor Lindqvist & Mrs Helen Lindqvist", 3_650_000),
        ("Corvane Energy Ltd", 2_980_000),
        ("Ms Mei Ling Tan", 2_400_000),
        ("Peter and Susan Kowalczyk", 1_875_000),
        ("Brindle Creek Superannuation Fund", 1_320_000),
        ("Mr Declan Pryor", 1_050_000),
    ]
    rows = [
        (str(rank), name, f"{held:,}", f"{held / 1.6e6:.2f}")
        for rank, (name, held) in enumerate(holders, 1)
    ]
    story = [
        say("ASX Announcement\n2 April 2025"),
        say("Top 10 Holders", TITLE),
        say(
            "Quillbrook Minerals Limited (ASX: QBK) lists its largest holders of ordinary shares "
            "at 31 March 2025."
        ),
        ruled([("Rank", "Holder", "Shares", "%"), *rows], (0.1, 0.58, 0.2, 0.12), heading_row=True),
        say("Priya Raghavan\nCompany Secretary"),
    ]
    write(path, story, **QUILLBROOK)


def exploration(path):
    story = [
        say("ASX Announcement\n19 May 2025"),
        say("High-Grade Copper Extends Mulga Bore", TITLE),
        say(
            "Yarrowee Copper and Gold Limited (ASX: YCG) (“Yarrowee”) reports assays from twelve "
            "holes at its Mulga Bore Copper Project, 140 km south of Mount Isa in Queensland."
        ),
        say(
            "Drilling at the Ironbark North and South prospects met copper in ten holes. The "
            "Company also holds ground in the Georgina and Drummond Basins, and in New South "
            "Wales and Victoria."
        ),
        ruled(
            [
                ("Hole", "Prospect", "From (m)", "Width (m)", "Cu (%)"),
                ("MBRC031", "Ironbark North", "84", "18", "2.4"),
                ("MBRC034", "Ironbark North", "112", "9", "3.1"),
                ("MBRC039", "Ironbark South", "61", "26", "1.2"),
            ],
            (0.2, 0.29, 0.17, 0.17, 0.17),
            heading_row=True,
        ),
        say(
            "Yarrowee Managing Director Tobias Wren said: “These are the best intersections yet. "
            "We thank the pastoralists, Owen and Ruth Calloway, for their help through a long wet "
            "season.”"
        ),
        say("Joint venture", HEADING),
        say(
            "The project is a joint venture between Yarrowee and Marlowe & Finch Resources Pty "
            "Ltd. Corvane Energy Ltd and Ostrander Metals Inc each hold a royalty. The next "
            "programme will be funded by a placement led by Hartigan & Lowe Securities Limited."
        ),
        PageBreak(),
        say("Competent Person’s statement", HEADING),
        say(
            "The exploration results in this announcement were compiled by Dr Sunita Varma, "
            "Exploration Manager of Yarrowee Copper and Gold Limited. Dr Varma is a member of the "
            "Australasian Institute of Mining and Metallurgy, and has the experience that the "
            "JORC Code asks of a Competent Person."
        ),
        say("For further information, please contact:"),
        SideBySide(
            ("Tobias Wren", "Managing Director", "+61 7 5550 0119"),
            ("Hannah Delacroix", "Chief Financial Officer", "+61 7 5550 0126"),
        ),
    ]
    write(path, story, **YARROWEE)


def substantial_holder(path):
    story = [
        say("Form 603\nNotice of initial substantial holder", TITLE),
        say("Corporations Act 2001, Section 671B"),
        ruled(
            [
                ("To: Company Name/Scheme", "Yarrowee Copper and Gold Limited"),
                ("ACN/ARSN", "640 218 557"),
            ],
            (0.36, 0.64),
        ),
        say("1. Details of substantial holder", HEADING),
        ruled(
            [("Name", "Marlowe & Finch Resources Pty Ltd"), ("ACN/ARSN", "000 931 486")],
            (0.36, 0.64),
        ),
        say("The holder became a substantial holder on 26 May 2025."),
        say("2. Details of voting power", HEADING),
        ruled(
            [
                ("Class of securities", "Number of securities", "Person’s votes", "Voting power"),
                ("Ordinary", "10,550,000", "10,550,000", "6.59%"),
            ],
            (0.25, 0.28, 0.25, 0.22),
            heading_row=True,
        ),
        say("3. Details of present registered holders", HEADING),
        ruled(
            [
                (
                    "Holder of relevant interest",
                    "Registered holder of securities",
                    "Class and number of securities",
                ),
                (
                    "Marlowe & Finch Resources Pty Ltd",
                    "Harbourline Nominees Pty Limited",
                    "9,400,000 ordinary",
                ),
                (
                    "Edwina Marlowe",
                    "Wexcombe Custody Nominees (Australia) Limited",
                    "1,150,000 ordinary",
                ),
            ],
            (0.34, 0.36, 0.3),
            heading_row=True,
        ),
        ruled(
            [("Print name", "Edwina Marlowe"), ("Capacity", "Director"), ("Date", "28 May 2025")],
            (0.36, 0.64),
        ),
    ]
    write(path, story, footer="Form 603")


def acquisition(path):
    story = [
        say("ASX Announcement\n16 June 2025"),
        say("Quillbrook to Acquire Tarrant Gold", TITLE),
        say(
            "Quillbrook Minerals Limited (ASX: QBK) (“Quillbrook” or “the Company”) has agreed to "
            "acquire Tarrant Gold Pty Ltd for A$12.5 million. Tarrant Gold Pty Ltd is a wholly "
            "owned subsidiary of Corvane Energy Ltd (formerly Corvane Petroleum Ltd), and owns "
            "100% of the Wattle Dam Gold Project."
        ),
        say(
            "The ore will be treated at Emu Ridge by the Company’s wholly owned subsidiary, "
            "Quillbrook Operations Pty Ltd."
        ),
        say(
            "Hartigan & Lowe Securities Limited is acting as financial adviser to Quillbrook. "
            "Completion is expected in August."
        ),
        say(
            "Managing Director Imogen Thackeray said: “Wattle Dam adds four years to the life of "
            "our mill.”"
        ),
    ]
    write(path, story, **QUILLBROOK)


def new_chair(path):
    story = [
        say("ASX Announcement\n23 June 2025"),
        say("Change of Chair", TITLE),
        say(
            "Yarrowee Copper and Gold Limited (ASX: YCG) (“Yarrowee” or “the Company”) advises "
            "that Mr Declan James Pryor has been appointed Non-Executive Chair, effective 1 July "
            "2025. Mr Pryor was previously a director of Quillbrook Minerals Limited."
        ),
        say(
            "Ms Odette Farrowby will retire as Chair on 30 June 2025. The Board thanks her for "
            "leading the Company since its listing."
        ),
        say("Tobias Wren\nManaging Director"),
    ]
    write(path, story, **YARROWEE)


SAMPLES = {
    "board-change.pdf": board_change,
    "appendix-3y.pdf": directors_interest,
    "top-holders.pdf": holder_list,
    "exploration-results.pdf": exploration,
    "substantial-holder.pdf": substantial_holder,
    "acquisition.pdf": acquisition,
    "new-chair.pdf": new_chair,
}

if __name__ == "__main__":
    for name, make in SAMPLES.items():
        make(Path(sys.argv[1], name))

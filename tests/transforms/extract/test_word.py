import docx
import pytest

from tests.transforms.extract.made import archive, run, saved, word

BOX = f"<w:txbxContent><w:p>{run('In a box')}</w:p></w:txbxContent>"
BOXED = f"<mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"


def text_of(extractor, data):
    [document] = extractor.read("/in/a.docx", data)
    assert document.failure is None
    return document.text


def test_tables_headers_and_footers_are_read_in_their_places(extractor):
    made = docx.Document()
    made.sections[0].header.paragraphs[0].text = "Pellmont Cobalt Ltd"
    made.sections[0].footer.paragraphs[0].text = "Level 2, Hobart"
    made.add_heading("Board change")
    table = made.add_table(3, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "The board today"
    for row, cells in enumerate([("Una Pellow", "Chair"), ("Orrowan Gas", "Brandt Oil")], 1):
        table.cell(row, 0).text, table.cell(row, 1).text = cells
    made.add_paragraph("Ivo Brandt")
    made.add_paragraph("Company Secretary")
    made.add_paragraph("R&D <b> is text")
    [document] = extractor.read("/in/a.DOCX", saved(made))
    assert document.text.split("\n\n") == [
        "Pellmont Cobalt Ltd",
        "Board change",
        "The board today",
        "Una Pellow\tChair",
        "Orrowan Gas",
        "Brandt Oil",
        "Ivo Brandt\nCompany Secretary",
        "R&D <b> is text",
        "Level 2, Hobart",
    ]
    running = [document.text[start:end] for start, end in document.running_spans]
    assert running == ["Pellmont Cobalt Ltd", "Level 2, Hobart"]


@pytest.mark.parametrize(
    ("inner", "text"),
    [
        (run("Pell") + run("mont", "<w:b/>"), "Pellmont"),
        (
            f"{run('Una ')}<w:del>{run('Brandt')}</w:del><w:ins>{run('Pellow')}</w:ins>",
            "Una Pellow",
        ),
        (run("Una") + run("XX", "<w:vanish/>") + run(" P", '<w:vanish w:val="0"/>'), "Una P"),
        (f"<w:sdt><w:sdtContent>{run('Orrowan')}</w:sdtContent></w:sdt>", "Orrowan"),
        (f"<w:hyperlink>{run('Gas')}</w:hyperlink><w:r><w:instrText>X</w:instrText></w:r>", "Gas"),
        (run("Limited") + run("1", '<w:vertAlign w:val="superscript"/>'), "Limited 1"),
        (f"{run('Non')}<w:r><w:noBreakHyphen/></w:r>{run('Executive')}", "Non-Executive"),
        (f"{run('Una')}<w:r><w:br/></w:r>{run('Pellow')}", "Una\nPellow"),
        (f"{run('1.')}<w:r><w:tab/></w:r>{run('Sale')}", "1. Sale"),
        (
            f"{run('Orrowan Gas')}<w:r><w:tab/></w:r>{run('Brandt Oil')}",
            "Orrowan Gas\n\nBrandt Oil",
        ),
        (
            f"{run('Pell')}<w:r><mc:AlternateContent>{BOXED}</mc:AlternateContent></w:r>{run('ow')}",
            "Pellow\n\nIn a box",
        ),
    ],
    ids=range(11),
)
def test_a_paragraph_is_read_as_it_is_shown(extractor, inner, text):
    assert text_of(extractor, word(f"<w:p>{inner}</w:p>")) == text


def test_signatures_that_tabs_set_side_by_side_keep_their_positions(extractor):
    made = docx.Document()
    made.add_paragraph("Una Pellow\t\tIvo Brandt")
    made.add_paragraph("Chair\t\t\tSecretary")
    assert text_of(extractor, saved(made)) == "Una Pellow\nChair\n\nIvo Brandt\nSecretary"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (word("<w:p/>"), "empty"),
        (word("<w:p/>")[:3000], "damaged"),
        (archive(("a.txt", "Una")), "damaged"),
        (archive(("word/document.xml", bytes(5_000_000))), "too_large"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (b"\xd0\xcf\x11\xe0 WordDocument", "unsupported"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_document_is_refused(extractor, data, code):
    [document] = extractor.read("/in/a.docx", data)
    assert document.failure.code == code

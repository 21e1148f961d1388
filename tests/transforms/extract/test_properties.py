"""Whatever the markup or the damage, a reader gives text or a refusal."""

import zipfile
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from tests.transforms.extract.made import archive, run, word
from tests.transforms.extract.test_bad_input import assert_sound
from transforms.extract import html
from transforms.extract.fetch import fetch

TAGS = "p div span table tr td pre sup br b style script title html body select".split()
STYLES = [
    "display:inline",
    "display:table-row",
    "display:table-cell",
    "display:flex",
    "white-space:pre",
    "margin:1px 2em 3%",
    "margin:;padding:{",
    "display:inline-block;width:1e999px",
]
SCRAPS = [
    "Una Pellow",
    "Chair",
    " ",
    "\r",
    "&nbsp;",
    "&#0;",
    "<!--",
    "-->",
    "<",
    "]]>",
    "<![CDATA[",
]
SHEETS = ["p{display:none}", "@media x{.a{display:block}", ",{margin:0}", "}{"]
MARKUP = st.lists(
    st.sampled_from(SCRAPS + SHEETS)
    | st.sampled_from(TAGS).map("<{}>".format)
    | st.sampled_from(TAGS).map("</{}>".format)
    | st.builds('<{} style="{}">'.format, st.sampled_from(TAGS), st.sampled_from(STYLES)),
    max_size=60,
).map("".join)
SGML = ["<DOCUMENT>\n<TYPE>", "8-K\n", "<TEXT>", "</TEXT></DOCUMENT>", "<XML>", "<PAGE>", "<S>"]
HEADER = ["COMPANY CONFORMED NAME:", " /DE/", "FILED AS OF DATE:", "20251399", "SUBJECT COMPANY:"]
ELEMENTS = "p r tbl tr tc sdt txbxContent ins hyperlink rPr".split()
WORD_XML = st.recursive(
    st.sampled_from([run("Una Pellow"), run("Chair"), "<w:tab/>", "<w:br/>", "<w:t/>", "<!--c-->"]),
    lambda inner: st.builds(
        "<w:{0}>{1}</w:{0}>".format, st.sampled_from(ELEMENTS), st.lists(inner).map("".join)
    ),
)
DAMAGE = st.lists(st.tuples(st.floats(0, 1), st.binary(max_size=8)), min_size=1, max_size=4)
DOCUMENT = word(f"<w:p>{run('Una Pellow')}</w:p>")
MEMBERS = [("a.txt", "Una Pellow"), ("b/c.csv", "text\nIvo"), ("d.jsonl", '{"text": "Zoe"}')]


def damaged(data, damage):
    for share, piece in damage:
        at = int(share * len(data))
        data = data[:at] + piece + data[at + len(piece) :]
    return data


@given(MARKUP, st.sampled_from(["a.html", "a.md"]))
def test_any_markup(extractor, markup, name):
    assert_sound(*extractor.read(name, markup.encode()))


@given(st.lists(st.sampled_from(SGML + HEADER) | MARKUP, max_size=20))
def test_any_submission(extractor, parts):
    assert_sound(*extractor.read("a.txt", "".join(["<SEC-HEADER>", *parts]).encode()))


@given(WORD_XML)
def test_any_word_body(extractor, body):
    assert_sound(*extractor.read("a.docx", word(body)))


@given(DAMAGE)
def test_any_damage_to_a_word_document(extractor, damage):
    assert_sound(*extractor.read("a.docx", damaged(DOCUMENT, damage)))


@given(DAMAGE, st.sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]))
def test_any_damage_to_an_archive(extractor, tmp_path_factory, damage, method):
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    path.write_bytes(damaged(archive(*MEMBERS, method=method), damage))
    for document in fetch(str(path), None, extractor):
        assert_sound(document)
        assert document.text in ("", "Una Pellow", "Ivo", "Zoe")


@given(st.lists(st.sampled_from(["b", "div", "font", "table", "td"]), min_size=1, max_size=4))
def test_the_open_elements_that_an_end_tag_is_sought_among_are_bounded(tags):
    """Without that bound the time is quadratic; `benchmarks.readers` measures it."""
    depths = []

    class Counting(html._Writer):
        def data(self, text):
            depths.append(len(self.open))

    markup = "".join(f"<{tag}>x" for tag in tags) * (3_000 // len(tags))
    with patch.object(html, "_Writer", Counting):
        html.html_to_text(markup)
    assert 0 < max(depths) < 1_200

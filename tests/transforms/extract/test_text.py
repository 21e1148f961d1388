"""Plain text, HTML and EDGAR."""

from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from transforms.extract.extractor import Extractor
from transforms.extract.html import html_to_text
from transforms.extract.settings import ExtractSettings

SUBMISSION = """<SEC-DOCUMENT>0000000000-05-000001.txt : 20051107
<SEC-HEADER>0000000000-05-000001.hdr.sgml : 20051107
CONFORMED SUBMISSION TYPE:\t8-K
FILED AS OF DATE:\t\t20051107
FILER:
\tCOMPANY DATA:
\t\tCOMPANY CONFORMED NAME:\t\t\tPELLMONT COBALT CORP /DE/
</SEC-HEADER>
<DOCUMENT>
<TYPE>8-K
<TEXT>
Pellmont & Brandt <PB> sold the mine.
<PAGE>   2
</TEXT>
</DOCUMENT>
<DOCUMENT>
<TYPE>GRAPHIC
<TEXT>
begin 644 logo.jpg
M_]C_X  02D9)1@ ! 0$
end
</TEXT>
</DOCUMENT>
<DOCUMENT>
<TYPE>EX-99.2
<TEXT>
<PDF>
begin 644 slides.pdf
M)5!$1BTQ+C0-)>+CS],
</PDF>
</TEXT>
</DOCUMENT>
<DOCUMENT>
<TYPE>EX-101.INS
<TEXT>
<XBRL><context>FY2005</context></XBRL>
</TEXT>
</DOCUMENT>
<DOCUMENT>
<TYPE>EX-99.1
<TEXT>
<HTML><BODY><P>Una O&#146;Dowd &amp; Co</P></BODY></HTML>
</TEXT>
</DOCUMENT>
</SEC-DOCUMENT>
"""


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r")),
    st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_plain_text_is_the_input_itself(extractor, text, encoding):
    text = f"A\r\n\u200b{text}"
    [document] = extractor.read("/in/a.TXT", text.encode(encoding))
    assert (document.text, document.page_offsets) == (text, None)
    assert document.sha256 == sha256(text.encode(encoding)).hexdigest()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Zoë’s mine\n\nSold"),
        ("a.md", "# Zoë’s *mine*\n\nSold"),
        ("a.html", "<pre>Zoë’s mine\n\nSold</pre>"),
        ("a.txt", "<DOCUMENT>\n<TYPE>8-K\n<TEXT>\nZoë’s mine\n\nSold\n</TEXT>\n</DOCUMENT>"),
    ],
    ids=["text", "Markdown", "HTML", "EDGAR"],
)
def test_a_file_as_windows_saves_it_reads_like_a_clean_one(
    extractor, name, content, line_end, encoding
):
    [document] = extractor.read(name, content.replace("\n", line_end).encode(encoding))
    assert document.text.replace("\r\n", "\n") == "Zoë’s mine\n\nSold"


def test_a_named_encoding_is_never_second_guessed():
    data = "Łukasz".encode("cp1250")
    assert next(Extractor(ExtractSettings(encoding="cp1250")).read("a.txt", data)).text == "Łukasz"
    [refused] = Extractor(ExtractSettings(encoding="utf-8")).read("a.txt", data)
    assert refused.failure.code == "encoding"


def test_markdown_is_read_as_it_is_rendered(extractor):
    data = (
        b"**Pell**mont & [Orrowan](https://example.com) ![logo](a.png)\n\n- Una Pellow\n- Zoe\n\n"
        b"| Name | Post |\n|---|---|\n| Ivo Brandt | Chair |\n\nUna Pellow\nSecretary\n"
    )
    assert next(extractor.read("a.md", data)).text.split("\n\n") == [
        *("Pellmont & Orrowan", "Una Pellow", "Zoe", "Name", "Post"),
        *("Ivo Brandt\tChair", "Una Pellow\nSecretary"),
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("a.txt", "utf-16-le"),
        ("a.jsonl", "cp1252"),
        ("a.jsonl", "utf-16"),
        ("a.jsonl", "utf-16-le"),
    ],
)
def test_another_encoding_needs_the_flag(extractor, name, encoding):
    data = '{"id": "a", "text": "Zoë’s mine"}\r\n'.encode(encoding)
    [refused] = extractor.read(name, data)
    assert refused.failure.code == "encoding"
    assert "--encoding" in refused.failure.message
    [document] = Extractor(ExtractSettings(encoding=encoding)).read(name, data)
    assert "Zoë’s mine" in document.text


@pytest.mark.parametrize(
    "data",
    [
        "<p>Zoë’s mine".encode(),
        "<p>Zoë’s mine".encode("utf-16"),
        (
            '<meta http-equiv=Content-Type content="text/html; charset=windows-1252">'
            "<p>Zoë’s\r\nmine"
        ).encode("cp1252"),
        '<meta charset="iso-8859-1"><p>Zoë’s mine'.encode("utf-8-sig"),
        b'<?xml version="1.0" encoding="UTF-8"?>'
        b"<html><body>Zo&euml;&#8217;s&nbsp;mine</body></html>",
    ],
)
def test_html_is_read_in_the_encoding_that_it_declares(extractor, data):
    assert next(extractor.read("a.html", data)).text == "Zoë’s mine"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<h1>News</h1><p>Pell<b>mont</b>\n Cobalt</p><p>Next", "News\n\nPellmont Cobalt\n\nNext"),
        ("Una Pellow<br>Chair<br><br>Ivo Brandt", "Una Pellow\nChair\n\nIvo Brandt"),
        (
            "<div>Una Pellow</div><div>Chair</div><div>&nbsp;</div><div>Next</div>",
            "Una Pellow\nChair\n\nNext",
        ),
        ('<p style="margin:0">Una Pellow</p><p style="margin:0">Chair</p>', "Una Pellow\nChair"),
        (
            "<table><tr><td>Name<td>Pellmont<tr><td>State<td>Ohio</table>",
            "Name\n\nPellmont\n\nState\n\nOhio",
        ),
        ("<table><tr><td><td>Una Pellow<tr><td>&nbsp;<td>Chair</table>", "Una Pellow\nChair"),
        (
            "<table><tr><td>Una Pellow<td>Chair and<tr><td><td>Secretary</table>",
            "Una Pellow\tChair and\nSecretary",
        ),
        (
            "<title>T</title><style>p{}</style><!-- c -->"
            "<div style='display: none'><p>x</div>Shown",
            "Shown",
        ),
        ("QRZ<sup>1</sup> on the 4<sup>th</sup>", "QRZ 1 on the 4th"),
        ("<pre>Una Pellow\n  Chair</pre>", "Una Pellow\n  Chair"),
        ("<font>" * 5000 + "Deep", "Deep"),
        ('<div style="DISPLAY: inline">Pell</div><p style="display:inline">ow', "Pellow"),
        ('Una<span style="display:block">Ivo</span>Zoe', "Una\nIvo\nZoe"),
        ('Una<span style="display:inline-block;width:.3em"></span>Pellow', "Una Pellow"),
        ('Una<font style="padding:0 0 0 4pt">Pell</font><i style="margin:1px">ow', "Una Pellow"),
        ('Una<span style="visibility:hidden">XX</span>Pellow', "Una Pellow"),
        ('<div style="display:flex"><b>Una</b><b>Pellow</b></div>', "Una Pellow"),
        (
            "<style>.x{display:none} div.w{display:inline}</style>U<b class=x>X</b>"
            "<div class='a w'>na</div>",
            "Una",
        ),
        (
            "<style>.tab,body{display:none} .on>.tab{display:block}</style>"
            "<div class=on><p class=tab>Una",
            "Una",
        ),
        ("<style>@media print{.x{display:none}}</style><p class=x>Una", "Una"),
        ("<p>Una <![CDATA[Pellow & <Co>]]>", "Una Pellow & <Co>"),
        (
            "<table><tr><td>Una Pellow<td>Ivo Brandt<tr><td>Chair<td>Secretary</table>",
            "Una Pellow\nChair\n\nIvo Brandt\nSecretary",
        ),
    ],
    ids=range(22),
)
def test_html_gives_what_a_browser_shows(markup, text):
    assert html_to_text(markup) == text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_submission_is_one_document_without_its_binaries(extractor, line_end):
    [document] = extractor.read("/in/filing.txt", SUBMISSION.replace("\n", line_end).encode())
    assert document.text == "Pellmont & Brandt <PB> sold the mine.\n\nUna O’Dowd & Co"
    expected = {
        "issuer": "PELLMONT COBALT CORP",
        "date": "2005-11-07",
        "form": "8-K",
        "source_format": "edgar",
    }
    assert document.metadata == expected


def test_a_holders_filing_has_the_subject_company_as_its_issuer(extractor):
    subject = "SUBJECT COMPANY:\n\t\tCOMPANY CONFORMED NAME:\tORROWAN GAS INC\n</SEC-HEADER>"
    data = SUBMISSION.replace("</SEC-HEADER>", subject).encode()
    [document] = extractor.read("/in/filing.txt", data)
    assert document.metadata["issuer"] == "ORROWAN GAS INC"


@pytest.mark.parametrize(
    "body",
    [
        "<TABLE><TR><TD>Pellow &amp; Co</TD></TR></TABLE>",
        "<XML><name><![CDATA[Pellow & Co]]></name></XML>",
    ],
)
def test_a_body_of_only_a_table_or_quoted_data_gives_its_text(extractor, body):
    data = f"<DOCUMENT>\n<TYPE>4\n<TEXT>\n{body}\n</TEXT>\n</DOCUMENT>".encode()
    assert next(extractor.read("/in/a.txt", data)).text == "Pellow & Co"


def test_an_issuer_loses_every_suffix_that_edgar_adds(extractor):
    [document] = extractor.read("/in/a.txt", SUBMISSION.replace("/DE/", "/DE/ /NEW/").encode())
    assert document.metadata["issuer"] == "PELLMONT COBALT CORP"


def test_an_exhibit_saved_alone_loses_its_wrapper(extractor):
    data = (
        b"<DOCUMENT>\n<TYPE>EX-99.1\n<FILENAME>ex.htm\n"
        b"<TEXT>\n<html><p>Una Pellow</html>\n</TEXT>\n</DOCUMENT>"
    )
    [document] = extractor.read("/in/ex.htm", data)
    assert (document.text, document.metadata["form"]) == ("Una Pellow", "EX-99.1")

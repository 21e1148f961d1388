"""Letters and words that are drawn in pieces."""

import pytest

from tests.transforms.extract import pdfs
from tests.transforms.extract.pdfs import HELVETICA, Page, find, handmade, lines, stream

WINDOWS = HELVETICA % b"/Encoding /WinAnsiEncoding"


def shown(pieces, **font):
    return pdfs.read(handmade(b"BT /F 10 Tf 72 700 Td %s ET" % pieces, **font)).text


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (b"[(Ren) -111 (\\264) 444 (ee Castel)] TJ", "Renée Castel"),
        (b"[(Zoe) 444 (\\250) -111 ( Brandt)] TJ", "Zoë Brandt"),
        (b"[(Franc) 416 (\\270) -84 (ois)] TJ", "François"),
        (b"[(Ms ) -167] TJ 2 Ts (\\264) Tj 0 Ts [500 (Elise)] TJ", "Ms Élise"),
        (b"(Munoz Ltd) Tj 15 0 Td (\\230) Tj", "Muñoz Ltd"),
        (b"(O\\264Hara has ~5m) Tj", "O´Hara has ~5m"),
    ],
)
def test_an_accent_drawn_apart_joins_the_letter_under_it(pieces, text):
    assert shown(pieces, font=WINDOWS) == text


@pytest.mark.parametrize("is_drawn_last", [False, True])
@pytest.mark.parametrize(
    ("capital", "rest", "opening"),
    [
        ("P", "ellmont Cobalt has", "Pellmont Cobalt has"),
        ("P", "ELLMONT COBALT has", "PELLMONT COBALT has"),
        ("A", "new company has", "A new company has"),
    ],
)
def test_a_drop_capital_opens_its_line(capital, rest, opening, is_drawn_last):
    page = Page()
    if not is_drawn_last:
        page.put(72, 112, capital, 30)
    page.rows(100, [93], [f"{rest} sold the mine to"], ["a buyer whom it will not name"])
    page.put(72, 124, "before the end of the month.")
    if is_drawn_last:
        page.put(72, 112, capital, 30)
    assert pdfs.read(page).text.split("\n") == [
        f"{opening} sold the mine to",
        "a buyer whom it will not name",
        "before the end of the month.",
    ]


def test_a_large_letter_beside_a_sentence_is_no_drop_capital():
    page = Page()
    page.put(page.put(72, 100, "Q", 24) + 4, 100, "Who bought the mine?")
    assert pdfs.read(page).text.split() == ["Q", "Who", "bought", "the", "mine?"]


def test_small_capitals_are_one_word():
    page, x = Page(), 72
    for text, size in (("P", 14), ("ELLMONT ", 10), ("C", 14), ("OBALT", 10)):
        x = page.put(x, 100, text, size) + 0.4
    assert pdfs.read(page).text == "PELLMONT COBALT"


def with_ligatures(*meanings):
    """Codes 1 and 2 are ligatures of two widths, which the font says are these letters."""
    spelled = (meaning.encode("utf-16-be").hex().encode() for meaning in meanings)
    table = (
        b"begincmap 1 begincodespacerange <00> <FF> endcodespacerange "
        b"2 beginbfchar <01> <%s> <02> <%s> endbfchar endcmap" % tuple(spelled)
    )
    font = HELVETICA % b"/Encoding << /Differences [1 /fi /M] >> /ToUnicode 6 0 R"
    return {"font": font, "more": [stream(table)]}


def test_a_space_that_is_drawn_over_after_a_ligature_is_closed():
    pieces = b"[(sold to Orrow\\001 ) 278 (eld Gas and Tama\\001 in May)] TJ"
    assert shown(pieces, **with_ligatures("fi", "ff")) == "sold to Orrowfield Gas and Tamafi in May"


def test_a_misnamed_ligature_is_known_by_its_width():
    pieces = b"(Mar\\002n Brandt \\001rst ini\\002ated the ac\\002on at Orrow\\001eld) Tj"
    assert shown(pieces, **with_ligatures("fi", "fi")) == (
        "Martin Brandt first initiated the action at Orrowfield"
    )


def test_a_kerned_word_is_not_split():
    page = Page()
    page.put(page.put(72, 100, "See the Fig") + 1.7, 100, "ure on the last page")
    assert pdfs.read(page).text == "See the Figure on the last page"


@pytest.mark.parametrize(
    ("above", "below", "word"),
    [
        ("Pharma-", "ceuticals", "Pharmaceuticals"),
        ("PHARMA-", "CEUTICALS", "PHARMACEUTICALS"),
        ("share-", "holders", "shareholders"),
        ("Orro-", "wanby", "Orrowanby"),
        ("Kel-", "marsh", "Kelmarsh"),
        ("Perth-", "based", "Perth-based"),
        ("Pellow-", "Brandt", "Pellow-Brandt"),
        ("re-", "signed", "re-signed"),
        ("non-", "executive", "non-executive"),
        ("www.orro-", "wan.com", "www.orro-wan.com"),
    ],
)
def test_a_hyphen_stays_only_if_it_is_the_words_own(read, above, below, word):
    document = read(lines(f"Kelmarsh has news of the {above}", f"{below} and of the others"))
    assert document.text == f"Kelmarsh has news of the {word} and of the others"
    assert len(find(document, f"the {word}")[1]) == 2

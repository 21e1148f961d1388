"""What happens within a line of a PDF."""

from tests.transforms.extract import pdfs
from tests.transforms.extract.pdfs import HELVETICA, Page, find, handmade, lines, stream


def test_words_drawn_one_by_one_without_spaces_stay_apart(read):
    page, x = Page(), 72
    for word in "Brightwater Zinc Limited is a miner".split():
        x = page.put(x, 100, word, size=9) + 2.2
    assert read(page).text == "Brightwater Zinc Limited is a miner"


def test_spaces_drawn_over_a_name_do_not_split_it(read):
    page = lines("Pellmont Cobalt Ltd")
    page.put(72, 100, " " * 40)
    assert read(page).text == "Pellmont Cobalt Ltd"


def test_spaces_drawn_between_touching_letters_do_not_split_a_name(read):
    page, x = Page(), 72
    for letter in "Pellmont Cobalt Ltd":
        after = page.put(x, 100, letter)
        page.put(x + 1, 100, " ")
        x = after
    assert read(page).text == "Pellmont Cobalt Ltd"


def test_a_space_that_the_next_word_overlaps_is_kept(read):
    content = b"BT /F 10 Tf 72 700 Td (GROUP) Tj 36.9 0 Td ( ) Tj 0.7 0 Td (LIMITED) Tj ET"
    assert read(handmade(content)).text == "GROUP LIMITED"


def test_text_drawn_twice_is_read_once_with_its_double_letters(read):
    page = lines("Cooloolabba Hill Mills Limited", "has resumed trading.")
    page.put(72.3, 100.3, "Cooloolabba Hill Mills Limited")
    assert read(page).text == "Cooloolabba Hill Mills Limited\nhas resumed trading."


def test_letters_drawn_twice_each_are_read_once(read):
    page, x = Page(), 72
    for letter in "Cooloolabba Mills":
        page.put(x + 0.3, 100, letter)
        x = page.put(x, 100, letter)
    assert read(page).text == "Cooloolabba Mills"


def with_meanings(text, **meanings):
    pairs = b" ".join(
        b"<%02X> <%s>" % (ord(glyph), meant.encode("utf-16-be").hex().encode())
        for glyph, meant in meanings.items()
    )
    table = (
        b"begincmap 1 begincodespacerange <00> <FF> endcodespacerange "
        b"%d beginbfchar %s endbfchar endcmap" % (len(meanings), pairs)
    )
    content = b"BT /F 10 Tf 72 700 Td (%s) Tj ET" % text
    return handmade(content, font=HELVETICA % b"/ToUnicode 6 0 R", more=[stream(table)])


def test_ligatures_become_their_letters(read):
    pdf = with_meanings(
        b"PaciXc NaYonal SoZware ZtakiQ GriWin", X="ﬁ", Y="Ɵ", Z="Ō", Q="\U0001d400", W="ff"
    )
    assert read(pdf).text == "Pacific National Software Ōtaki\U0001d400 Griffin"


def test_a_footnote_mark_is_parted_from_a_name_but_an_ordinal_is_not(read):
    page, x = Page(), 72
    for text, raised in [
        ("Sold to QRZ", "2"),
        (" on the 4", "th"),
        (" with 90 km", "2"),
        (" of ground", ""),
    ]:
        x = page.put(page.put(x, 100, text), 96.5, raised, size=6.5)
    assert read(page).text == "Sold to QRZ 2 on the 4th with 90 km2 of ground"


def test_a_letter_spaced_heading_is_closed_up(read):
    assert read(lines("M A R K E T   U P D A T E")).text == "MARKET UPDATE"


def test_a_tracked_heading_is_not_cut_into_letters(read):
    content = b"BT /F 12 Tf 2.5 Tc 72 700 Td (MARKET UPDATE) Tj ET"
    assert read(handmade(content)).text == "MARKET UPDATE"


def test_initials_and_single_figures_keep_their_spaces(read):
    text = "Mr A J R Pellow held lots 1 2 3 4 5 6"
    assert read(lines(text)).text == text


def test_a_hyphen_at_a_line_end_joins_the_word_and_leaves_two_boxes(read):
    document = read(lines("Una Pellow becomes a Non-", "Executive Director today."))
    assert document.text == "Una Pellow becomes a Non-Executive Director today."
    assert len(find(document, "Non-Executive Director")[1]) == 2


def test_a_justified_line_stays_one_line(read):
    content = b"BT /F 10 Tf 12 Tw 72 700 Td (Brightwater Zinc Holdings Limited) Tj ET"
    assert read(handmade(content)).text == "Brightwater Zinc Holdings Limited"


def test_what_is_typed_into_a_form_field_is_read():
    page = lines("Name of entity")
    page.acroForm.textfield(
        name="entity", value="Pellmont Cobalt Ltd", x=250, y=695, width=200, height=16, fontSize=10
    )
    assert pdfs.blocks(pdfs.read(page.next())) == ["Name of entity", "Pellmont Cobalt Ltd"]

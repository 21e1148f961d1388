"""The order of a PDF's text, and where its blocks end."""

from tests.transforms.extract.pdfs import Page, blocks, find, lines


def test_the_margin_stamp_is_dropped_from_beside_a_wrapped_name(read):
    page = lines("The buyer is Orrowan Gas and").stamp()
    page.put(72, 112, "Pipelines Limited, of Perth.")
    document = read(page)
    assert document.text == "The buyer is Orrowan Gas and\nPipelines Limited, of Perth."
    assert len(find(document, "Orrowan Gas and\nPipelines Limited")[1]) == 2


def test_the_stamps_words_stay_in_a_sentence(read):
    sentence = "The car is for personal use only."
    assert read(lines(sentence).stamp()).text == sentence


def test_other_turned_text_is_a_block_of_its_own(read):
    page = lines("The buyer is Orrowan Gas and")
    page.saveState()
    page.rotate(90)
    page.drawString(650, -40, "Cooper Basin")
    page.restoreState()
    page.put(72, 112, "Pipelines Limited.")
    assert blocks(read(page)) == [
        "The buyer is Orrowan Gas and\nPipelines Limited.",
        "Cooper Basin",
    ]


def test_signature_blocks_on_the_same_baselines_are_read_one_after_the_other(read):
    page = Page().rows(100, [72, 320], ["Una Pellow", "Ivo Brandt"], ["Chair", "Company Secretary"])
    assert blocks(read(page)) == ["Una Pellow\nChair", "Ivo Brandt\nCompany Secretary"]


def test_a_contact_block_needs_only_one_position(read):
    page = Page().rows(
        100, [72, 320], ["Una Pellow", "Ivo Brandt"], ["Managing Director", "Larkspur Media"]
    )
    assert blocks(read(page)) == ["Una Pellow\nManaging Director", "Ivo Brandt\nLarkspur Media"]


def test_a_table_of_people_is_read_by_rows(read):
    rows = [["Una Pellow", "Chair"], ["Ivo Brandt", "Company Secretary"], ["Li Na Chu", "Director"]]
    expected = ["Una Pellow\tChair", "Ivo Brandt\tCompany Secretary", "Li Na Chu\tDirector"]
    assert blocks(read(Page().rows(100, [72, 320], *rows))) == expected
    ruled = Page().rows(100, [72, 320], *rows, leading=16).rule([70, 318, 500], [88, 104, 120, 136])
    assert blocks(read(ruled)) == expected


def test_columns_drawn_across_are_read_down(read):
    left = [
        "The company has agreed to buy Orrowan",
        "Gas Limited for a price that the",
        "parties will settle next month.",
    ]
    right = [
        "Drilling will resume at the Teal",
        "Lake Project when the rains have",
        "ended and the road is open.",
    ]
    page = Page().rows(100, [72, 320], *zip(left, right, strict=True))
    assert blocks(read(page)) == ["\n".join(left), "\n".join(right)]


def test_a_sidebar_stays_out_of_the_body(read):
    side = ["Registered Office", "9 Quay Street", "Hobart"]
    body = [
        "The company has agreed to buy Orrowan",
        "Gas Limited for a price that the",
        "parties will settle next month.",
    ]
    page = Page().rows(100, [50, 200], *zip(side, body, strict=True))
    assert blocks(read(page)) == ["\n".join(side), "\n".join(body)]


def test_a_name_that_wraps_in_an_unruled_table_stays_whole(read):
    page = Page().rows(
        100,
        [72, 320],
        ["Orrowan Custody Nominees", "1,200"],
        ["Pty Ltd", ""],
        ["Una Pellow", "900"],
    )
    assert "Orrowan Custody Nominees\nPty Ltd" in read(page).text


def test_names_in_neighbouring_cells_are_parted_however_close(read):
    page = Page().rule([70, 140, 300], [88, 104])
    page.put(72, 100, "Orrowan Gas X")
    page.put(142, 100, "Pellmont Cobalt")
    assert blocks(read(page)) == ["Orrowan Gas X", "Pellmont Cobalt"]


def test_a_table_ruled_only_down_keeps_its_rows(read):
    rows = [[f"Holder {letter}", f"{number},000"] for number, letter in enumerate("ABCDEFGHIJ", 1)]
    text = read(Page().rows(100, [72, 320], *rows).rule([70, 318, 500], [88, 220])).text
    assert text.split() == " ".join(map(" ".join, rows)).split()


def test_an_underline_does_not_part_a_wrapped_name(read):
    page = lines("Orrowan Gas and", "Pipelines Limited").rule([60, 400], [85, 130])
    page.line(72, 698, 150, 698)
    assert read(page).text == "Orrowan Gas and\nPipelines Limited"


def test_a_forms_label_never_lands_in_its_wrapped_value(read):
    page = Page().rule([70, 250, 520], [88, 118])
    page.rows(
        100,
        [72, 254],
        ["Particulars Of", "Brandt Family Holdings"],
        ["Registered Owner", "Queensland Pty Ltd"],
    )
    assert blocks(read(page)) == [
        "Particulars Of\nRegistered Owner",
        "Brandt Family Holdings\nQueensland Pty Ltd",
    ]


def test_a_label_is_parted_from_its_value_without_any_rule_or_gap(read):
    page = lines(
        "Name of entity Pellmont Cobalt Ltd", "ABN 00 111 222 333", "Name of Director: Una Pellow"
    )
    assert blocks(read(page)) == [
        "Name of entity",
        "Pellmont Cobalt Ltd",
        "ABN",
        "00 111 222 333",
        "Name of Director:",
        "Una Pellow",
    ]


def test_a_label_is_parted_from_the_value_below_it(read):
    page = lines("Entity name", "PELLMONT COBALT LTD", "Announcement Type", "New announcement")
    assert blocks(read(page)) == [
        "Entity name",
        "PELLMONT COBALT LTD",
        "Announcement Type",
        "New announcement",
    ]


def test_values_drawn_after_all_the_labels_follow_their_own(read):
    page = Page().rows(100, [72], ["Name of entity"], ["Name of Director"], leading=14)
    page.rows(100, [250], ["Pellmont Cobalt Ltd"], ["Una Pellow"], leading=14)
    assert blocks(read(page)) == [
        "Name of entity",
        "Pellmont Cobalt Ltd",
        "Name of Director",
        "Una Pellow",
    ]


def test_a_line_drawn_out_of_turn_returns_to_its_paragraph(read):
    page = lines("The company has agreed to buy all of Orrowan")
    page.put(72, 400, "Page 1")
    page.put(72, 112, "Gas Pty Ltd.")
    assert blocks(read(page)) == [
        "The company has agreed to buy all of Orrowan\nGas Pty Ltd.",
        "Page 1",
    ]


def test_paragraphs_are_blocks_but_double_spacing_is_not(read):
    rows = [
        ["The company has agreed to buy Orrowan"],
        ["Gas Limited."],
        ["Pellmont Cobalt agreed."],
    ]
    page = Page().rows(100, [72], *rows, leading=24)
    assert blocks(read(page)) == [
        "The company has agreed to buy Orrowan\nGas Limited.",
        "Pellmont Cobalt agreed.",
    ]


def test_headers_and_footers_that_repeat_are_marked_and_the_body_is_not(read):
    page = Page()
    for number, body in enumerate(["Pellmont Cobalt Ltd grew.", "Costs fell.", "Sales rose."], 1):
        page.put(72, 40, "Pellmont Cobalt Ltd")
        page.put(72, 90, body)
        page.put(72, 110, "Orrowan Gas Limited")
        page.put(72, 770, f"Page {number} of 3")
        page.next()
    document = read(page)
    running = [document.text[start:end] for start, end in document.running_spans]
    assert running == [
        text for number in (1, 2, 3) for text in ("Pellmont Cobalt Ltd", f"Page {number} of 3")
    ]


def test_a_name_that_opens_with_a_labels_word_stays_whole(read):
    page = Page().rows(
        100,
        [72, 250],
        ["Name of entity", "Signature Cobalt Ltd"],
        ["Name of Director", "Una Pellow"],
    )
    assert blocks(read(page))[1] == "Signature Cobalt Ltd"


def test_a_heading_above_a_table_does_not_take_its_first_person(read):
    page = Page().rows(
        100, [72, 320], ["Executive Director", ""], ["Una (Oona) Pellow", "Managing Director"]
    )
    assert "Una (Oona) Pellow\tManaging Director" in read(page).text

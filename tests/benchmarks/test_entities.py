import pytest

from benchmarks.entities import score_on_pdfs, score_on_text
from benchmarks.output import Found
from recipe.forms import parse

LABELLED = "[OFFICER [PER Ida Quill], [ROLE Chair of [ORG Bank of [LOC Zembla]]]], told [ORG ASX]"


def page(marked, **fields):
    example = parse(marked)
    entities = [span._asdict() for span in example.spans]
    place = {"id": "a:p1", "file": "a.pdf", "page": 1, "whole_page": True}
    return {**place, "text": example.text, "entities": entities, **fields}


def found(marked, number=1):
    example = parse(marked)
    rows = []
    for start, end, kind in example.spans:
        text = example.text[start:end]
        rows.append({"start_char": start, "end_char": end, "type": kind, "text": text})
    return Found({}, entities=[{**row, "page": number} for row in rows])


def test_names_are_outside_other_names_but_may_be_inside_a_position():
    scores = score_on_text([page(LABELLED)], {"a:p1": found(LABELLED)})
    counted = {group: scores[group].mentions for group in ("all", "inner", "names", "ORG")}
    assert counted == {"all": 6, "inner": 4, "names": 2, "ORG": 2}
    assert scores["all"].f1 == 100


def test_on_text_a_mention_needs_its_exact_span_and_type():
    labelled = page("[ORG Vorley Gold] and [LOC Zembla] and [PER Ida Quill] and [PER Tom]")
    answer = found("[ORG Vorley] Gold and [ORG Zembla] and [PER Ida Quill] and Tom")
    score = score_on_text([labelled], {"a:p1": answer})["all"]
    assert (score.precision, score.recall) == pytest.approx((100 / 3, 25))


def test_an_inner_mention_that_is_found_alone_is_right_but_not_as_an_inner_one():
    labelled, answer = page("[ORG Bank of [LOC Zembla]]"), found("Bank of [LOC Zembla]")
    scores = score_on_text([labelled], {"a:p1": answer})
    assert (scores["LOC"].f1, scores["inner"].f1, scores["names"].f1) == (100, 0, 0)


def test_in_a_pdf_each_mention_needs_its_letters_on_its_page():
    labelled = page("[ORG Fieldﬁre Ltd.] and [ORG Fieldﬁre Ltd.]")
    answer = "A heading\n\n[ORG Fieldfire\nLtd] and Fieldfire Ltd"
    score = score_on_pdfs([labelled], {"a.pdf": found(answer)})["all"]
    assert (score.precision, score.recall) == (100, 50)
    assert score_on_pdfs([labelled], {"a.pdf": found(answer, number=2)})["all"].f1 == 0


def test_a_partly_labelled_page_is_not_scored_in_its_pdf():
    labelled = page(LABELLED, whole_page=False)
    assert score_on_pdfs([labelled], {"a.pdf": found(LABELLED)})["all"].mentions == 0

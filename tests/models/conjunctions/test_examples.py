import json

import pytest

from models.conjunctions.examples import place_in_documents, read_candidates, source_key
from models.conjunctions.written import written_examples

GOOD = {
    "text": "by Brell and Tane.",
    "start": 3,
    "end": 17,
    "label": "external",
    "names": ["Brell", "Tane"],
}


def saved(tmp_path, *lines):
    path = tmp_path / "examples.jsonl"
    written = [line if isinstance(line, str) else json.dumps(line) for line in lines]
    path.write_text("\r\n".join(written), "utf-8-sig")
    return str(path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{text: 1}", "not JSON"),
        ("[1]", "one object"),
        ({**GOOD, "text": 5}, '"text"'),
        ({**GOOD, "end": 99}, '"start" and "end"'),
        ({**GOOD, "end": 8}, 'no "and"'),
        ({**GOOD, "label": "copy"}, '"label" must be one of'),
        ({**GOOD, "names": "Brell"}, '"names"'),
    ],
)
def test_a_malformed_line_is_named(tmp_path, line, cause):
    with pytest.raises(ValueError, match=f"line 3: .*{cause}"):
        read_candidates(saved(tmp_path, GOOD, "", line))


def test_a_bare_candidate_needs_no_offsets_and_a_label_may_be_typed_as_in_the_paper(tmp_path):
    path = saved(tmp_path, {"text": "Ian and Ann Tane", "label": "Right-Copy"})
    (example,) = read_candidates(path)
    assert (example.start, example.end, example.label) == (0, 16, "right_copy")


def test_an_example_is_found_in_its_document_despite_other_white_space(tmp_path):
    text = "The work was done\nby Brell and Tane in the last quarter."
    examples = read_candidates(saved(tmp_path, {**GOOD, "text": text, "start": 21, "end": 35}))
    whole = "Report\n\n" + text.replace("\n", "\n\n")
    (placed,) = place_in_documents(examples, [("other", "Brell and Tane"), ("report", whole)])
    assert placed.text == whole
    assert placed.text[placed.start : placed.end] == "Brell and Tane"
    assert placed.source == "report"


def test_a_document_has_one_key_under_its_file_name_and_its_ids():
    names = ("notice.pdf", "in/notice.pdf", "notice:p12", "notice")
    assert {source_key(name) for name in names} == {"notice"}
    assert source_key("filings:10/a.htm") == source_key("10/a.htm")


def test_written_examples_are_seeded_and_free_of_markup():
    examples = list(written_examples(1))
    assert examples == list(written_examples(1)) != list(written_examples(2))
    for example in examples:
        assert not set(example.text + "".join(example.names)) & set("{}[]~|^"), example

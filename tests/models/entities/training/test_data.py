import gzip

import pytest

from models.entities.training.data import read_examples
from models.entities.training.initial import read_word_vectors

TEXT = "Bank of Zembla met Ida Quill"
SPANS = {(0, 14, "ORG"), (8, 14, "LOC"), (19, 28, "PER")}
OFFSETS = (
    '{"text": "Bank of Zembla met Ida Quill", "entities": [{"start": 0, "end": 14, "type": "ORG"}, '
    '{"start": 8, "end": 14, "type": "LOC"}, '
    '{"start": 19, "end": 28, "type": "PER", "name": "Ida Quill"}]}\n'
)
TOKENS = (
    '{"tokens": ["Bank", "of", "Zembla", "met", "Ida", "Quill"], '
    '"entities": [[0, 3, "ORG"], [2, 3, "LOC"], [4, 6, "PER"]]}\n'
)
IOB2 = "Bank B-ORG O\nof I-ORG O\nZembla I-ORG B-LOC\nmet O O\nIda B-PER O\nQuill I-PER O\n"
IOBES = (
    "Bank\tB-ORG\tO\nof\tI-ORG\tO\nZembla\tE-ORG\tS-LOC\n"
    "met\tO\tO\nIda\tB-PER\tO\nQuill\tE-PER\tO\n"
)
WITH_SYNTAX = (
    "-DOCSTART- -X- -X- O O\n\n"
    "Bank NNP B-NP I-ORG O\nof IN B-PP I-ORG O\nZembla NNP B-NP I-ORG I-LOC\n"
    "met VBD B-VP O O\nIda NNP B-NP I-PER O\nQuill NNP I-NP I-PER O\n"
)
AS_CSV = [
    IOB2.replace(" ", ",") + ",,\n",
    IOB2.replace(" ", ";"),
    '"' + IOB2.strip().replace(" ", '","').replace("\n", '"\n"') + '"',
]
NUMBERED = "# sent_id = 1\n" + "".join(
    f"{n}\t{line}\n" for n, line in enumerate(IOBES.splitlines(), 1)
)


def read(tmp_path, content, name="data.txt"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_examples(str(tmp_path / name))


@pytest.mark.parametrize("content", [OFFSETS, TOKENS, IOB2, IOBES, WITH_SYNTAX, NUMBERED, *AS_CSV])
@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff\r\n" + text.replace("\n", "\r\n") + "\r\n\r\n"]
)
def test_every_form_gives_the_same_example(tmp_path, content, saved):
    (example,) = read(tmp_path, saved(content))
    assert (example.text, set(example.spans)) == (TEXT, SPANS)


def test_gzip_is_read(tmp_path):
    assert read(tmp_path, gzip.compress(TOKENS.encode()), "data.jsonl.gz")[0].text == TEXT


def test_neighbours_of_one_type_stay_apart_and_a_hash_can_be_a_token(tmp_path):
    (example,) = read(tmp_path, "Ida B-PER\nQuill B-PER\n# O\n")
    assert (example.text, example.spans) == ("Ida Quill #", ((0, 3, "PER"), (4, 9, "PER")))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (OFFSETS + "\n{broken", "line 3: not one JSON object"),
        (OFFSETS + '{"text": "a"}', 'line 2: expected an object with a list "entities"'),
        (
            '{"text": "ab", "entities": [[0, 3, "X"]]}',
            "line 1: the span 0 to 3 is empty or outside",
        ),
        ('{"text": "ab", "entities": [{"start": 0, "end": 1}]}', "line 1: .* is not an entity"),
        ("Ida B-PER\nQuill\n", "line 2: expected a token"),
        ("Ida B-PER\nQuill PERSON\n", "line 2: expected a token"),
        ("Ida B-PER\nQuill O O\n", "line 2: 3 columns"),
        ("Ida B-PER O\nQuill IPER O\nmet O O\n", "line 2: 'IPER' is not a tag"),
        ("Ida B-PER\n\nQuill B-per\n", "line 3: the type 'per' was spelled 'PER' before"),
        ("Zoë O".encode("latin-1"), "not UTF-8"),
        ("\n\n", "holds no examples"),
    ],
)
def test_a_malformed_file_is_an_error_that_names_the_line(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize("header", ["", "3 2\r\n"])
def test_word_vectors_keep_frequent_and_wanted_words_with_digits_as_zeros(tmp_path, header):
    path = tmp_path / "vectors.txt"
    path.write_text(f"{header}The 1 2 \r\nrare 3 4\r\nIL7 5 6\r\n")
    vectors = read_word_vectors(str(path), {"il0"}, frequent=1)
    as_lists = {word: vector.tolist() for word, vector in vectors.items()}
    assert as_lists == {"the": [1, 2], "il0": [5, 6]}


@pytest.mark.parametrize("line", ["b 1", "b 1 x"])
def test_a_bad_vector_is_an_error_that_names_the_line(tmp_path, line):
    (tmp_path / "vectors.txt").write_text(f"a 1 2\n{line}\n")
    with pytest.raises(ValueError, match="line 2: expected a word and 2 numbers"):
        read_word_vectors(str(tmp_path / "vectors.txt"))

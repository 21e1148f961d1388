import pytest

from gazetteers.tokens import tokenize
from transforms.segment import find_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It bought Vorley\nGold Limited.", "Then it sold."],
        ["Dr. I. J. Quill of St. Ives left Vorley Pty. Ltd. (Vorley) at 3.30 pm."],
        ["He said “Never.”", "She left."],
        ["Highlights", "• Gold found", "• Tin too"],
    ],
)
def test_wrapped_lines_and_abbreviations_end_no_sentence(sentences):
    text = "\n".join(sentences)
    tokens = tokenize(text)
    found = [text[tokens.starts[a] : tokens.ends[b - 1]] for a, b in find_sentences(tokens)]
    assert found == sentences


def test_a_blank_line_ends_a_sentence_and_no_text_has_none():
    assert find_sentences(tokenize("Name\r\n\r\nida")) == ((0, 1), (1, 2))
    assert find_sentences(tokenize(" \n")) == ()

from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from pipeline import markup
from pipeline.markup import Mark, highlight


class Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.open, self.spans = "", [], []
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.open.append((tag, len(self.text), dict(attributes).get("data-type")))

    def handle_endtag(self, tag):
        opened, start, type = self.open.pop()
        assert opened == tag
        if tag == "mark":
            self.spans.append((start, len(self.text), type))

    def handle_data(self, data):
        self.text += data


@given(
    st.text("<>&\"'a \n😀", min_size=12, max_size=12),
    st.sets(st.sampled_from([(0, 9), (0, 4), (4, 9), (5, 6), (9, 12)])),
)
def test_a_parser_reads_back_the_text_and_its_spans(text, spans):
    in_order = sorted(spans, key=lambda span: (span[0], -span[1]))
    marks = [Mark(*span, text, text, text, 0.5, href=text) for span in in_order]
    read = Reader(highlight(text, marks, page_offsets=[0, 4]))
    assert (read.text, read.open) == (text, [])
    assert set(read.spans) == {(*span, text) for span in spans}


def test_a_long_text_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(markup, "MOST_CHARACTERS", 4)
    marks = [Mark(0, 7, "ORG", "Zentary", None, 1), Mark(8, 12, "ORG", "Harl", None, 1)]
    read = Reader(highlight("Zentary Harl", marks))
    assert (read.text, read.open) == ("Showing the first 4 of 12 characters.Zent", [])

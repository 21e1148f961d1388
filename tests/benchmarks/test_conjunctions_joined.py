from benchmarks.conjunctions_joined import Tally
from models.crf.labels import Span

TEXT = "Owen and Mrs Priya Strake sold Harl & Co to Zentary and Morvath. Terms and Conditions"
CONJUNCTIONS = [TEXT.index(words) for words in ("and Mrs", "& Co", "and Morvath", "and Cond")]


def names(kind, *texts, **completed):
    return {
        Span(TEXT.index(text), TEXT.index(text) + len(text), kind): completed.get(text)
        for text in texts
    }


LABELS = names("PER", "Owen", "Priya Strake", Owen="Owen Strake") | names(
    "ORG", "Harl & Co", "Zentary", "Morvath"
)


def rows(found):
    tally = Tally()
    tally.add("a", TEXT, CONJUNCTIONS, LABELS, found)
    return [row[1:] for row in tally.rows()]


def test_the_labels_themselves_are_all_right_and_a_heading_is_not_judged():
    assert rows(LABELS) == [
        *[("1", "100.0%")] * 3,
        ("3", "100.0%"),
        *[(1, "100.0%")] * 2,
    ]


def test_a_cut_name_an_invented_name_and_a_name_left_short_are_each_wrong():
    people = names("PER", "Owen", "Priya Strake")
    companies = names("ORG", "Harl", "Co", "Zentary", "Morvath", Morvath="Zentary Morvath")
    assert rows(people | companies) == [*[("1", "0.0%")] * 3, ("3", "0.0%"), *[(1, "0.0%")] * 2]

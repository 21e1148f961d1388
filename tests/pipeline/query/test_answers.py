"""What counts once, and who is where today."""

from hypothesis import given
from hypothesis import strategies as st

from pipeline.answers.opening import open_answers
from pipeline.answers.questions import with_sentences
from pipeline.answers.sentences import sentence_around, with_label
from tests.transforms.parties.linked import Linked, by
from transforms.store.reading import OutputReader

HARL = "Harl Limited"
TRADE = (
    "Appendix 3Y\nName of entity\t[ORG Harl Limited]\nName of Director\t[PER Ida Quill]\n"
    "Date of last notice\t1 May 2024\nDate of change\t3 April 2025\nNumber acquired\t4,000\n"
    "Value/Consideration\t$1.25 per share\nNature of change\tOn-market trade"
)


def on(day, text):
    return f"{day}\n\n{by(HARL, text)}"


def joins(person, role, more=""):
    return f"The Company has appointed [PER {person}] as [ROLE {role}]{more}."


def ask(out, view, columns):
    with open_answers(OutputReader(str(out.folder))) as answers:
        query = f"select {columns} from ({with_sentences(view, f'bare.{view}')}) order by all"
        return [tuple(map(str, row)) for row in answers.database.sql(query).fetchall()]


def test_a_change_counts_once_however_it_is_told_and_is_new_only_at_first(tmp_path):
    first = on("4 March 2025", joins("Nerida Voskuyl", "Chief Operating Officer"))
    out = Linked(tmp_path).add(a=first, copy=first).link()
    assert ask(out, "changes", "person, told, is_new") == [("Nerida Voskuyl", "1", "True")]
    out.add(
        b=on("9 March 2025", joins("Nerida Anne Voskuyl", "COO", ", effective 1 April 2025")),
        c=on("9 March 2025", joins("Nerida Voskuyl", "Chief Technology Officer")),
        d=on("4 June 2028", joins("Nerida Voskuyl", "Chief Operating Officer")),
    ).link()
    assert ask(out, "changes", "date, role, effective_date, told, is_new") == [
        ("2025-03-09", "COO", "2025-04-01", "2", "False"),
        ("2025-03-09", "Chief Technology Officer", "None", "1", "True"),
        ("2028-06-04", "Chief Operating Officer", "None", "1", "True"),
    ]


def test_what_is_new_can_be_told_from_the_documents_that_share_its_parties(tmp_path):
    other = by("Morvath Limited", joins("Colm Eskerdale", "Director"))
    out = Linked(tmp_path).add(a=on("4 March 2025", joins("Nerida Voskuyl", "Chair")), b=other)
    out.add(
        c=on("9 March 2025", joins("Nerida Anne Voskuyl", "Chair")),
        d=on("9 March 2025", joins("Ida Quill", "Director")),
    ).link()
    with open_answers(OutputReader(str(tmp_path)), only_news=True) as answers:
        rows = answers.database.sql("select told, is_new from bare.changes order by all").fetchall()
    assert rows == [(1, True), (2, False)]


def test_a_notice_that_is_lodged_again_counts_once(tmp_path):
    other_day = TRADE.replace("3 April", "4 April")
    out = Linked(tmp_path).add(a=TRADE, b=f"Amended\n{TRADE}", c=other_day).link()
    assert ask(out, "trades", "changed_on, told, sentence") == [
        ("2025-04-03", "2", "Number acquired 4,000"),
        ("2025-04-04", "1", "Number acquired 4,000"),
    ]


def test_a_deal_is_shown_by_the_telling_that_has_its_price(tmp_path):
    buys = "[ORG Harl] has agreed to acquire [ORG Brell Haulage Pty Ltd]"
    out = Linked(tmp_path).add(
        a=on("1 May 2025", f"{buys}."), b=on("2 May 2025", f"{buys} for A$4.5 million.")
    )
    assert ask(out.link(), "deals", "date, amount, told") == [("2025-05-02", "4500000.0", "2")]


def test_people_are_present_or_past_by_the_latest_word(tmp_path):
    signed = "[OFFICER [PER Colm Eskerdale], [ROLE Chair]], thanked the staff."
    out = Linked(tmp_path).add(
        a=on("1 May 2024", joins("Ida Quill", "Director") + " " + joins("Perrin Tane", "Director")),
        b=on("1 May 2025", "[PER Colm Eskerdale] will retire as [ROLE Chair] on 30 June 2025."),
        c=on("1 June 2025", signed),
        d=on("2 June 2025", "[PER Ida Quill] has resigned as [ROLE Director]."),
        e=on("3 June 2025", joins("Perrin Tane", "Chair")),
    )
    assert ask(out.link(), "people", "person, status, roles") == [
        ("Colm Eskerdale", "past", "Chair"),
        ("Ida Quill", "past", "Director"),
        ("Perrin Tane", "present", "Chair; Director"),
    ]


def test_a_mention_has_its_own_sentence(tmp_path):
    text = (
        "Ore was mined 😀 today. Then Mr. [PER Ida Quill] of Brell Inc. signed for it. It rained."
    )
    long = f"{'word ' * 100}[PER Colm Eskerdale]{' word' * 100}"
    found = dict(ask(Linked(tmp_path).add(a=text, b=long).link(), "mentions", "party, sentence"))
    assert found["Ida Quill"] == "Then Mr. Ida Quill of Brell Inc. signed for it."
    assert set(found["Colm Eskerdale"].split()) == {"word", "Colm", "Eskerdale"}


@given(st.lists(st.sampled_from(["It", "rose.", " ", "\n", "\t", "x" * 200, "Mr."])), st.data())
def test_a_sentence_holds_its_mention_and_stays_near_it(pieces, data):
    text = "".join(pieces)
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    for widen in (sentence_around, with_label):
        first, last = widen(text, start, end)
        assert max(0, start - 300) <= first <= start
        assert end <= last <= min(len(text), end + 300)


def test_an_output_that_is_not_linked_is_answered_and_left_alone(tmp_path):
    out = Linked(tmp_path).add(a=on("4 March 2025", joins("Ida Quill", "Chair"))).link()
    [(party_id,)] = ask(out, "changes", "person_id")
    out.add(b=on("4 March 2025", joins("Colm Eskerdale", "Director")))
    assert len(ask(out, "changes", "person")) == 2
    assert (party_id,) in ask(out, "changes", "person_id")
    assert len(out.rows("parties")) == 2

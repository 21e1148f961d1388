"""From claims to rows. The claims are written here, so no model is needed."""

import pytest

from models.facts.model import Scale
from models.facts.questions import DETAILS, Claim
from models.facts.reading import NOTHING, UNDERSTOOD
from tests.transforms.marked import resolved
from transforms.facts.reading import make_reading
from transforms.facts.step import with_claims
from transforms.segment import segment

COLM = "[PER Colm Eskerdale]"


def read(marked, *claims, scales=None, issuer="Zentary Ltd"):
    """A claim is a label, two mentions' words, a chance, and then the words of any details."""
    analysis = segment(resolved(marked, metadata={"issuer": issuer}))
    reading = make_reading(analysis)
    index = {reading.text[own.start : own.end]: at for at, own in enumerate(reading.mentions)}
    index |= {"": NOTHING, "@": UNDERSTOOD}
    made = []
    for label, first, second, chance, *words in claims:
        details = [{index[word]: 1.0} for word in [*words, "", ""][: len(DETAILS[label])]]
        made.append(Claim(label, index[first], index[second], chance, tuple(details)))
    return with_claims(analysis, reading, made, scales or {})


def rows(analysis):
    return [(own.status, own.role, own.organisation) for own in analysis.positions]


def test_a_post_has_one_row_with_its_fullest_spelling_and_the_sentence_of_its_change():
    analysis = read(
        f"[ROLE Chief Executive Officer] {COLM} is leaving. Mr [PER Eskerdale] will retire as "
        "[ROLE CEO] on 1 May 2025. The Board thanks him.",
        ("holds", "Colm Eskerdale", "Chief Executive Officer", 0.99, "@"),
        ("leaves", "Colm Eskerdale", "Chief Executive Officer", 0.7, "@"),
        ("leaves", "Eskerdale", "CEO", 0.9, "@", "1 May 2025"),
        ("leaves", "Eskerdale", "", 0.9),
    )
    [row] = analysis.positions
    assert (row.person, row.role, row.role_class) == (
        "Colm Eskerdale",
        "Chief Executive Officer",
        "ceo",
    )
    assert (row.status, row.event, str(row.effective_date)) == ("leaves", "resigned", "2025-05-01")
    assert (row.person_key, row.organisation_key) == ("colm eskerdale", "zentary ltd")
    assert row.organisation_from_issuer
    assert analysis.entities[row.entity_id].text == "Eskerdale"
    sentence = analysis.document.text[row.start : row.end]
    assert sentence == "Mr Eskerdale will retire as CEO on 1 May 2025."


@pytest.mark.parametrize(
    ("left", "wanted"), [("9 June 2025", ["joins", "leaves"]), ("", ["joins"])]
)
def test_a_post_is_both_taken_and_left_only_on_two_days(left, wanted):
    analysis = read(
        f"{COLM}, [ROLE Director] (appointed 1 May 2025, resigned 9 June 2025)",
        ("joins", "Colm Eskerdale", "Director", 0.9, "@", "1 May 2025"),
        ("leaves", "Colm Eskerdale", "Director", 0.85, "@", left),
    )
    assert [row.status for row in analysis.positions] == wanted


def test_a_list_of_directorships_gives_a_row_for_each_company():
    analysis = read(
        f"{COLM} is a director of [ORG Harl Ltd] (since 2019), [ORG Morvath Ltd] and "
        "[ORG Vorley plc], which owns [ORG Quill Ltd].",
        ("holds", "Colm Eskerdale", "director", 0.9, "Harl Ltd"),
    )
    assert [row[2] for row in rows(analysis)] == ["Harl Ltd", "Morvath Ltd", "Vorley plc"]


def test_a_change_needs_a_word_of_coming_or_going():
    claim = ("leaves", "Colm Eskerdale", "CEO", 0.9, "@")
    assert rows(read(f"[ROLE CEO], {COLM}", claim)) == []
    assert rows(read(f"Resignations:\n\n[ROLE CEO], {COLM}", claim)) != []


@pytest.mark.parametrize(
    ("body", "role"),
    [
        ("on the Risk Committee", "Chair of the Risk Committee"),
        ("a [ROLE Risk Committee member]", "Chair of the Risk Committee"),
        ("on the Board", "Chair"),
    ],
)
def test_a_bare_chair_is_that_of_the_body_before_it(body, role):
    text = f"{COLM} stays {body} and will become [ROLE Chair]."
    assert rows(read(text, ("joins", "Colm Eskerdale", "Chair", 0.9, "@")))[0][1] == role


@pytest.mark.parametrize(("verb", "count"), [(", who was", 1), (" were each", 2)])
def test_one_persons_appointment_is_not_that_of_others_in_the_list(verb, count):
    analysis = read(
        f"They are [PER Ida Quill] and {COLM}{verb} appointed as a [ROLE Director].",
        ("joins", "Ida Quill", "Director", 0.7, "@"),
        ("joins", "Colm Eskerdale", "Director", 0.9, "@"),
    )
    assert [own.person for own in analysis.positions] == ["Ida Quill", "Colm Eskerdale"][-count:]


def test_a_lone_given_name_is_nobody():
    claim = ("joins", "Bev", "Chair", 0.9, "@")
    assert rows(read("We welcome [PER Bev] as [ROLE Chair].", claim)) == []
    assert rows(read("We welcome Ms [PER Bev] as [ROLE Chair].", claim)) != []


def test_an_organisation_that_is_not_known_is_null():
    claim = ("holds", "Colm Eskerdale", "Partner", 0.9)
    text = f"{COLM}\n[ROLE Partner]"
    assert rows(read(text, (*claim, ""))) == [("holds", "Partner", None)]
    [row] = read(text, (*claim, "@"), issuer="").positions
    assert (row.organisation, row.organisation_from_issuer) == (None, False)


def test_a_labels_scale_gives_the_confidence_and_drops_what_is_below_its_threshold():
    text, claim = f"{COLM} was [ROLE Chair].", ("held", "Colm Eskerdale", "Chair", 0.8, "@")
    [row] = read(text, claim, scales={"held": Scale(0.5, 0, 0.6)}).positions
    assert row.confidence == pytest.approx(2 / 3)
    assert read(text, claim, scales={"held": Scale(0.5, 0, 0.7)}).positions == ()


def test_a_relation_has_one_row_with_the_sentence_that_gives_its_value():
    analysis = read(
        "Buying [ORG Harl]\n\nWe will buy [ORG Harl Gas Ltd] for US$2.5m. It is a good day.",
        ("acquires", "@", "Harl", 0.9),
        ("acquires", "We", "Harl Gas Ltd", 0.8, "US$2.5m"),
        ("acquires", "Harl Gas Ltd", "We", 0.6),
    )
    [row] = analysis.relations
    assert (row.relation, row.subject, row.object) == ("acquires", "Zentary Ltd", "Harl Gas Ltd")
    assert (row.subject_key, row.object_key) == ("zentary ltd", "harl gas ltd")
    assert (row.value, row.amount, row.currency, row.percent) == ("US$2.5m", 2_500_000, "USD", None)
    assert analysis.document.text[row.start : row.end] == "We will buy Harl Gas Ltd for US$2.5m."


def test_a_relation_with_an_unknown_issuer_is_left_out():
    assert read("We bought [ORG Harl].", ("acquires", "We", "Harl", 0.9), issuer="").relations == ()

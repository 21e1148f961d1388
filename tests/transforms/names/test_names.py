import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gazetteers.registers import Register
from tests.transforms.marked import resolved
from transforms.names.keys import name_key


@pytest.mark.parametrize(
    ("type", "spellings"),
    [
        (
            "ORG",
            [
                "Harl & Pennifold Pty Ltd",
                "HARL AND PENNIFOLD PTY. LIMITED",
                "The Harl&Pennifold Proprietary Limited",
            ],
        ),
        ("ORG", ["Harl & Pennifold Pty Ltd", "Harl & Pennifold P/L"]),
        ("ORG", ["Zentary (W.A.) N.L.", "ZENTARY (WA) NL", "Zentary WA No Liability"]),
        ("ORG", ["O’Dwyer Société, Inc.", "O'DWYER SOCIETE INCORPORATED"]),
        ("ORG", ["Morvath Company Limited (The)", "Morvath Co. Ltd"]),
        ("PER", ["Nerida Voskuyl", "VOSKUYL, Nerida", "Dr Nerida Voskuyl AO"]),
        ("PER", ["R. L. Ashgrove", "RL Ashgrove", "R L ASHGROVE"]),
        ("PER", ["Bjørn Wałęsky-Næss", "Bjorn Walesky Naess"]),
        ("PER", ["Colm Eskerdale Jnr", "Colm Eskerdale, Jr.", "Eskerdale, Colm, Jr."]),
        ("PER", ["Farid Hashmat", "Tan Sri Dato’ Seri Dr Farid Hashmat", "Datuk Farid Hashmat"]),
        ("PER", ["Colm Eskerdale", "Justice Colm Eskerdale", 'Colm "Big C" Eskerdale']),
        ("PER", ["Colm Eskerdale", "Colm (C.J.) Eskerdale", "Colm ‘Col’ Eskerdale"]),
        ("ORG", ["Drossel Aktiengesellschaft", "Drossel AG", "DROSSEL A.G."]),
        ("ORG", ["Brell Sendirian Berhad", "Brell Sdn. Bhd."]),
        ("ORG", ["Sørvath Société Anonyme", "Sorvath S.A."]),
        ("ORG", ["Morvath AB (publ)", "Morvath Aktiebolag", "Morvath AB"]),
        ("ASSET", ["Mt Drossel Project", "MOUNT DROSSEL PROJECT"]),
    ],
)
def test_spellings_of_one_name_share_a_key(type, spellings):
    assert len({name_key(name, type) for name in spellings}) == 1


@pytest.mark.parametrize(
    ("type", "names"),
    [
        (
            "ORG",
            [
                "Zentary Gold Limited",
                "Zentary Gold Operations Pty Ltd",
                "Zentary Gold Pty Ltd",
                "Zentary Gold plc",
            ],
        ),
        ("ORG", ["Zentary Fund 1", "Zentary Fund 2", "東京金属", "大阪金属"]),
        ("PER", ["Justice Voskuyl", "Voskuyl", "Tan Voskuyl", "李伟", "李薇"]),
        (
            "PER",
            [
                "Colm Eskerdale",
                "Marta Eskerdale",
                "Colm Eskerdale Jr",
                "Colm A Eskerdale",
                "Colm B Eskerdale",
            ],
        ),
    ],
)
def test_different_names_have_different_keys(type, names):
    assert len({name_key(name, type) for name in names}) == len(names)


@given(
    st.lists(
        st.sampled_from(["Harl", "&", "and", "Öre", "Pty.", "Limited", "(W.A.)", "X-2", "O'Dwyer"]),
        min_size=1,
    )
)
def test_a_key_ignores_case_and_the_choice_of_abbreviation(words):
    name = " ".join(["Zentary", *words])
    assert name_key(name) == name_key(name.upper().replace("&", "AND").replace("LIMITED", "LTD."))


@pytest.mark.parametrize(
    ("marked", "fullest"),
    [
        # companies
        (
            '[ORG Zentary Gold Limited] ("[ORG ZG Mines]") said. [ORG ZG Mines]',
            "Zentary Gold Limited",
        ),
        (
            "[ORG Zentary Gold Ltd] ACN 000 111 222 ([ORG ASX]: ZGX) rose. [ORG ZGX]",
            "Zentary Gold Ltd",
        ),
        ("[ORG Zentary Gold Limited] rose. [ORG ZENTARY GOLD LTD]", "Zentary Gold Limited"),
        ("[ORG Zentary Gold Limited] rose. [ORG Zentary]", "Zentary Gold Limited"),
        ("The [ORG Office of Water and Soil] wrote. [ORG OWS]", "Office of Water and Soil"),
        (
            "[ORG Zentary Gold Operations Pty Ltd], [ORG Zentary Gold Limited]. [ORG Zentary]",
            "Zentary Gold Limited",
        ),
        (
            "[ORG Zentary Gold Limited] owns [ORG Zentary Gold Operations Pty Ltd]",
            "Zentary Gold Operations Pty Ltd",
        ),
        ("[ORG Zentary Operations Pty Ltd] is owned by [ORG Zentary]", "Zentary"),
        ("[ORG ASX Settlement Pty Ltd] is owned by [ORG ASX]", "ASX"),
        ("[ORG Zentary Gold Limited] and [ORG Zentary Energy Limited]. [ORG Zentary]", None),
        (
            "[ORG Zentary Energy Ltd] and [ORG Zentary Gold Ltd] ([ORG Zentary]). [ORG Zentary]",
            "Zentary Gold Ltd",
        ),
        ("[ORG Zentary Gold Limited] (formerly [ORG Morvath])", "Morvath"),
        ("[ORG Zentary Gold Limited] ([ORG Morvath])", "Morvath"),
        ("[ORG Nerida Sands Explorers] ([ORG NSX]: NSE). [ORG NSX]", "NSX"),
        (
            "[ORG Harl Water Trust] (ABN 00 111 222 333 (“[ORG Bidco]”). [ORG Bidco]",
            "Harl Water Trust",
        ),
        (
            "[ORG Harl] rose. [ORG Harl] fell. [ORG Harl] sold [ORG Harl Goodwill]. [ORG Harl]",
            "Harl",
        ),
        # people
        ("[PER Perrin Ashgrove] and [PER Nerida Voskuyl]. Ms [PER Voskuyl]", "Nerida Voskuyl"),
        ("[PER Colm=Colm Eskerdale] and [PER Marta Eskerdale]. [PER Eskerdale]", None),
        (
            "[PER Colm=Colm Eskerdale] and [PER Marta Eskerdale]. [PER C Eskerdale]",
            "Colm Eskerdale",
        ),
        (
            "Mr [PER Colm Eskerdale] and Mrs [PER Marta Eskerdale]. Mrs [PER Eskerdale]",
            "Marta Eskerdale",
        ),
        ("Mr [PER Colm Eskerdale] thanks Mrs [PER Eskerdale]", "Eskerdale"),
        ("[PER Colm Eskerdale] and [PER Cara Eskerdale]. [PER C Eskerdale]", None),
        ("[PER Thomas James Ashgrove]. [PER Tom Ashgrove]", "Thomas James Ashgrove"),
        ("[PER Paula Ashgrove]. [PER Paul Ashgrove]", "Paul Ashgrove"),
        ("[PER Douglas Ashgrove] joins. [PER Doug]", "Douglas Ashgrove"),
        (
            "[PER Alasdair (Sandy) Ashgrove] joins. [PER Sandy Ashgrove]",
            "Alasdair (Sandy) Ashgrove",
        ),
        ("[PER Anwen van der Torr] joins. Ms [PER van der Torr]", "Anwen van der Torr"),
        ("[PER Thomas Ashgrove] met Mr [PER Thomas]", "Thomas"),
        ("[PER Zhang Weilun] joins. Mr [PER Zhang]", "Zhang Weilun"),
        ("[PER Zhang Wei Lun] joins. [PER Weilun Zhang]", "Zhang Wei Lun"),
        ("[PER Perrin Tan Wei Lun] joins. Mr [PER Tan]", "Perrin Tan Wei Lun"),
        ("[PER Inés Valcárcel Ortuño] joins. Ms [PER Valcárcel]", "Inés Valcárcel Ortuño"),
        ("[PER Inés Valcárcel Ortuño] joins. [PER Inés Valcárcel]", "Inés Valcárcel Ortuño"),
        ("[PER Inés Valcárcel Ortuño] and [PER Inés Valcárcel Ruiz]", "Inés Valcárcel Ruiz"),
        ("[PER Colm Eskerdale Secretary] signed. [PER Colm Eskerdale]", "Colm Eskerdale"),
        ("[PER R Ashgrove\nR Voskuyl] attended. [PER R Voskuyl]", "R Voskuyl"),
        ("[PER Marta Elizabeth\nMarta Voskuyl] attended. [PER Marta Voskuyl]", "Marta Voskuyl"),
        # the other types
        ("The [ASSET Mulga Flat Gold Project]. At [ASSET Mulga Flat]", "Mulga Flat Gold Project"),
        ("[ASSET Mulga Flat North] lies by [ASSET Mulga Flat]", "Mulga Flat"),
        ("The [LAW Mining Act 1978]. The [LAW Mining Act]", "Mining Act 1978"),
        ("[LOC West Africa] and [LOC Western Australia]. Perth [LOC WA]", "Western Australia"),
        ("[ROLE Chief Financial Officer]. The [ROLE CFO]", "Chief Financial Officer"),
        # a tagger's slips
        ("The Office of Water and Soil (OWS) wrote. [ORG OWS]", "Office of Water and Soil"),
        ("Signed for Zentary Gold Pty Ltd today. [ORG Zentary]", "Zentary Gold Pty Ltd"),
        (
            "[ORG OWS] means the Office of Water and Soil in Perth. [ORG OWS]",
            "Office of Water and Soil",
        ),
        ("[ORG@0.4 Zentary Quarterly Highlights]. [ORG Zentary]", "Zentary"),
        ("About [ORG Zentary\nZentary] is a miner. [ORG Zentary]", "Zentary"),
    ],
)
def test_the_last_mention_gets_its_fullest_form(marked, fullest):
    assert resolved(marked).entities[-1].canonical_name == fullest


def test_a_short_form_has_the_key_of_its_full_name():
    entities = resolved("[ORG Zentary Gold Limited]. [ORG Zentary]").entities
    assert {entity.name_key for entity in entities} == {"zentary gold ltd"}


def test_a_lone_surname_has_no_key_to_join_strangers_by():
    [entity] = resolved("Mr [PER Eskerdale] spoke").entities
    assert (entity.canonical_name, entity.name_key) == ("Eskerdale", None)


@pytest.mark.parametrize(
    ("mention", "wanted"),
    [
        ("[LOC@0.6 Morvath]", ("ORG", "Morvath Gold Ltd")),
        ("[LOC Morvath]", ("LOC", "Morvath")),
        ("Mr [PER Morvath]", ("PER", "Morvath")),
    ],
)
def test_a_defined_short_form_is_a_company_unless_the_tagger_is_sure_otherwise(mention, wanted):
    entity = resolved(f'[ORG Morvath Gold Ltd] ("Morvath") said. {mention} rose').entities[-1]
    assert (entity.type, entity.canonical_name) == wanted


REGISTER = Register(
    (
        ("ZENTARY GOLD LIMITED", "ZGX"),
        ("HARL & PENNIFOLD LTD", "HPA"),
        ("HARL & PENNIFOLD LTD", "HPB"),
        ("MORVATH GROUP", "MVG"),
        ("DROSSEL LIMITED", "DRA"),
        ("DROSSEL PLC", "DRB"),
    )
)


@pytest.mark.parametrize(
    ("marked", "code"),
    [
        ("[ORG Zentary Gold Ltd] rose. [ORG Zentary]", "ZGX"),
        ("[ORG Zentary Gold]", "ZGX"),
        ("[ORG Harl and Pennifold Limited]", "HPA"),
        ("[ORG Harl and Pennifold Limited] (ASX: HPB) announces", "HPB"),
        ("[ORG Morvath Group Limited]", "MVG"),
        ("[ORG Morvath Group Pty Ltd]", None),
        ("[ORG Zentary Gold Pty Ltd]", None),
        ("[ORG Zentary Gold Operations Pty Ltd]", None),
        ("[ORG Drossel]", None),
        ("[ASSET Zentary Gold]", None),
    ],
)
def test_register_codes(marked, code):
    assert resolved(marked, REGISTER).entities[-1].register_code == code


PIECES = [
    "[ORG Zentary Gold Ltd]", "[ORG Zentary]", "[ORG ZG]", "[ORG &]", "[PER .]", "[PER Li]",
    "[PER Li Wen]", "[PER Jr]", "[ROLE Chair]", "[OFFICER [ROLE CEO of [ORG ZG]], [PER Wen, Li]]",
    "[ROLE [ORG ASX]]", "[OFFICER x]", "[GENE p53]", "[ASSET Pit]", "[LOC@0.3 Zentary]",
    " (", ") ", " ", "\n", "\n\n", "\f", '"', " and ", " resigned as ", "ASX: ZGX",
    "31/02/2025", "1 ſep 2025", "Re:", "Appendix 3Y", "Name of Director ", " Limited", "İ", ", ",
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_entities_are_resolved_without_moving_them(pieces):
    analysis = resolved("".join(pieces))
    assert all(analysis.document.text[e.start : e.end] == e.text for e in analysis.entities)
    assert all(
        analysis.entities[position.entity_id].type == "PER" for position in analysis.positions
    )


def test_a_quoted_short_form_resolves_to_the_untagged_name_before_it():
    marked = "a deal with Brasmere Global Payments (“[ORG Brasmere]”). [ORG Brasmere] paid."
    assert resolved(marked).entities[-1].canonical_name == "Brasmere Global Payments"


def test_a_quoted_short_form_of_an_asset_is_not_a_companys_full_name():
    marked = "the [ASSET Brasmere Gold Project] (“Brasmere”). [ORG Brasmere] paid."
    assert resolved(marked).entities[-1].canonical_name == "Brasmere"


def test_a_familiar_name_longer_than_the_given_one_is_the_same_person():
    marked = (
        "[PER Ian (‘Sandy’) Strake] met. [PER Sandy Strake] and [PER S Strake] signed. "
        "Mr [PER Strake] left."
    )
    assert {entity.name_key for entity in resolved(marked).entities} == {"ian strake"}


def test_a_mention_of_marks_alone_is_nobodys_short_form():
    found = resolved(
        "It sells in the [LOC U][LOC .]S and abroad. "
        "[ORG Zentary Limited] ([LOC Perth]) is in [LOC Corvane Bay] (Perth)."
    )
    assert [entity.name_key for entity in found.entities[:3]] == ["u", None, "zentary ltd"]
    assert found.entities[-1].canonical_name == "Corvane Bay"


WORDS = [
    "Zentary", "Limited", "Mr", "of", "&", ".", "-", "(", ")", '"', "’s", "ASX:", "\n", "™", "U.S",
    "the Company",
]  # fmt: skip
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)
kinds = st.sampled_from(["", "", "ORG", "PER", "LOC", "ASSET", "LAW", "ROLE", "OFFICER"])


@settings(max_examples=600)
@given(st.lists(st.tuples(kinds, phrases), max_size=10))
def test_no_span_that_a_model_may_give_loses_the_document(parts):
    marked = " ".join(f"[{kind} {text}]" if kind and text.strip() else text for kind, text in parts)
    assert len(resolved(marked).entities) == marked.count("]")


def test_the_end_of_a_word_is_no_legal_form():
    [company] = resolved("BRIGHTWATER FINDS MORE ZINC\n\n[ORG Brightwater] said so.").entities
    assert company.canonical_name == "Brightwater"

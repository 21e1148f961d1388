import pytest

from tests.transforms.parties.linked import Linked, appoints, by, linked, news
from transforms.parties.corrections import read_corrections

HARL, MORVATH = "Harl Limited", "Morvath Gold Limited"
BUYS = "[ORG Harl] has agreed to acquire [ORG Brell Haulage Pty Ltd] for A$4.5 million."


def test_same_joins_until_its_line_is_deleted(tmp_path):
    out = linked(tmp_path, by(HARL), by(MORVATH), news("Morvath Gold"))
    before = out.ids
    out.link("same,HARL LTD,Morvath Gold Limited")
    assert len(set(out.ids.values())) == 1
    assert "correction" in {row["reason"] for row in out.links.values()}
    assert out.link().ids == before


def test_different_parts_a_party_and_tomorrows_documents_too(tmp_path):
    out = linked(tmp_path, by(MORVATH), news("Morvath Gold Ltd"), news("Morvath"))
    before = out.ids["a", "morvath gold ltd"]
    line = "different,Morvath,Morvath Gold"
    assert out.link(line).groups("morvath") == ["ab", "c"]
    assert out.ids["a", "morvath gold ltd"] == before
    assert out.add(d=news("Morvath", "Harl")).link(line).groups("morvath") == ["ab", "cd"]


def test_files_tell_namesakes_apart_and_join_them(tmp_path):
    people = [(HARL, "Nerida Voskuyl"), (MORVATH, "Nerida Voskuyl"), (HARL, "Nerida Voskuyl")]
    people += [(at, "John Smith") for at in (HARL, MORVATH, "Drossel Limited")]
    out = linked(tmp_path, *(appoints(*own, f"Notice {n}.") for n, own in enumerate(people)))
    out.link(
        "different,Nerida Voskuyl,Nerida Voskuyl,B.TXT",
        r"same,John Smith,Mr John Smith,in\d.txt,/in/e.txt",
    )
    assert (out.groups("voskuyl"), out.groups("smith")) == (["ac", "b"], ["de", "f"])
    assert out.stamp.notes == []


def test_what_is_no_name_loses_its_links_and_its_facts(tmp_path):
    out = linked(tmp_path, by(HARL, BUYS), news("Brell Haulage Pty Ltd"), news("Drossel", "Harl"))
    facts = out.rows("relations")
    assert len(facts) == 1
    out.link("not a name,Brell Haulage Pty Ltd,,a.txt", "not a name,drossel")
    assert (out.groups("brell"), out.groups("drossel"), out.rows("relations")) == (["b"], [], [])
    assert out.link().rows("relations") == facts


def test_a_wrong_fact_leaves_its_table_and_comes_back_with_its_line_gone(tmp_path):
    leaves = "[PER Colm Eskerdale] has resigned as [ROLE Chair]."
    out = linked(
        tmp_path,
        appoints(HARL, "Robert John Voskuyl", leaves),
        appoints(HARL, "Robert Voskuyl", "Notice."),
        appoints(HARL, "Robert Voskuyl", BUYS),
    )
    officers, relations = out.rows("officers"), out.rows("relations")
    lines = ["wrong,Robert Voskuyl,,a.txt,,appointed", "wrong,Brell Haulage,Harl,,,acquires"]
    out.link(*lines)
    assert [row for row in officers if row not in out.rows("officers")] == officers[:1]
    assert (out.rows("relations"), out.stamp.counts["wrong"], out.stamp.notes) == ([], 2, [])
    assert out.add(d=by(HARL, BUYS)).link(*lines).rows("relations") == []
    out.remove(2).link()
    assert sorted(out.rows("officers"), key=repr) == sorted(officers, key=repr)
    assert out.rows("relations") == relations


def test_a_detail_picks_one_of_several_facts(tmp_path):
    text = "The Company has appointed [PER Colm Eskerdale] as [ROLE Chair] and [ROLE Secretary]."
    out = linked(tmp_path, by(HARL, text)).link("wrong,Colm Eskerdale,,,,position,secretary")
    assert [row["role"] for row in out.rows("officers")] == ["Chair"]


def test_a_wrong_change_of_name_joins_nothing(tmp_path):
    out = linked(tmp_path, f"[ORG {HARL}] (formerly [ORG {MORVATH}]) has begun drilling.")
    assert len(out.rows("parties")) == 1
    assert len(out.link(f"wrong,{HARL},{MORVATH},,,renamed").rows("parties")) == 2


def test_lines_that_cannot_be_followed_are_reported_and_the_rest_hold(tmp_path):
    out = Linked(tmp_path).add(a=appoints(HARL, "Colm Eskerdale"), b=news(MORVATH, "Drossel"))
    out.link(
        f"same,{HARL},Nobody Limited",
        f"not a name,{HARL},,b.txt",
        "wrong,Colm Eskerdale,,,,leaves",
        f"same,{HARL},{MORVATH}",
        f"different,{MORVATH},{HARL}",
        f"same,Colm Eskerdale,{HARL}",
        "not a name,Drossel",
    )
    assert out.stamp.notes == [
        "Line 2 matches nothing: no document names 'Nobody Limited'",
        "Line 3 matches nothing: 'b.txt' does not name 'Harl Limited'",
        "Line 4 matches nothing: 'Colm Eskerdale' has no such fact",
        "Line 5 contradicts line 6",
        "Line 7 names a company and a person, who cannot be one party",
    ]
    assert len(out.rows("parties")) == 3


def read(tmp_path, content):
    path = tmp_path / "corrections.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [own.wording for own in read_corrections(str(path))]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffCorrection;Name;Other\r\nSame;Société Harl;Brell, Inc\r\n;;\r\n",
        "Mine\n\nNotes\tOTHER NAME\tname\tAction\nseen\tBrell, Inc\tSociété Harl\tMERGE\n",
        'correction,name,other\rsame as, Société Harl ,"Brell, Inc"\r'.encode("cp1252"),
        'correction,name,other,\nsame,Société Harl,"Brell, Inc",\n'.encode("utf-16"),
    ],
)
def test_a_file_as_a_spreadsheet_saves_it(tmp_path, content):
    assert read(tmp_path, content) == ["same|Société Harl|Brell, Inc||||"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("alike,Harl,Brell", "has the correction 'alike'"),
        ("same,,Brell", "has no name"),
        ("same,Harl", "says 'same', but has no other name"),
        ("different,Harl Ltd,HARL LIMITED", "says that a name differs from itself"),
        ("not a name,Brell, Inc", "fills in 'other'"),
        ("wrong,Harl,,,marries", "has the fact 'marries'"),
        ("same,Harl,Brell,,,Inc", "has more cells than the header"),
    ],
)
def test_a_malformed_line_is_refused_with_its_number(tmp_path, line, cause):
    with pytest.raises(ValueError, match=f"line 4 {cause}"):
        read(tmp_path, f"correction,name,other,file,fact\nsame,Harl,Brell\n\n{line}\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("a,b\n", "Columns found: 'a', 'b'"), ("correction,name,fiel\n", "the column 'fiel'")],
)
def test_a_wrong_header_is_refused(tmp_path, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, content)

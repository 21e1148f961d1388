import json

import pytest

from gazetteers.registers import Register

COMPANIES = (("HARL & PENNIFOLD LIMITED", "HPL"), ("ZENTARY, SOCIÉTÉ LTD", "1ZY"))
CLASSIC = (
    '"HARL & PENNIFOLD LIMITED.",HPL,"Banks"\r\n"ZENTARY, SOCIÉTÉ LTD (THE)","1ZY","Energy"\r\n'
)
HEADED = (
    "ASX listed companies as at Mon Mar 03 2025\r\n\r\n"
    f"Company name,ASX code,GICS industry group\r\n{CLASSIC}"
)
CODE_FIRST = (
    '"ASX code","Company name","GICs"\n'
    '"HPL","HARL & PENNIFOLD LIMITED",""\n'
    '"1ZY","ZENTARY, SOCIÉTÉ LTD",""'
)
SEC_RECORDS = {
    str(number): {"cik_str": number, "ticker": code, "title": f"{name} /DE/"}
    for number, (name, code) in enumerate(COMPANIES)
}
SEC_TABLE = {
    "fields": ["cik", "name", "ticker"],
    "data": [[7, f"{name}/ADR", code] for name, code in COMPANIES],
}
OWN = (
    "Our list;;\n;;\nNotes;TICKER;Company Name\n"
    ";HPL;HARL & PENNIFOLD LIMITED\n;;\n; 1ZY ;ZENTARY, SOCIÉTÉ LTD\nSum"
)


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "list [1].csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Register.load([str(path)])

    return load


@pytest.mark.parametrize(
    "content",
    [
        HEADED,
        HEADED.replace("\r\n", "\r\r\n"),
        CLASSIC,
        CODE_FIRST,
        json.dumps(SEC_RECORDS),
        json.dumps(SEC_TABLE),
        OWN.encode("utf-8-sig"),
        OWN.encode("cp1252"),
        OWN.replace(";", "\t").encode("utf-16"),
        OWN.replace(";", "|"),
    ],
)
def test_every_layout_gives_the_same_companies(load, content):
    assert load(content).companies == COMPANIES


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("DROSSEL A/S", ("DROSSEL A/S",)),
        ("DROSSEL S.A.", ("DROSSEL S.A.",)),
        ("Drossel Inc. / Delaware", ("Drossel Inc",)),
        ("HARL/MORVATH BANKERS", ("HARL/MORVATH BANKERS",)),
        ("HARL AND COMPANY LIMITED", ("HARL AND COMPANY LIMITED",)),
        ("HARL FINANCE LLC AND HARL UK & ASIA PLC", ("HARL FINANCE LLC", "HARL UK & ASIA PLC")),
    ],
)
def test_names_are_as_a_text_would_write_them(load, written, names):
    assert load(f"name,code\n{written},ABC").names == names


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Sector;Price\nEnergy;3", "Columns found: 'Sector', 'Price'"),
        ("Firm,State\nHarl Ltd,NSW\nZentary Ltd,QLD", "Columns found: 'Firm', 'State'"),
        ("Company name\nHarl Ltd", "Columns found: 'Company name'"),
        ("", "empty"),
        ("name,code\n", "no row has both"),
        ("name,code\nDrossel, Inc,DRS", "line 2 has more cells"),
        ('{"0": {"ticker": "A", "ti', "not whole, valid JSON"),
        ('{"error": "rate limit"}', "Columns found: 'error'"),
        (b"PK\x03\x04...", "save it as CSV"),
    ],
)
def test_an_unusable_file_is_refused_with_its_name_and_the_cause(load, content, cause):
    with pytest.raises(ValueError, match=rf"list \[1\].csv.*{cause}"):
        load(content)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(ValueError, match="no such file"):
        Register.load([str(tmp_path / "gone.csv")])

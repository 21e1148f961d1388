import fsspec
import pytest

from gazetteers import tags
from gazetteers.own_lists import read_folder
from gazetteers.tagger import Gazetteers
from gazetteers.tokens import tokenize

NAMES = ["Société Quorvath", "Brell, Tane & Co"]
SAVED = {
    "plain": ("org.txt", "Société Quorvath\nBrell, Tane & Co\n".encode()),
    "notepad": ("Org.TXT", "\ufeff# ours\r\n Société Quorvath \r\n\r\nBrell, Tane & Co".encode()),
    "utf-16": ("orgs.txt", "Société Quorvath\r\nBrell, Tane & Co".encode("utf-16")),
    "windows": ("org.csv", 'Société Quorvath\r\n"Brell, Tane & Co"\r\n'.encode("cp1252")),
    "one headed column": ("Companies.csv", "Name\nSociété Quorvath\nBrell, Tane & Co\n".encode()),
    "columns": (
        "org.clients.csv",
        'Code,Company Name\nSQ,Société Quorvath\nBT,"Brell, Tane & Co"\n'.encode(),
    ),
    "title and semicolons": (
        "org.csv",
        "Clients;\n;\nNAME;code\nSociété Quorvath;SQ\n;\nBrell, Tane & Co;BT".encode(),
    ),
    "tabs": (
        "organisations 2024.txt",
        "code\tname\nSQ\tSociété Quorvath\nBT\tBrell, Tane & Co".encode(),
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_is_the_same_however_it_was_saved(tmp_path, way):
    name, data = SAVED[way]
    (tmp_path / name).write_bytes(data)
    (tmp_path / "README.md").write_text("Our lists")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert list(read_folder(str(tmp_path))) == [(tags.ORG | tags.ORG_NAME, NAMES)]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("clients.txt", b"Quorvath", "must start with a tag"),
        ("org.csv", b"Name\n", "no entries"),
        ("org.xlsx", b"PK", "save it as .txt"),
        ("org.csv", b"SQ,Quorvath\nBT,Brell\n", 'head the one to use "name"'),
        ("org.txt", bytes(range(9)), "not text"),
    ],
)
def test_an_unusable_list_is_refused_by_name(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ValueError, match=f"{name}.*{cause}"):
        Gazetteers.load([str(tmp_path)])


def test_a_short_list_in_two_scripts_is_read_as_utf_8(tmp_path):
    names = ["Société Quorvath", "Brell, Tane & Co 氟碱唤厕", "Wirra Mills Ltd"]
    (tmp_path / "loc.txt").write_text("\n".join(names), encoding="utf-8")
    assert list(read_folder(str(tmp_path))) == [(tags.LOC, names)]


def test_a_missing_or_empty_folder_is_refused(tmp_path):
    with pytest.raises(ValueError, match="does not exist"):
        Gazetteers.load([str(tmp_path / "lists")])
    with pytest.raises(ValueError, match="holds no lists"):
        Gazetteers.load([str(tmp_path)])


def test_lists_on_another_file_system_add_to_the_shipped_ones():
    fsspec.filesystem("memory").pipe("/own-lists/given_names.txt", b"quorvella\n")
    own, shipped = Gazetteers.load(["memory://own-lists"]).tag(tokenize("Quorvella Perth"))
    assert own == tags.GIVEN_NAME
    assert shipped & tags.LOC

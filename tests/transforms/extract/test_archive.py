import zipfile

import pytest

from tests.transforms.extract.made import archive, run, word
from tests.transforms.extract.pdfs import lines
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import fetch
from transforms.extract.settings import ExtractSettings


@pytest.fixture
def unpack(tmp_path, extractor):
    def read(data, **limits):
        (tmp_path / "day.zip").write_bytes(data)
        limited = Extractor(ExtractSettings(**limits)) if limits else extractor
        return {
            document.uri.removeprefix(f"{tmp_path}/"): document.failure or document.text
            for document in fetch(f"{tmp_path}/day.zip", None, limited)
        }

    return read


def test_members_of_every_kind_are_documents_and_the_rest_are_passed_over(unpack):
    data = archive(
        ("in/", ""),
        ("in/a.PDF", lines("Pellmont").pdf),
        ("in\\b.docx", word(f"<w:p>{run('Orrowan')}</w:p>")),
        ("c.csv", "text\nBrandt"),
        ("register.csv", "code,name\nPCL,Pellmont"),
        ("logo.png", "x"),
        ("__MACOSX/in/._a.PDF", "x"),
        (".git/d.txt", "x"),
    )
    assert unpack(data) == {
        "day.zip!/in/a.PDF": "Pellmont",
        "day.zip!/in/b.docx": "Orrowan",
        "day.zip!/c.csv": "Brandt",
    }


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_name_is_never_a_path_and_no_member_hides_another(unpack, tmp_path):
    data = archive(("../a.txt", "Una"), (f"{tmp_path}/b.txt", "Ivo"), *[("a.txt", "Zoe")] * 2)
    assert unpack(data) == {
        "day.zip!/a.txt": "Una",
        f"day.zip!{tmp_path}/b.txt": "Ivo",
        "day.zip!/a (2).txt": "Zoe",
        "day.zip!/a (3).txt": "Zoe",
    }
    assert [path.name for path in tmp_path.iterdir()] == ["day.zip"]
    assert not (tmp_path.parent / "a.txt").exists()


def test_a_bad_member_costs_only_itself(unpack):
    members = [("a.txt", "Una"), ("b.txt", b" " * 9_000_000), ("c.zip", archive(("d.txt", "Ivo")))]
    found = list(unpack(archive(*members)).values())
    assert [found[0], found[1].code, found[2].code] == ["Una", "too_large", "unsupported"]
    stored = archive(("a.txt", "Pellow"), ("b.txt", "Ivo"), method=zipfile.ZIP_STORED)
    changed, sound = unpack(stored.replace(b"Pellow", b"Bellow")).values()
    assert (changed.code, sound) == ("damaged", "Ivo")


def test_a_locked_or_oddly_packed_member_says_so(unpack):
    locked = bytearray(archive(("a.txt", "Una")))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    assert unpack(bytes(locked))["day.zip!/a.txt"].code == "encrypted"
    odd = archive(("a.txt", "Una"), method=zipfile.ZIP_BZIP2)
    assert "Deflate" in unpack(odd)["day.zip!/a.txt"].message


@pytest.mark.parametrize(
    ("limit", "enough"),
    [("max_archive_members", 3), ("max_archive_bytes", 1_500_000), ("max_gzip_ratio", 1_000)],
)
def test_an_archive_past_a_limit_is_one_refusal_that_names_the_flag(unpack, limit, enough):
    data = archive(*((f"{name}.txt", "a" * 500_000) for name in "abc"))
    assert len(unpack(data, **{"max_gzip_ratio": 1_000, limit: enough})) == 3
    [refusal] = unpack(data, **{"max_gzip_ratio": 1_000, limit: enough // 2}).values()
    assert refusal.code == "too_large"
    assert f"--{limit}" in refusal.message

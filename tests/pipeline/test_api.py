import re
import subprocess
import sys
from pathlib import Path

import pytest

import pipeline
from pipeline import Ampersand, DocumentError
from transforms.extract.settings import ExtractSettings

ROOT = Path(__file__).parents[2]
TEXT = (
    "Zentary Gold Limited (ASX: ZGX) has appointed Ms Nerida Voskuyl as <b>Managing Director</b>."
)


@pytest.fixture(scope="module")
def ampersand(tmp_path_factory):
    register = tmp_path_factory.mktemp("api") / "register.csv"
    register.write_text("name,code\nZENTARY GOLD LTD,ZGX")
    return Ampersand(device="cpu", register=register, extraction=ExtractSettings(max_chars=5000))


def test_a_string(ampersand):
    result = ampersand.tag(TEXT)
    assert (result.entities[0].text, result.entities[0].register_code) == (
        "Zentary Gold Limited",
        "ZGX",
    )
    assert result.facts.ticker == "ZGX"
    assert result.tables()["entities"]["text"].to_pylist() == [
        entity.text for entity in result.entities
    ]
    assert result._repr_html_().count("<mark") == len(result.entities)
    assert "<b>" not in result._repr_html_()


def test_an_empty_string_has_no_entities(ampersand):
    assert ampersand.tag("").entities == ()


def test_one_bad_document_raises_with_its_code(ampersand, tmp_path):
    for call, code in [
        (lambda: ampersand.tag_file(tmp_path / "gone.pdf"), "unreadable"),
        (lambda: ampersand.tag("a" * 5001), "too_large"),
    ]:
        with pytest.raises(DocumentError) as raised:
            call()
        assert raised.value.code == code


def test_among_many_a_bad_document_is_a_result(ampersand, tmp_path):
    (tmp_path / "rows.jsonl").write_text(f'{{"id": "a", "text": "{TEXT}", "title": "Mine"}}\n')
    gone, row = ampersand.tag_files([tmp_path / "gone.txt", tmp_path / "rows.jsonl"])
    assert (gone.failure.code, row.record_id, row.facts.title) == ("unreadable", "a", "Mine")
    assert [entity.text for entity in row.entities] == [
        entity.text for entity in ampersand.tag(TEXT).entities
    ]
    with pytest.raises(ValueError, match="tag_files"):
        ampersand.tag_file(tmp_path / "rows.jsonl")


def test_the_examples_in_the_docs_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    scope = {}
    exec(
        "\n".join(
            re.findall(
                r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL
            )
        ),
        scope,
    )
    assert scope["result"].facts.ticker == "QBK"
    assert len(scope["entities"]) == len(scope["result"].entities) > 0


def test_the_report_and_the_export_start_without_torch_or_beam():
    check = (
        "import sys, pipeline.report, pipeline.export; "
        "sys.exit(bool({'torch', 'apache_beam'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=False).returncode == 0


def test_every_exported_name_is_there_and_is_in_the_docs():
    docs = " ".join((ROOT / "docs" / page).read_text("utf-8") for page in ("python.md", "beam.md"))
    for name in pipeline.__all__:
        assert getattr(pipeline, name)
        assert re.search(rf"`{name}\b", docs), name


def test_a_place_of_marks_alone_does_not_lose_the_document(ampersand):
    result = ampersand.tag("It sells in the U.S and abroad, as does Zentary Limited (Perth).")
    assert result.warning is None
    assert "Zentary Limited" in [entity.canonical_name for entity in result.entities]

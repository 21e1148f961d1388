import json

import pytest

from models.entities.config import read_settings
from pipeline.training.corpus import Corpus
from recipe.augment import vary
from recipe.forms import parse, write_form
from recipe.names import Names

PAGE = parse(
    '[ORG Vorley Gold Limited] ("[ORG Vorley]") has sold '
    "[ASSET Tallowmere Mine] and [PRODUCT Zintra] to\n"
    "[ORG Bank of [LOC Dunmarra]] and [ORG Ostrel Drilling Ltd].\n"
    "[OFFICER [PER Ida Quill]\n[ROLE Chair]]"
)


@pytest.fixture
def names(tmp_path):
    (tmp_path / "financedatabase-ASX.csv").write_text("symbol,name\nPLM,Pellam Australia Limited\n")
    (tmp_path / "ASXListedCompanies-2013-noheader.csv").write_text(
        "Company name,ASX code\nSTRAKEL OIL LIMITED,SKO\n"
    )
    (tmp_path / "company_tickers.json").write_text(
        json.dumps({"0": {"ticker": "HDM", "title": "Haddamix Inc"}})
    )
    return Names(tmp_path, [PAGE])


def problems(examples):
    found = []
    Corpus.of("", examples, read_settings("default")[0]).token_spans(found)
    return found


def test_varied_pages_have_new_names_whose_spans_and_short_forms_still_fit(names):
    pages = [vary(PAGE, names) for _ in range(100)]
    assert problems(pages) == []
    types = [span.type for span in PAGE.spans]
    for page in pages:
        assert [span.type for span in page.spans[: len(types)]] == types
        full, short = (page.text[span.start : span.end].upper() for span in page.spans[:2])
        assert full.split() == [short, "GOLD", "LIMITED"]
    assert len({page.text.split()[0] for page in pages}) > 3
    assert any(
        page.text[s.start : s.end] == "Australia" and s.type == "LOC"
        for page in pages
        for s in page.spans
    )


def test_written_forms_have_no_open_slot_and_spans_on_token_edges(names):
    forms = [write_form(names) for _ in range(100)]
    assert not any(set("{}[]") & set(form.text) for form in forms)
    assert problems(forms) == []
    types = {span.type for form in forms for span in form.spans}
    assert types >= {"ORG", "PER", "LOC", "ROLE", "OFFICER"}

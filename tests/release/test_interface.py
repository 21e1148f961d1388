"""Every import path, class, argument and flag that the README and docs of release b476dd8 name.

Programs were written against these. Add to this file, and never change what it uses.
"""

import re
import runpy
import sys
from importlib import import_module
from pathlib import Path

import apache_beam as beam
import pytest
import torch
from apache_beam.testing.util import assert_that, equal_to

from models.contextual import Contextual
from models.entities.config import read_settings
from pipeline import Ampersand, DocumentError
from pipeline.graph import FindEntities
from transforms.beam.ends import ExtractText, FromText, ToRows
from transforms.beam.inference import RecogniseEntities
from transforms.beam.steps import (
    KeepConfident,
    Reconcile,
    ResolveNames,
    Segment,
    SplitConjunctions,
    TagCandidates,
)
from transforms.extract.settings import ExtractSettings
from transforms.resources import Resources
from transforms.tables.schemas import SCHEMAS

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests" / "stored"
SAMPLE = str(STORED / "output_1/in/board-change.pdf")
TEXT = "Zentary Gold Limited (ASX: ZGX) has appointed Ms Nerida Voskuyl as Chair and CEO."

FLAGS = {
    "pipeline.run": """input output retry_failed reprocess overwrite force_unlock stop_after model
        device min_confidence gazetteers conjunction_model register metadata pdf_engine ocr encoding
        max_bytes max_pages max_chars max_seconds max_ocr_seconds max_memory_mb max_gzip_ratio
        runner direct_num_workers worker_gpu unit_documents verbose""",
    "pipeline.train": "train dev output epochs config init word_vectors seed device "
    "conjunctions documents",
    "pipeline.evaluate": "model data nesting heat_map reliability",
    "pipeline.export": "output match overwrite",
    "pipeline.report": "site max_documents max_names",
    "gazetteers.rebuild": "",
    "recipe.choose": "",
    "recipe.label": "",
    "recipe.student": "",
    "recipe.conjunctions": "",
    "benchmarks.ablations": "seeds optimisers",
    "benchmarks.accuracy": "fire peer",
    "benchmarks.analyst": "gold answers",
    "benchmarks.conjunctions": "",
    "benchmarks.extraction": "",
    "benchmarks.model": "data model",
    "benchmarks.report": "documents",
    "benchmarks.scaling": "text",
    "benchmarks.speed": "pdfs text peer ocr peer_share",
}
COLUMNS = {
    "documents": """doc_id uri record_id sha256 status error error_code issuer ticker date title
        metadata text page_offsets unread_pages warning run_id processed_at model_id""",
    "entities": """doc_id entity_id parent_id depth type start_char end_char text name
        canonical_name name_key register_code page boxes in_running_text confidence""",
    "conjunctions": "doc_id start_char end_char text page pattern label confidence joins names",
    "officers": "doc_id entity_id person role organisation organisation_from_issuer event page",
}
SETTINGS = """
levels = 2
order = "outermost"
potential = "max"
nesting = false
algorithm = "tree"
bridging_types = ["OFFICER"]
word_units = 8
min_word_count = 2
char_units = 8
char_window = 4
subwords = false
mixed_units = 0
transformer = "some/encoder"
fine_tune = true
frozen_layers = 1
transformer_rate = 0.00005
lstm_layers = 1
chunk_units = 8
spacing = false
gazetteers = true
capital_reach = 3
passage_tokens = 0
retokenise = false
optimiser = "sgd"
rate = 0.1
rate_decay = 0.1
momentum = 0.9
batch_tokens = 64
batch_sentences = 2
dropout = 0.1
weight_decay = 0.1
clip = 1
word_dropout = 1.0
average = false
empty_share = 0.5
epochs = 20
"""


@pytest.fixture(scope="module")
def keywords(tmp_path_factory):
    """The arguments that `Ampersand` and `Resources` share."""
    folder = tmp_path_factory.mktemp("given")
    (folder / "lists").mkdir()
    (folder / "lists/org.txt").write_text("Zentary Gold\n")
    (folder / "known.csv").write_text("file,desk\nboard-change.pdf,mining\n")
    return {
        "model": str(ROOT / "models/weights/announcements"),
        "device": "cpu",
        "min_confidence": 0.5,
        "gazetteers": str(folder / "lists"),
        "conjunction_model": str(STORED / "classifier_1"),
        "register": [str(STORED / "output_1/register.csv")],
        "metadata": str(folder / "known.csv"),
    }


def has(value, attributes):
    return all(hasattr(value, name) for name in attributes.split())


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("command", FLAGS)
def test_each_command_has_its_flags(command, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [command, "--help"])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_module(command, run_name="__main__")
    assert set(FLAGS[command].split()) <= set(re.findall(r"--(\w+)", capsys.readouterr().out))


def test_the_script_takes_the_flags_that_help_does_not_list(tmp_path):
    flags = "--runner=DirectRunner --direct_running_mode=in_memory --stop_after=extract".split()
    main = import_module("pipeline.cli").main
    assert main(["run", "--input", SAMPLE, "--output", str(tmp_path), *flags]) == 0


def test_the_tables_keep_their_columns():
    for table, columns in COLUMNS.items():
        assert set(columns.split()) <= set(SCHEMAS[table].names)


@pytest.mark.parametrize(
    "preset", "default announcements teacher paper paper-code genia genia-transformer".split()
)
def test_each_preset_takes_every_setting(preset, tmp_path):
    (tmp_path / "settings.toml").write_text(f'base = "{preset}"{SETTINGS}')
    model, training = read_settings(str(tmp_path / "settings.toml"))
    assert (model.potential, training.epochs) == ("max", 20)


def test_the_python_api(keywords):
    limits = ExtractSettings(
        pdf_engine="pdfium",
        ocr="off",
        encoding="utf-8",
        max_bytes=100_000,
        max_pages=5,
        max_chars=5_000,
        max_seconds=60,
        max_ocr_seconds=60,
        max_memory_mb=900,
        max_gzip_ratio=10,
    )
    ampersand = Ampersand(**keywords, extraction=limits)
    result = ampersand.tag(text=TEXT)
    assert (result.text, result.uri, result.record_id, result.failure) == (TEXT, "text", None, None)
    assert has(result.entities[0], "start end type text name confidence canonical_name name_key")
    assert result.entities[0].register_code == "ZGX"
    assert has(result.conjunctions[0], "start end pattern label confidence joins names")
    assert has(result.conjunctions[0].joins[0], "offset label confidence internal split copy")
    assert has(result.officers[0], "person role organisation organisation_from_issuer event")
    assert result.entities[result.officers[0].entity_id].text == "Nerida Voskuyl"
    assert has(result.facts, "issuer ticker date title metadata")
    assert result.tables().keys() >= COLUMNS.keys()
    assert "<mark" in result._repr_html_()

    assert ampersand.tag_file(path=SAMPLE).facts.metadata == {"desk": "mining"}
    [gone] = ampersand.tag_files(paths=["gone.pdf"])
    assert gone.failure.code == "unreadable"
    assert "No such file" in gone.failure.message
    with pytest.raises(ValueError, match=r"gone\.pdf") as raised:
        ampersand.tag_file("gone.pdf")
    assert (type(raised.value), raised.value.code) == (DocumentError, "unreadable")


def test_the_ends_of_a_beam_pipeline(keywords):
    with beam.Pipeline("FnApiRunner") as pipeline:
        paths = pipeline | "paths" >> beam.Create([SAMPLE])
        pdfs = paths | ExtractText(settings=ExtractSettings(ocr="off"))
        notes = pipeline | "notes" >> beam.Create([("note-1", TEXT)]) | FromText()
        tickers = (
            (pdfs, notes)
            | beam.Flatten()
            | FindEntities(resources=Resources(**keywords))
            | ToRows(table="documents")
            | beam.Map(lambda row: (row["ticker"], row["run_id"], row["model_id"]))
        )
        assert_that(tickers, equal_to([("QBK", None, None), ("ZGX", None, None)]))


def filled(unit):
    fields = "tokens sentences tags conjunctions entities positions".split()
    [analysis] = unit.analyses
    return analysis.facts.ticker, all(len(getattr(analysis, name)) for name in fields)


def test_the_steps_of_a_beam_pipeline(keywords):
    resources = Resources(**keywords)
    steps = (TagCandidates, SplitConjunctions, RecogniseEntities, Reconcile, KeepConfident)
    with beam.Pipeline("FnApiRunner") as pipeline:
        units = pipeline | beam.Create([("note-1", TEXT)]) | FromText() | Segment()
        for step in (*steps, ResolveNames):
            units |= step(resources=resources)
        assert_that(units | beam.Map(filled), equal_to([("ZGX", True)]))


def test_a_source_of_contextual_vectors():
    class Zeros(Contextual):
        width = 3

        def forward(self, passages):
            return torch.zeros(sum(map(len, passages)), self.width)

        def description(self):
            return {}

    assert Zeros()([["two", "words"]]).shape == (2, 3)

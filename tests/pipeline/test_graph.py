"""The real graph and model.

The weights may change, so these state rules that hold whatever the model finds.
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import combinations

import apache_beam as beam
import pytest
import torch
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from models.entities.folder import ModelError, check_model
from models.entities.tagger import Tagger
from pipeline import graph
from pipeline.launch.runners import direct
from tests.pipeline.jobs import (
    ROOT,
    announcements,
    beam_workers,
    call,
    contents,
    failures,
    rows,
    texts,
    write_rows,
    write_texts,
)
from transforms import flow
from transforms import segment as segmenting
from transforms.beam import inference
from transforms.resources import Resources

NAMES = [
    "Corvane Minerals Limited",
    "Chairman Ilse Marrow",
    "Owen and Priya Strake",
    "Ashby & Tolliver Pty Ltd",
]
AWKWARD = [
    " ",
    " ",
    " and ",
    ". ",
    ", ",
    "\n",
    "\r\n",
    "\n\n",
    "\f",
    "\0",
    "\u200b",
    "\ufeff",
    "ﬁ",
    "İ",
    "e\u0301",
    "👩‍💼",
]
any_text = st.lists(
    st.sampled_from(NAMES) | st.sampled_from(AWKWARD) | st.text(max_size=6), max_size=30
).map("".join)


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(direct, "start_workers", beam_workers)


def assert_the_rules_hold(out):
    documents = {row["doc_id"]: row for row in rows(out, "documents")}
    assert "internal" not in {row["error_code"] for row in documents.values()}
    by_document = defaultdict(list)
    for row in rows(out, "entities") + rows(out, "conjunctions"):
        document = documents[row["doc_id"]]
        assert document["text"][row["start_char"] : row["end_char"]] == row["text"] != ""
        assert row["page"] == (
            sum(start <= row["start_char"] for start in document["page_offsets"] or ()) or None
        )
        assert 0 <= row["confidence"] <= 1
        if "entity_id" in row:
            by_document[row["doc_id"]].append(row)
    for entities in by_document.values():
        assert [row["entity_id"] for row in entities] == list(range(len(entities)))
        around = defaultdict(list)
        for first, second in combinations(entities, 2):
            if second["start_char"] < first["end_char"]:
                assert (
                    first["start_char"]
                    <= second["start_char"]
                    < second["end_char"]
                    <= first["end_char"]
                )
                assert first["text"] != second["text"]
                around[second["entity_id"]].append(first["entity_id"])
        for row in entities:
            outer = around[row["entity_id"]]
            assert (row["parent_id"], row["depth"]) == (outer[-1] if outer else None, len(outer))
    for row in rows(out, "officers"):
        assert row["entity_id"] < len(by_document[row["doc_id"]])
    assert by_document


def test_any_unicode_text_keeps_the_offset_and_nesting_rules(tmp_path):
    drawn = []  # first drawn and then run as one job, since each job costs a second

    @settings(max_examples=400, phases=[Phase.generate])
    @given(any_text)
    def draw(text):
        drawn.append(text)

    draw()
    drawn.append("Half a pair \ud83d before Corvane Minerals Limited")
    assert (
        call(
            write_rows(tmp_path / "in.jsonl", **{str(n): text for n, text in enumerate(drawn)}),
            tmp_path / "out",
        )
        == 0
    )
    assert_the_rules_hold(tmp_path / "out")
    documents = rows(tmp_path / "out", "documents")
    assert len(documents) == len(drawn)
    for row in documents:
        sent = re.sub("[\ud800-\udfff]", "\ufffd", drawn[int(row["record_id"])])
        assert row["text"] == sent or row["error_code"] in ("empty", "no_text")


def test_the_samples_keep_the_rules_and_their_entities_have_boxes(tmp_path):
    assert call(ROOT / "samples", tmp_path, "--min_confidence=0.6") == 0
    assert_the_rules_hold(tmp_path)
    assert bool(rows(tmp_path, "conjunctions")) == check_model(None).config.uses_announcement_steps
    for row in rows(tmp_path, "entities"):
        assert row["confidence"] >= 0.6 - 1e-6
        assert row["page"] is None or row["boxes"][0]["page"] == row["page"]


def test_a_step_that_raises_fails_one_document_and_reprocess_mends_it(tmp_path, monkeypatch):
    source, out = (
        write_texts(tmp_path / "in", a="Corvane Minerals Limited agreed.", b="poison"),
        tmp_path / "out",
    )
    segment = flow.segment
    with monkeypatch.context() as patch:
        patch.setattr(
            flow,
            "segment",
            lambda found: 1 / 0 if found.document.text == "poison" else segment(found),
        )
        assert call(source, out) == 0
    assert [row["error_code"] for row in rows(out, "documents")] == [None, "internal"]
    assert call(None, out, "--reprocess") == 0
    assert [row["error_code"] for row in rows(out, "documents")] == [None, None]


@pytest.mark.parametrize(
    ("settings", "left_out"),
    [
        ({"gazetteers": True}, set()),
        ({"gazetteers": False}, {"split", "reconcile"}),
        ({"gazetteers": False, "announcement_steps": True}, set()),
        ({"gazetteers": True, "announcement_steps": False}, {"reconcile"}),
    ],
)
def test_a_models_settings_choose_its_steps(monkeypatch, settings, left_out):
    shipped = check_model(None)
    model = replace(shipped, config=replace(shipped.config, **settings))
    monkeypatch.setattr(graph, "check_model", lambda _: model)
    pipeline = beam.Pipeline("FnApiRunner")
    pipeline | beam.Create([]) | graph.FindEntities()
    applied = {name for name in flow.BY_NAME if f"FindEntities/{name}" in pipeline.applied_labels}
    assert flow.BY_NAME.keys() - applied == left_out


def test_a_worker_with_another_model_than_the_launchers_refuses_to_tag(monkeypatch):
    handler = inference.ChunkCrfHandler(Resources())
    monkeypatch.setattr(
        inference, "check_model", lambda _: replace(check_model(None), model_id="older")
    )
    with pytest.raises(ModelError, match="has the model older"):
        handler.load_model()


def test_the_documented_pipeline_of_ones_own_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "samples").symlink_to(ROOT / "samples")
    [example] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "beam.md").read_text(), re.DOTALL
    )
    exec(example, {})
    found = rows(tmp_path, "mine")
    assert any(row["page"] for row in found)
    assert any(row["page"] is None for row in found)


@pytest.mark.parametrize("kind", [torch.AcceleratorError, torch.OutOfMemoryError, RuntimeError])
def test_a_broken_device_stops_the_job_and_the_next_run_does_its_documents(
    tmp_path, monkeypatch, capsys, kind
):
    source, out = announcements(tmp_path / "in", 3), tmp_path / "out"
    decode, calls = Tagger.decode, []

    def break_after_one_batch(tagger, batch):
        calls.append(batch)
        if len(calls) > 1:
            raise kind("CUDA error: an illegal memory access")
        return decode(tagger, batch)

    with monkeypatch.context() as patch:
        patch.setattr(Tagger, "decode", break_after_one_batch)
        assert call(source, out, "--unit_documents=1", "--verbose") == 1
    said = capsys.readouterr().err
    assert "illegal memory access" in said
    assert "Traceback" in said
    assert (len(texts(out)), failures(out), (out / "_SUCCESS").exists()) == (1, [], False)
    assert call(source, out) == 0
    assert (len(texts(out)), failures(out)) == (3, [])


def test_an_internal_error_says_what_to_do_and_logs_its_traceback(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(segmenting, "find_sentences", lambda tokens: 1 / 0)
    with caplog.at_level("INFO"):
        call(write_texts(tmp_path / "in", a="Ashby"), tmp_path / "out")
    [document] = rows(tmp_path / "out", "documents")
    assert all(word in document["error"] for word in ("report", "--verbose", "--retry_failed"))
    assert "in segment" in caplog.text


@pytest.mark.parametrize("step", ["reconcile", "resolve", "read_facts"])
def test_a_fault_in_a_late_step_keeps_the_text_and_entities_with_a_warning(
    tmp_path, monkeypatch, capsys, step
):
    source, out = announcements(tmp_path / "in", 1), tmp_path / "out"
    with monkeypatch.context() as patch:
        patch.setattr(flow, step, lambda *_, **__: 1 / 0)
        assert call(source, out) == 0
    [document] = rows(out, "documents")
    assert document["status"] == "ok"
    assert "Ilse Marrow" in [row["text"] for row in rows(out, "entities")]
    assert "ZeroDivisionError" in document["warning"]
    assert "--reprocess" in capsys.readouterr().out
    assert call(None, out, "--reprocess") == 0
    assert [row["warning"] for row in rows(out, "documents")] == [None]


def test_a_documents_rows_do_not_depend_on_what_shares_its_batch(tmp_path):
    call(ROOT / "samples", tmp_path / "together")
    call(ROOT / "samples", tmp_path / "alone", "--unit_documents=1")
    assert contents(tmp_path / "alone") == contents(tmp_path / "together")


def test_resources_take_path_objects(tmp_path):
    given = Resources(model=tmp_path, register=tmp_path, gazetteers=[tmp_path], metadata=tmp_path)
    assert (given.model, given.metadata) == (str(tmp_path), str(tmp_path))
    assert given.register == given.gazetteers == (str(tmp_path),)

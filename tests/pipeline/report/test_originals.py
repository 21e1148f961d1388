import io
from hashlib import sha256
from types import SimpleNamespace

import numpy as np
import pypdf
import pypdfium2 as pdfium
import pytest

from pipeline.launch.runners import direct
from pipeline.report import main
from pipeline.report.originals import highlighted_copy
from tests.pipeline.jobs import ROOT, beam_workers, call
from tests.transforms.extract import pdfs
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import Fetcher
from transforms.tables.boxes import locate

SAMPLE = ROOT / "samples/board-change.pdf"


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_highlight_lies_on_its_name_on_a_turned_and_cropped_page(tmp_path, rotation):
    writer, written = pypdf.PdfWriter(clone_from=SAMPLE), io.BytesIO()
    writer.pages[0].rotate(rotation).cropbox = pypdf.generic.RectangleObject((50, 30, 560, 820))
    writer.write(written)
    data = written.getvalue()
    (tmp_path / "a.pdf").write_bytes(data)
    document = pdfs.read(data)
    start = document.text.index("Declan Pryor")
    [box] = locate(document, start, start + 12)[1]
    sides = dict(zip(("page", "x0", "top", "x1", "bottom"), box, strict=True))
    entity = SimpleNamespace(type="PER", boxes=[sides], canonical_name="Declan Pryor")

    fetcher = Fetcher(Extractor())
    copy = highlighted_copy(str(tmp_path / "a.pdf"), sha256(data).hexdigest(), [entity], fetcher)
    before, after = (pdfium.PdfDocument(own)[0].render().to_numpy() for own in (data, copy))
    ys, xs = np.nonzero((before != after).any(axis=2))
    assert [xs.min(), ys.min(), xs.max(), ys.max()] == pytest.approx(box[1:], abs=2)


def test_originals_are_copied_and_linked_unless_they_have_changed(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(direct, "start_workers", beam_workers)
    source, site = tmp_path / "in", tmp_path / "site"
    source.mkdir()
    for name in ("board-change.pdf", "new-chair.pdf", "acquisition.pdf"):
        (source / name).write_bytes((ROOT / "samples" / name).read_bytes())
    assert call(source, tmp_path / "out") == 0
    (source / "new-chair.pdf").write_bytes(b"%PDF-")
    (source / "acquisition.pdf").unlink()

    assert main([str(tmp_path / "out"), f"--site={site}", "--originals"]) == 0
    [copy] = site.glob("originals/*")
    notes = [own.get_object()["/Contents"] for own in pypdf.PdfReader(copy).pages[0].annotations]
    assert "Imogen Thackeray" in notes
    assert f"originals/{copy.name}#page=1" in (site / "changes.html").read_text()
    said = capsys.readouterr().out
    assert "has changed since it was read" in said
    assert "could not be opened" in said
    assert main([str(tmp_path / "out"), f"--site={site}"]) == 0
    assert not copy.exists()

"""How many labelled mentions survive extraction, and what it costs beside PDFium's plain text.

    python -m benchmarks.extraction FOLDER

FOLDER holds train.jsonl.gz, dev.jsonl.gz and their PDFs under pdf/.
"""

import argparse
import re
import time
from collections import Counter
from pathlib import Path

import pypdfium2 as pdfium

from benchmarks.matching import letters
from benchmarks.table import print_table
from gazetteers.tokens import Gap, tokenize
from recipe.files import Record, read_records
from transforms.extract.pdf.document import read_pdf
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document

_SPLITS = {"train": "Training pages that have a PDF", "dev": "Dev pages"}


def count_intact(record: Record, document: Document) -> int:
    """The page's mentions that occur in its extracted text as whole tokens of one block."""
    if not document.page_offsets:
        return 0
    edges = [*document.page_offsets, len(document.text)]
    tokens = tokenize(document.text[edges[record["page"] - 1] : edges[record["page"]]])
    spelled, cuts = "", {0}
    for word, gap in zip(tokens.words, tokens.gaps, strict=True):
        if gap == Gap.BLOCK:
            spelled += "|"
        cuts.add(len(spelled))
        spelled += letters(word)
        cuts.add(len(spelled))
    wanted = Counter(
        (e["type"], letters(record["text"][e["start"] : e["end"]])) for e in record["entities"]
    )
    intact = 0
    for (_, mention), count in wanted.items():
        whole = [found for found in re.finditer(mention, spelled) if cuts.issuperset(found.span())]
        intact += min(count, len(whole))
    return intact


def extract_and_time(folder: Path) -> dict[str, Document]:
    """Each PDF by its name. Prints the CPU time of a page."""
    documents = {}
    pages, ours, plain = 0, 0.0, 0.0
    for path in sorted(folder.glob("pdf/*/*.pdf")):
        data = path.read_bytes()
        start = time.process_time()
        documents[path.name] = read_pdf(path.name, data, ExtractSettings(ocr="off"))
        middle = time.process_time()
        with pdfium.PdfDocument(data) as pdf:
            pages += len([page.get_textpage().get_text_range() for page in pdf])
        ours += middle - start
        plain += time.process_time() - middle
    ours_ms, plain_ms = 1000 * ours / pages, 1000 * plain / pages
    print(f"{pages:,} pages: {ours_ms:.1f} ms each; PDFium's plain text {plain_ms:.1f} ms")
    return documents


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    documents = extract_and_time(folder)
    unread = sum(len(document.unread_pages) for document in documents.values())
    print(f"Pages that need OCR: {unread}\n")
    rows = []
    for split, label in _SPLITS.items():
        labelled = read_records(folder / f"{split}.jsonl.gz")
        pages = [page for page in labelled if page["file"] in documents]
        intact = sum(count_intact(page, documents[page["file"]]) for page in pages)
        mentions = sum(len(page["entities"]) for page in pages)
        rows.append((label, f"{intact:,} of {mentions:,}"))
    print_table(["Pages", "Mentions intact"], rows, text_columns=2)


if __name__ == "__main__":
    main()

"""How many labelled mentions survive extraction, and what extraction costs beside PDFium's plain text.

python -m benchmarks.extraction FOLDER, which holds train.jsonl.gz, dev.jsonl.gz and their PDFs under pdf/.
"""

import argparse
import gzip
import json
import re
import time
from collections import Counter
from pathlib import Path
from typing import Any
from unicodedata import normalize

import pypdfium2 as pdfium

from gazetteers.tokens import Gap, tokenize
from transforms.extract.pdf.document import read_pdf
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document


def letters(text: str) -> str:
    return re.sub(r"\W", "", normalize("NFKC", text))


def count_intact(record: dict[str, Any], document: Document) -> int:
    """The page's mentions that occur in its extracted text as whole tokens of one block."""
    if not document.page_offsets:
        return 0
    edges = [*document.page_offsets, len(document.text)]
    tokens = tokenize(document.text[edges[record["page"] - 1] : edges[record["page"]]])
    spelled, cuts = "", {0}
    for word, gap in zip(tokens.words, tokens.gaps, strict=True):
        spelled += "|" * int(gap == Gap.BLOCK)
        cuts.add(len(spelled))
        spelled += letters(word)
        cuts.add(len(spelled))
    wanted = Counter(
        (e["type"], letters(record["text"][e["start"] : e["end"]])) for e in record["entities"]
    )
    return sum(
        min(count, sum(cuts.issuperset(found.span()) for found in re.finditer(mention, spelled)))
        for (_, mention), count in wanted.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    documents, pages, ours, plain = {}, 0, 0.0, 0.0
    for path in sorted(folder.glob("pdf/*/*.pdf")):
        data, start = path.read_bytes(), time.process_time()
        documents[path.name] = read_pdf(path.name, data, ExtractSettings(ocr="off"))
        middle = time.process_time()
        with pdfium.PdfDocument(data) as pdf:
            pages += len([page.get_textpage().get_text_range() for page in pdf])
        ours, plain = ours + middle - start, plain + time.process_time() - middle
    print(
        f"{pages:,} pages: {1000 * ours / pages:.1f} ms each; PDFium's plain text {1000 * plain / pages:.1f} ms"
    )
    print(
        "Pages that need OCR:", sum(len(document.unread_pages) for document in documents.values())
    )
    for split in ("train", "dev"):
        with gzip.open(folder / f"{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
            records = [record for record in map(json.loads, lines) if record["file"] in documents]
        intact = sum(count_intact(record, documents[record["file"]]) for record in records)
        print(
            f"{split}: {intact:,} of {sum(len(record['entities']) for record in records):,} mentions intact"
        )


if __name__ == "__main__":
    main()

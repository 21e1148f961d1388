"""The labelled pages and passages, with what their whole documents say about their words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from gazetteers.tagger import Gazetteers
from gazetteers.tokens import tokenize
from models.crf.labels import Span
from models.entities.evidence import word_evidence
from models.entities.training.data import Example
from recipe.files import Record, read_records
from recipe.projection import projected
from transforms.extract.pdf.document import read_pdf
from transforms.extract.refusal import Refusal
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document


def whole_texts(folder: Path) -> dict[str, str]:
    """Each unlabelled document, by its corpus and id with a colon between."""
    return {
        f"{path.name.split('.')[0]}:{record['id']}": record["text"]
        for path in sorted(folder.glob("unlabelled/*.jsonl.gz"))
        for record in read_records(path)
    }


def extracted(folder: Path) -> Iterator[Document]:
    """The training issuers' PDFs, as the job reads them."""
    for path in sorted([*folder.glob("pdf/train/*.pdf"), *folder.glob("pdf/other/*.pdf")]):
        try:
            document = read_pdf(path.name, path.read_bytes(), ExtractSettings(ocr="off"))
        except Refusal as refusal:
            print(f"{path.name}: {refusal}")
            continue
        if not document.failure:
            yield document


def gold_examples(folder: Path, texts: Mapping[str, str]) -> list[Example]:
    """The pages as they were labelled and as the job extracts them, and the passages."""
    pages = read_records(folder / "train.jsonl.gz")
    passages = read_records(folder / "train_passages.jsonl.gz")
    return [*as_labelled([*pages, *passages], texts), *as_extracted(pages, extracted(folder))]


def as_labelled(records: Iterable[Record], texts: Mapping[str, str]) -> list[Example]:
    """Pages or passages as they were labelled, each with the evidence of its whole document."""
    by_document: defaultdict[str, list[Example]] = defaultdict(list)
    for record in records:
        by_document[document_of(record)].append(example_of(record))
    return [
        example
        for key, own in by_document.items()
        for example in with_evidence(own, texts.get(key, ""))
    ]


def as_extracted(pages: Iterable[Record], documents: Iterable[Document]) -> list[Example]:
    """The labels of whole pages, carried over to the job's own reading of those pages."""
    by_file: defaultdict[str, list[Record]] = defaultdict(list)
    for page in pages:
        if page["whole_page"]:
            by_file[page["file"]].append(page)
    found = []
    for document in documents:
        edges = [*(document.page_offsets or ()), len(document.text)]
        texts = [document.text[start:end] for start, end in pairwise(edges)]
        own = [
            projected(example_of(page), texts[page["page"] - 1]) for page in by_file[document.uri]
        ]
        found += with_evidence([example for example in own if example], document.text)
    return found


def with_evidence(excerpts: list[Example], whole: str) -> list[Example]:
    if not excerpts:
        return []
    tokens = tokenize(whole)
    evidence = word_evidence(tokens, Gazetteers.load().tag(tokens))

    def of_words_in(text: str) -> dict[str, int]:
        words = map(str.lower, tokenize(text).words)
        return {word: evidence[word] for word in words if evidence.get(word)}

    return [replace(example, elsewhere=of_words_in(example.text)) for example in excerpts]


def document_of(record: Record) -> str:
    """Its key in `whole_texts`."""
    if "corpus" in record:
        return f"{record['corpus']}:{record['document']}"
    return f"asx:{Path(record['file']).stem}" if record.get("file") else record["id"]


def example_of(record: Record) -> Example:
    spans = tuple(Span(e["start"], e["end"], e["type"]) for e in record["entities"])
    return Example(0, record["text"], spans, id=document_of(record))

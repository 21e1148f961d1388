"""Ampersand from Python: load once, then tag strings or files with the job's own steps."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from os import PathLike, fspath
from typing import TYPE_CHECKING

from gazetteers.registers import Register
from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier
from models.folder import check_model
from models.tagger import Tagger
from pipeline.markup import Mark, standalone
from transforms.extract.kinds import kind_of
from transforms.extract.reader import Extractor
from transforms.extract.settings import ExtractSettings
from transforms.extract.text import storable
from transforms.fetch import fetch
from transforms.recognise import keep_confident, recognise
from transforms.reconcile.step import reconcile
from transforms.records.analysis import Analysis, apply_step
from transforms.records.conjunction import Conjunction
from transforms.records.document import Document, Failure
from transforms.records.entity import Entity
from transforms.records.facts import Facts, Position
from transforms.resolve.metadata import Metadata
from transforms.resolve.step import resolve
from transforms.segment import segment
from transforms.split import split_conjunctions
from transforms.tables.files import absolute
from transforms.tables.rows import to_tables
from transforms.tag import tag_candidates

if TYPE_CHECKING:
    import pyarrow as pa

Path = str | PathLike[str]
Step = Callable[[Analysis], Analysis]

_BATCH_CHARACTERS = 400_000


class DocumentError(ValueError):
    """A document could not be read or tagged. `code` is the output's `error_code`."""

    def __init__(self, message: str, code: str = "internal") -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Result:
    """What was found in one document. A notebook shows it as highlighted text."""

    _analysis: Analysis
    _model_id: str

    @property
    def uri(self) -> str:
        return self._analysis.document.uri

    @property
    def record_id(self) -> str | None:
        return self._analysis.document.record_id

    @property
    def failure(self) -> Failure | None:
        return self._analysis.document.failure

    @property
    def text(self) -> str:
        return self._analysis.document.text

    @property
    def entities(self) -> tuple[Entity, ...]:
        """In reading order, each before those inside it."""
        return self._analysis.entities

    @property
    def conjunctions(self) -> tuple[Conjunction, ...]:
        return self._analysis.conjunctions

    @property
    def officers(self) -> tuple[Position, ...]:
        return self._analysis.positions

    @property
    def facts(self) -> Facts:
        """The issuer, ticker, date, title and metadata."""
        return self._analysis.facts

    def tables(self) -> dict[str, "pa.Table"]:
        """The rows that a run would write, with pages, boxes and parents, by table."""
        return to_tables([self._analysis], run_id=None, model_id=self._model_id)

    def __repr__(self) -> str:
        found = f"failed: {self.failure.message}" if self.failure else f"{len(self.entities)} entities"
        return f"<Result {self.record_id or self.uri}: {found}>"

    def _repr_html_(self) -> str:
        marks = (Mark(e.start, e.end, e.type, e.name, e.canonical_name, e.confidence) for e in self.entities)
        return standalone(repr(self) if self.failure else self.text, marks)


class Ampersand:
    """The model, gazetteers and registers, loaded. Each keyword is the `pipeline.run` flag of that name."""

    def __init__(
        self,
        *,
        model: Path | None = None,
        device: str = "auto",
        min_confidence: float = 0.0,
        register: Path | Sequence[Path] = (),
        metadata: Path | None = None,
        gazetteers: Path | Sequence[Path] = (),
        conjunction_model: Path | None = None,
        extraction: ExtractSettings | None = None,
    ) -> None:
        if not 0 <= min_confidence <= 1:
            raise ValueError(f"min_confidence must be from 0 to 1, not {min_confidence!r}")
        companies, known = Register.load(_paths(register)), Metadata.load(_optional(metadata))
        info = check_model(_optional(model))
        lists = Gazetteers.load(_paths(gazetteers), companies.names)
        self._before: list[Step] = [segment, partial(tag_candidates, gazetteers=lists)]
        self._after: list[Step] = [
            partial(keep_confident, min_confidence=min_confidence),
            partial(resolve, register=companies, metadata=known),
        ]
        if info.uses_conjunctions:
            classifier = ConjunctionClassifier.load(_optional(conjunction_model))
            self._before.append(partial(split_conjunctions, classifier=classifier, gazetteers=lists))
            self._after.insert(0, reconcile)
        self._tagger, self._model_id = Tagger.load(_optional(model), device), info.model_id
        self._extractor = Extractor(extraction)

    def tag(self, text: str) -> Result:
        """Tag a string. Offsets index it as given."""
        if not isinstance(text, str):
            raise TypeError(f"tag takes a str, not {type(text).__name__}; for a file, use tag_file")
        if len(text) > (limit := self._extractor.settings.max_chars):
            raise DocumentError(f"The text has {len(text):,} characters; max_chars is {limit:,}", "too_large")
        text = storable(text)
        return self._only([Document("text", sha256=sha256(text.encode()).hexdigest(), text=text)])

    def tag_file(self, path: Path) -> Result:
        """Tag a PDF, text, HTML or EDGAR file, local or `gs://`. Raises DocumentError if it cannot be read."""
        if kind_of(fspath(path)) in ("jsonl", "jsonl.gz", "parquet"):
            raise ValueError(f"{path} holds a document a row; use tag_files")
        return self._only(fetch(absolute(fspath(path)), None, self._extractor))

    def tag_files(self, paths: Path | Iterable[Path]) -> Iterator[Result]:
        """Tag files, and the rows of JSON Lines and Parquet files, in order. A bad document gets a `failure`."""
        batch: list[Document] = []
        characters = 0
        for path in _paths(paths):
            for document in fetch(absolute(path), None, self._extractor):
                batch.append(document)
                characters += len(document.text) + 100  # so that failed documents fill a batch too
                if characters >= _BATCH_CHARACTERS:
                    yield from self._analyse(batch)
                    batch, characters = [], 0
        yield from self._analyse(batch)

    def _only(self, documents: Iterable[Document]) -> Result:
        [result] = self._analyse(documents)
        if result.failure:
            raise DocumentError(f"{result.uri}: {result.failure.message}", result.failure.code)
        return result

    def _analyse(self, documents: Iterable[Document]) -> list[Result]:
        ready = [_through(self._before, Analysis(document)) for document in documents]
        return [Result(_through(self._after, found), self._model_id) for found in recognise(ready, self._tagger)]


def _through(steps: Sequence[Step], analysis: Analysis) -> Analysis:
    for step in steps:
        analysis = apply_step(step, analysis)
    return analysis


def _paths(paths: Path | Iterable[Path]) -> list[str]:
    return [fspath(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]


def _optional(path: Path | None) -> str | None:
    return None if path is None else fspath(path)

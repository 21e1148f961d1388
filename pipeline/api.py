"""Ampersand from Python: load once, then tag strings or files with the job's own steps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import fspath
from typing import TYPE_CHECKING

from gazetteers.files import absolute
from models.entities.folder import check_model
from pipeline.markup import Mark, standalone
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import fetch
from transforms.extract.readers import reader_for
from transforms.extract.settings import ExtractSettings
from transforms.extract.text import from_text
from transforms.flow import apply_steps, steps_for
from transforms.records.analysis import Analysis
from transforms.records.conjunction import Conjunction
from transforms.records.document import Document, Failure
from transforms.records.entity import Entity
from transforms.records.facts import Facts, Position, Relation
from transforms.records.notices import DirectorInterest, SubstantialHolding
from transforms.resources import AnyPath, Resources, Toolkit, as_paths
from transforms.tables.schemas import to_tables

if TYPE_CHECKING:
    import pyarrow as pa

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
    def warning(self) -> str | None:
        """What is missing from a document that did not fail, and why."""
        return self._analysis.warnings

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
    def relations(self) -> tuple[Relation, ...]:
        return self._analysis.relations

    @property
    def director_interests(self) -> tuple[DirectorInterest, ...]:
        return self._analysis.director_interests

    @property
    def substantial_holdings(self) -> tuple[SubstantialHolding, ...]:
        return self._analysis.substantial_holdings

    @property
    def facts(self) -> Facts:
        """The issuer, ticker, date, title, kind, identifiers and metadata."""
        return self._analysis.facts

    def tables(self) -> dict[str, "pa.Table"]:
        """The rows that a run would write, with pages, boxes and parents, by table."""
        return to_tables([self._analysis], run_id=None, model_id=self._model_id)

    def __repr__(self) -> str:
        found = (
            f"failed: {self.failure.message}" if self.failure else f"{len(self.entities)} entities"
        )
        return f"<Result {self.record_id or self.uri}: {found}>"

    def _repr_html_(self) -> str:
        marks = (
            Mark(e.start, e.end, e.type, e.name, e.canonical_name, e.confidence)
            for e in self.entities
        )
        return standalone(repr(self) if self.failure else self.text, marks)


class Ampersand:
    """The models and lists, loaded. Each keyword is the `pipeline.run` flag of that name."""

    def __init__(
        self,
        *,
        model: AnyPath | None = None,
        device: str = "auto",
        min_confidence: float = 0.0,
        register: AnyPath | Sequence[AnyPath] = (),
        metadata: AnyPath | None = None,
        gazetteers: AnyPath | Sequence[AnyPath] = (),
        conjunction_model: AnyPath | None = None,
        facts_model: AnyPath | None = None,
        extraction: ExtractSettings | None = None,
    ) -> None:
        resources = Resources(
            model=model,
            device=device,
            min_confidence=min_confidence,
            register=register,
            metadata=metadata,
            gazetteers=gazetteers,
            conjunction_model=conjunction_model,
            facts_model=facts_model,
        )
        info = check_model(resources.model)
        self._model_id = info.model_id
        self._kit, self._steps = Toolkit(resources), steps_for(info.config)
        for step in self._steps:
            step.bind(self._kit)  # so that an unusable file is refused here
        self._extractor = Extractor(extraction)

    def tag(self, text: str) -> Result:
        """Tag a string. Offsets index it as given."""
        if not isinstance(text, str):
            raise TypeError(f"tag takes a str, not {type(text).__name__}; for a file, use tag_file")
        if len(text) > (limit := self._extractor.settings.max_chars):
            raise DocumentError(
                f"The text has {len(text):,} characters; max_chars is {limit:,}", "too_large"
            )
        return self._only([from_text("text", text)])

    def tag_file(self, path: AnyPath) -> Result:
        """Tag a file of one document, local or `gs://`, or raise DocumentError."""
        if reader_for(fspath(path)).holds_rows:
            raise ValueError(f"{path} holds many documents; use tag_files")
        return self._only(fetch(absolute(fspath(path)), None, self._extractor))

    def tag_files(self, paths: AnyPath | Iterable[AnyPath]) -> Iterator[Result]:
        """Tag files, and their rows or members, in order. A bad one gets a `failure`."""
        batch: list[Document] = []
        characters = 0
        for path in as_paths(paths):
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
        found = apply_steps(self._steps, map(Analysis, documents), self._kit)
        return [Result(analysis, self._model_id) for analysis in found]

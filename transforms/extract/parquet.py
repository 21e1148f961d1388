"""Read a Parquet file with `id` and `text` columns."""

from collections.abc import Iterator
from contextlib import suppress

import pyarrow as pa
import pyarrow.parquet as pq

from transforms.extract.refusal import Refusal
from transforms.extract.rows import Rows
from transforms.extract.settings import ExtractSettings
from transforms.extract.text import decode
from transforms.records.document import Document


def read_parquet(uri: str, data: bytes, settings: ExtractSettings) -> Iterator[Document]:
    """One document a row."""
    rows, number = Rows(uri, settings), 0
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        names = file.schema_arrow.names
        if not any(map(_is_text, names)):
            raise Refusal(
                "unsupported",
                f'The file has no "text" column; its columns are {", ".join(names)[:200]}',
            )
        for batch in file.iter_batches(batch_size=32, use_threads=False):
            for index in range(batch.num_rows):
                number += 1
                try:
                    yield rows.document(f"row {number}", _row(batch, index, settings))
                except Refusal as refusal:
                    yield rows.failed(f"row {number}", refusal)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise Refusal(
            "damaged", f"The Parquet file is damaged or cut short: {str(error)[:200]}"
        ) from None
    if not number:
        raise Refusal("empty", "The file has no rows")


def _is_text(name: str) -> bool:
    return name.strip().lower() == "text"


def _row(batch: pa.RecordBatch, index: int, settings: ExtractSettings) -> dict[str, object]:
    row: dict[str, object] = {}
    for name, column in zip(batch.schema.names, batch.columns, strict=True):
        cell = column[index]
        if (
            _is_text(name) and cell.is_valid and hasattr(cell, "as_buffer")
        ):  # some writers store strings as binary
            encoding = "utf-8" if isinstance(cell, pa.StringScalar) else settings.row_encoding
            row[name] = decode(cell.as_buffer().to_pybytes(), encoding)
        else:
            with suppress(
                ValueError, OverflowError
            ):  # a date that Python cannot hold costs only that field
                row[name] = cell.as_py()
    return row

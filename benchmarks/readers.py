"""Whether the readers' time grows linearly: awkward inputs, and then four times as much.

python -m benchmarks.readers
"""

import io
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import docx

from benchmarks.table import print_table
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import fetch
from transforms.extract.settings import ExtractSettings

_SIZE = 20_000
_OPENING = "<SEC-HEADER>"
_EXHIBIT = "<DOCUMENT>\n<TYPE>8-K\n<TEXT>\n"


def _archive(members: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def _word(body: str) -> bytes:
    file = io.BytesIO()
    docx.Document().save(file)
    with zipfile.ZipFile(file) as empty:
        parts = {name: empty.read(name) for name in empty.namelist()}
    main = parts["word/document.xml"].replace(b"<w:body>", f"<w:body>{body}".encode())
    return _archive(parts | {"word/document.xml": main})


_RUN = "<w:r><w:t>Una Pellow</w:t></w:r>"
_CELL = f"<w:tc><w:p>{_RUN}</w:p></w:tc>"
_INPUTS: dict[str, Callable[[int], str | bytes]] = {
    "stray end tags.html": lambda count: "<b>x" * count + "</i>" * count,
    "open tables.html": lambda count: "<table><tr><td>Una Pellow" * count,
    "one long row.html": lambda count: "<table><tr>" + "<td>Una Pellow" * count,
    "attributes.html": lambda count: f"<p {' '.join(f'a{n}=1' for n in range(count))}>x",
    "style rules.html": lambda count: f"<style>{'p{margin:0}' * count}</style>{'<p>x' * count}",
    "open comments.html": lambda count: "x" + "<![CDATA[<!--" * count,
    "exhibits.txt": lambda count: _OPENING + f"{_EXHIBIT}<p>x</TEXT></DOCUMENT>" * (count // 4),
    "open exhibit.txt": lambda count: _OPENING + _EXHIBIT + "<XML>" + "</TEXT> <PAGE" * count,
    "long header.txt": lambda count: f"{_OPENING}COMPANY CONFORMED NAME:{' /DE/' * count}x",
    "carriage returns.txt": lambda count: "x" + "\r" * 20 * count + "x",
    "brackets.md": lambda count: "[*a " * count,
    "rows.csv": lambda count: "text\n" + '"Una\r\r\r"\n' * count,
    "paragraphs.docx": lambda count: _word(f"<w:p>{_RUN}</w:p>" * count),
    "one long paragraph.docx": lambda count: _word(f"<w:p>{(_RUN + '<w:tab/>') * count}</w:p>"),
    "table.docx": lambda count: _word(f"<w:tbl>{f'<w:tr>{_CELL * 2}</w:tr>' * count}</w:tbl>"),
    "members.zip": lambda count: _archive({f"{n}.txt": b"Una Pellow" for n in range(count)}),
}


def _seconds(path: Path, content: str | bytes, extractor: Extractor) -> float:
    """The least of three readings."""
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    times = []
    for _ in range(3):
        started = time.perf_counter()
        for document in fetch(str(path), None, extractor):
            if document.failure and document.failure.code != "empty":
                raise SystemExit(f"{path.name}: {document.failure.message}")
        times.append(time.perf_counter() - started)
    return min(times)


def main() -> None:
    rows = []
    with TemporaryDirectory() as scratch, Extractor(ExtractSettings()) as extractor:
        for name, make in _INPUTS.items():
            small, large = (
                _seconds(Path(scratch, name), make(count), extractor)
                for count in (_SIZE, 4 * _SIZE)
            )
            rows.append((name, f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}"))
    print_table(["Input", "Seconds", "At four times the size", "Ratio"], rows)


if __name__ == "__main__":
    main()

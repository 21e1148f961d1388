"""JSON Lines in and out."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gazetteers import files

Record = dict[str, Any]


def read_records(path: Path) -> list[Record]:
    with files.open_text(str(path)) as lines:
        return [json.loads(line) for line in lines if line.strip()]


def write_records(path: Path, records: Iterable[Record]) -> None:
    files.write_whole(str(path), "".join(json.dumps(record) + "\n" for record in records).encode())

"""JSON Lines in and out."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import fsspec

from models.folder import write_whole


def read_records(path: Path) -> list[dict[str, Any]]:
    with fsspec.open(str(path), "rt", compression="infer", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_records(path: Path, records: Iterable[dict[str, Any]]) -> None:
    write_whole(path, "".join(json.dumps(record) + "\n" for record in records).encode())

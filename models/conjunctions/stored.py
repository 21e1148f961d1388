"""The files of a classifier's folder: plain arrays, with a format version."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from gazetteers import files

SHIPPED = Path(__file__).parents[1] / "weights" / "conjunctions"
FORMAT = 1  # raise it when a feature changes its name or meaning


def read_arrays(folder: str | None, name: str) -> dict[str, NDArray]:
    """One file of a local or remote folder, or of the shipped one. Raises ValueError."""
    try:
        arrays = load(files.read_bytes(f"{files.absolute(str(folder or SHIPPED))}/{name}"))
    except (OSError, SafetensorError) as error:
        raise ValueError(
            f"{folder or SHIPPED} is not a conjunction classifier: cannot read {name} ({error}). "
            "Give the folder that pipeline.train --conjunctions wrote"
        ) from error
    if (found := arrays.get("format", np.zeros(1, int)).tolist()) != [FORMAT]:
        raise ValueError(
            f"The conjunction classifier in {folder} has format {found[0]}, "
            f"and this version of Ampersand reads format {FORMAT}. "
            "Train it again with pipeline.train --conjunctions"
        )
    return arrays


def write_arrays(folder: str, name: str, arrays: Mapping[str, NDArray]) -> None:
    data = save({**arrays, "format": np.array([FORMAT], np.int32)})
    files.write_whole(f"{files.absolute(folder)}/{name}", data)


def packed(names: Mapping[str, Sequence[str]]) -> NDArray[np.uint8]:
    """Each model's feature names, as an array of JSON."""
    listed = {part: list(own) for part, own in names.items()}
    return np.frombuffer(json.dumps(listed, separators=(",", ":")).encode(), np.uint8)

"""A model folder: `model.json`, and `weights.safetensors` with its checksum there. Reading one needs no torch."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

import fsspec

from models.config import ModelConfig, build
from models.vocabulary import Vocabulary

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "weights" / "announcements"
_DESCRIPTION, _WEIGHTS = "model.json", "weights.safetensors"


class ModelError(ValueError):
    """A model folder is missing, damaged or too new."""


@dataclass(frozen=True, slots=True)
class ModelInfo:
    """A model without its weights."""

    config: ModelConfig
    vocabulary: Vocabulary
    contextual: dict[str, Any] | None = None
    calibration: dict[str, list[float]] = field(default_factory=dict)  # per type: slope and intercept on the logit
    model_id: str = ""

    @property
    def uses_conjunctions(self) -> bool:
        return self.config.gazetteers


def check_model(folder: str | None) -> ModelInfo:
    """Describe the model in a local or remote folder, or the shipped one, or raise `ModelError`."""
    return read_model(folder)[0]


def read_model(folder: str | None) -> tuple[ModelInfo, bytes]:
    """A model's description, and the bytes of its weights."""
    files, root = fsspec.url_to_fs(str(SHIPPED if folder is None else folder))
    try:
        stored = json.loads(files.cat_file(f"{root}/{_DESCRIPTION}"))
        if stored["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"the model in {folder} has format version {stored['format_version']}, and this Ampersand reads up to "
                f"{FORMAT_VERSION}: upgrade Ampersand"
            )
        weights = files.cat_file(f"{root}/{_WEIGHTS}")
        model_id = _checksum(stored["model"], weights)
        if model_id != stored["model_id"]:
            raise ModelError(f"the model in {folder} is damaged: its files do not match their checksum")
        model = stored["model"]
        vocabulary = Vocabulary(**{name: tuple(items) for name, items in model["vocabulary"].items()})
        config = build(ModelConfig, model["config"])
        return ModelInfo(config, vocabulary, model["contextual"], model["calibration"], model_id), weights
    except ModelError:
        raise
    except (FileNotFoundError, NotADirectoryError) as error:
        raise ModelError(f"{folder} is not a model folder: it must hold {_DESCRIPTION} and {_WEIGHTS}") from error
    except OSError as error:
        raise ModelError(f"the model in {folder} cannot be read: {error}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"the model in {folder} is damaged: {_DESCRIPTION}: {error!r}") from error


def write_model(folder: Path, info: ModelInfo, weights: bytes) -> None:
    model = json.loads(json.dumps({name: value for name, value in asdict(info).items() if name != "model_id"}))
    stored = {"format_version": FORMAT_VERSION, "model_id": _checksum(model, weights), "model": model}
    write_whole(folder / _WEIGHTS, weights)
    write_whole(folder / _DESCRIPTION, json.dumps(stored).encode())


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file, so that a kill leaves the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    partial.replace(path)


def _checksum(model: dict[str, Any], weights: bytes) -> str:
    digest = sha256(json.dumps(model, sort_keys=True).encode())
    digest.update(weights)
    return digest.hexdigest()[:16]

"""A model folder: `model.json`, and `weights.safetensors` with its checksum there.

Reading one needs no torch.
"""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from gazetteers import files
from models.entities.config import ModelConfig, build
from models.entities.vocabulary import Vocabulary

FORMAT_VERSION = 2
IMPLIED_BY_FORMAT_1 = {"feature_bits": 48, "word_table": False}  # settings that it did not store
SHIPPED = Path(__file__).parents[1] / "weights" / "announcements"
DESCRIPTION, _WEIGHTS = "model.json", "weights.safetensors"


class ModelError(ValueError):
    """A model folder is missing, damaged or too new."""


@dataclass(frozen=True, slots=True)
class ModelInfo:
    """A model without its weights."""

    config: ModelConfig
    vocabulary: Vocabulary
    contextual: dict[str, Any] | None = None  # its description
    contextual_class: str = "Transformer"
    # For each type, the slope and the intercept on the logit.
    calibration: dict[str, list[float]] = field(default_factory=dict)
    model_id: str = ""


def check_model(folder: str | None) -> ModelInfo:
    """Describe the model in a local or remote folder, or the shipped one, or raise `ModelError`."""
    return read_model(folder)[0]


def read_model(folder: str | None) -> tuple[ModelInfo, bytes]:
    """A model's description, and the bytes of its weights."""
    root = files.absolute(str(SHIPPED if folder is None else folder))
    try:
        stored = json.loads(files.read_bytes(f"{root}/{DESCRIPTION}"))
        if stored["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"the model in {folder} has format version {stored['format_version']}, "
                f"and this Ampersand reads up to {FORMAT_VERSION}: upgrade Ampersand"
            )
        weights = files.read_bytes(f"{root}/{_WEIGHTS}")
        model_id = _checksum(stored["model"], weights)
        if model_id != stored["model_id"]:
            raise ModelError(
                f"the model in {folder} is damaged: its files do not match their checksum"
            )
        return _info(stored["model"], model_id), weights
    except ModelError:
        raise
    except (FileNotFoundError, NotADirectoryError) as error:
        raise ModelError(
            f"{folder} is not a model folder: it must hold {DESCRIPTION} and {_WEIGHTS}"
        ) from error
    except OSError as error:
        raise ModelError(f"the model in {folder} cannot be read: {error}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"the model in {folder} is damaged: {DESCRIPTION}: {error!r}") from error


def write_model(folder: Path, info: ModelInfo, weights: bytes) -> None:
    described = asdict(info)
    del described["model_id"]
    model = json.loads(json.dumps(described))
    stored = {
        "format_version": FORMAT_VERSION,
        "model_id": _checksum(model, weights),
        "model": model,
    }
    files.write_whole(str(folder / _WEIGHTS), weights)
    files.write_whole(str(folder / DESCRIPTION), json.dumps(stored).encode())


def _info(model: dict[str, Any], model_id: str) -> ModelInfo:
    lists = {name: tuple(items) for name, items in model["vocabulary"].items()}
    return ModelInfo(
        vocabulary=Vocabulary(**lists),
        config=build(ModelConfig, IMPLIED_BY_FORMAT_1 | model["config"]),
        contextual=model["contextual"],
        contextual_class=model.get("contextual_class", "Transformer"),
        calibration=model["calibration"],
        model_id=model_id,
    )


def _checksum(model: dict[str, Any], weights: bytes) -> str:
    digest = sha256(json.dumps(model, sort_keys=True).encode())
    digest.update(weights)
    return digest.hexdigest()[:16]

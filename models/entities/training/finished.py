"""`training.json` says which training a model folder holds, so that none spoils a finished one."""

import json
from pathlib import Path

from gazetteers import files
from models.entities.folder import DESCRIPTION, ModelError, check_model
from models.entities.training import checkpoint

FORMAT_VERSION = 1
_NAME = "training.json"


def record_training(folder: Path, digest: str, model_id: str | None) -> None:
    """Without a `model_id`, the training has begun and not ended."""
    record = {"format_version": FORMAT_VERSION, "digest": digest, "model_id": model_id}
    files.write_whole(str(folder / _NAME), json.dumps(record).encode())


def holds_finished_model(folder: Path) -> bool:
    """A model without a record is an earlier release's, or a copy."""
    if (folder / checkpoint.NAME).exists() or not (folder / DESCRIPTION).exists():
        return False
    record = _read(folder)
    return not record or record.get("model_id") is not None


def was_made_by(folder: Path, digest: str) -> bool:
    record = _read(folder)
    try:
        return (
            record.get("digest") == digest
            and record["model_id"] == check_model(str(folder)).model_id
        )
    except ModelError:
        return False


def _read(folder: Path) -> dict[str, object]:
    try:
        return dict(json.loads(files.read_bytes(str(folder / _NAME))))
    except (FileNotFoundError, ValueError, TypeError):
        return {}

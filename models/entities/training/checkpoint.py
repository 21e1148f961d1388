"""The state of an unfinished training, in one safetensors file that is replaced whole."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import safetensors.torch
import torch

from gazetteers import files

FORMAT_VERSION = 1
NAME = "checkpoint.safetensors"
_DIGEST_KEY = "run"


@dataclass(slots=True)
class Progress:
    digest: str  # of the data, settings and seed
    epoch: int = 0
    batch: int = 0
    step: int = 0
    loss: float = 0.0
    best_epoch: int = 0
    best_score: float = -1.0
    seconds: float = 0.0


def save_checkpoint(
    folder: Path, progress: Progress, optimiser: torch.optim.Optimizer, tensors: list[torch.Tensor]
) -> None:
    stored = {f"tensor.{index}": tensor.detach() for index, tensor in enumerate(tensors)}
    for index, state in optimiser.state_dict()["state"].items():
        stored |= {
            f"optimiser.{index}.{name}": value for name, value in state.items() if value is not None
        }
    recorded = asdict(progress)
    recorded[_DIGEST_KEY] = recorded.pop("digest")
    header = {"format_version": str(FORMAT_VERSION), "progress": json.dumps(recorded)}
    on_cpu = {name: tensor.cpu().contiguous() for name, tensor in stored.items()}
    files.write_whole(str(folder / NAME), safetensors.torch.save(on_cpu, header))


def resume(
    folder: Path, digest: str, optimiser: torch.optim.Optimizer, tensors: list[torch.Tensor]
) -> Progress:
    """Restore the tensors and the optimiser from the folder's checkpoint, if it has one."""
    path = folder / NAME
    if not path.exists():
        return Progress(digest)
    try:
        with safetensors.safe_open(path, "pt") as stored:
            header = stored.metadata()
            if header["format_version"] != str(FORMAT_VERSION):
                raise ValueError(
                    f"{path} was written by a newer Ampersand: upgrade, "
                    "or delete it to start afresh"
                )
            recorded = json.loads(header["progress"])
            progress = Progress(recorded.pop(_DIGEST_KEY), **recorded)
            if progress.digest != digest:
                raise ValueError(
                    f"{path} is from an unfinished training with other data, settings or seed: "
                    "repeat that command, choose another --output, or delete the file"
                )
            state: dict[int, dict[str, torch.Tensor]] = {}
            for key in stored.keys():  # noqa: SIM118 - not a dictionary
                owner, index, *name = key.split(".")
                if owner == "tensor":
                    tensors[int(index)].data.copy_(stored.get_tensor(key))
                else:
                    state.setdefault(int(index), {})[name[0]] = stored.get_tensor(key).clone()
    except safetensors.SafetensorError as error:
        raise ValueError(f"{path} is damaged: delete it to start afresh") from error
    optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
    return progress

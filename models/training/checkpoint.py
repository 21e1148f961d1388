"""The state of an unfinished training, in one safetensors file that is replaced whole."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import safetensors.torch
import torch

from models.folder import write_whole

FORMAT_VERSION = 1
NAME = "checkpoint.safetensors"


@dataclass(slots=True)
class Progress:
    run: str  # a digest of the data, settings and seed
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
        stored |= {f"optimiser.{index}.{name}": value for name, value in state.items() if value is not None}
    header = {"format_version": str(FORMAT_VERSION), "progress": json.dumps(asdict(progress))}
    write_whole(
        folder / NAME, safetensors.torch.save({name: t.cpu().contiguous() for name, t in stored.items()}, header)
    )


def resume(folder: Path, run: str, optimiser: torch.optim.Optimizer, tensors: list[torch.Tensor]) -> Progress:
    """Restore the tensors and the optimiser from the folder's checkpoint, if it has one."""
    path = folder / NAME
    if not path.exists():
        return Progress(run)
    try:
        with safetensors.safe_open(path, "pt") as stored:
            header = stored.metadata()
            if header["format_version"] != str(FORMAT_VERSION):
                raise ValueError(f"{path} was written by a newer Ampersand: upgrade, or delete it to start afresh")
            progress = Progress(**json.loads(header["progress"]))
            if progress.run != run:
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

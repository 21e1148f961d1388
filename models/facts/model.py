"""A trained facts model, and its folder."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from gazetteers import files

if TYPE_CHECKING:
    from models.facts.network import Network

SHIPPED = Path(__file__).parents[1] / "weights" / "facts"
FILE = "facts.safetensors"
FORMAT = 1


class Scale(NamedTuple):
    """How one label's chances become confidences, and the least confidence that is reported."""

    slope: float = 1.0
    intercept: float = 0.0
    threshold: float = 0.0

    def confidence(self, chance: float) -> float:
        chance = min(max(chance, 1e-6), 1 - 1e-6)
        return 1 / (1 + math.exp(-self.slope * math.log(chance / (1 - chance)) - self.intercept))


@dataclass(frozen=True, eq=False)
class FactsModel:
    """Loading one needs no torch until its `network` is asked for."""

    shape: Mapping[str, int]
    vocabulary: list[str]
    weights: Mapping[str, np.ndarray]
    scales: Mapping[str, Scale] = field(default_factory=dict)  # by label

    @staticmethod
    def of(network: "Network") -> "FactsModel":
        weights = {name: own.cpu().half().numpy() for name, own in network.state_dict().items()}
        return FactsModel(asdict(network.shape), list(network.vocabulary), weights)

    @staticmethod
    def load(folder: str | None = None) -> "FactsModel":
        """From a local or remote folder, or the shipped one. Raises ValueError."""
        place = str(folder or SHIPPED)
        try:
            weights = load(files.read_bytes(f"{files.absolute(place)}/{FILE}"))
            info: dict[str, Any] = json.loads(weights.pop("info").tobytes())
        except (OSError, SafetensorError, KeyError, ValueError) as error:
            raise ValueError(
                f"{place} is not a facts model: cannot read {FILE} ({error}). "
                "Give the folder that pipeline.train --facts wrote"
            ) from error
        if info["format"] != FORMAT:
            raise ValueError(
                f"The facts model in {place} has format {info['format']}, and this version of "
                f"Ampersand reads format {FORMAT}. Upgrade Ampersand"
            )
        scales = {label: Scale(*numbers) for label, numbers in info["scales"].items()}
        return FactsModel(info["shape"], info["vocabulary"], weights, scales)

    def save(self, folder: str) -> None:
        described = {name: getattr(self, name) for name in ("shape", "vocabulary", "scales")}
        info = np.frombuffer(json.dumps({"format": FORMAT, **described}).encode(), np.uint8)
        files.write_whole(f"{files.absolute(folder)}/{FILE}", save({**self.weights, "info": info}))

    @cached_property
    def network(self) -> "Network":
        import torch

        from models.facts.network import Network, Shape

        network = Network(Shape(**self.shape), self.vocabulary)
        network.load_state_dict({name: torch.tensor(own) for name, own in self.weights.items()})
        return network.eval()

"""The two models that read the CRF's mentions, stored beside a classifier."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Self

from gazetteers import files
from models.conjunctions.arbiter import Arbiter
from models.conjunctions.classifier import load_counts
from models.conjunctions.completer import Completer
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.linear import Scorer
from models.conjunctions.stored import packed, read_arrays, write_arrays

_FILE = "reconciler.safetensors"


@dataclass(frozen=True, slots=True, eq=False)
class Reconciler:
    completer: Completer
    arbiter: Arbiter

    @classmethod
    def load(cls, folder: str | None = None) -> Self:
        """That of a classifier's folder. Where the folder has none, the shipped one serves."""
        if folder and files.exists(f"{files.absolute(folder)}/{_FILE}"):
            return cls._read(folder)
        return cls._shipped()

    def save(self, folder: str) -> None:
        """The folder must hold the counts that the completer was trained with."""
        completer = self.completer
        parts: dict[str, Scorer | Arbiter] = {
            "lends": completer.lends,
            "further": completer.further,
            "arbiter": self.arbiter,
        }
        names = packed({part: model.names for part, model in parts.items()})
        weights = {part: model.weights for part, model in parts.items()}
        write_arrays(folder, _FILE, {"names": names, **weights})

    @classmethod
    @cache
    def _shipped(cls) -> Self:
        return cls._read(None)

    @classmethod
    def _read(cls, folder: str | None) -> Self:
        arrays = read_arrays(folder, _FILE)
        try:
            names = json.loads(arrays["names"].tobytes())
            lends, further = (Scorer(names[part], arrays[part]) for part in ("lends", "further"))
            arbiter = Arbiter(names["arbiter"], arrays["arbiter"])
        except (KeyError, json.JSONDecodeError) as error:
            raise ValueError(
                f"The conjunction classifier in {folder} is damaged: {error!r}"
            ) from error
        return cls(Completer(Lexicon(load_counts(folder)), lends, further), arbiter)

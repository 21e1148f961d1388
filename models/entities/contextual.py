"""Contextual vectors for tokens. Another source is one more `Contextual`, as in `flair.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import lru_cache
from importlib.metadata import entry_points
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from gazetteers.tokens import Gap
from models.device import has_bfloat16
from models.entities.features import GAP_BEFORE
from models.entities.folder import ModelError
from models.entities.passages import Passage

_PIECES_A_WORD = 6
_PIECES_A_ROW = 500
_LINE_BREAKS = 1 << Gap.LINE | 1 << Gap.BLOCK
_NO_SPACE = 1 << Gap.NONE
_ENTRY_POINTS = "ampersand.contextual"
_CLASSES: dict[str, type["Contextual"]] = {}


class Contextual(nn.Module, ABC):
    """A model folder stores a subclass's name, its description and its weights."""

    width: int

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        _CLASSES[cls.__name__] = cls

    @classmethod
    def described(cls, description: dict[str, Any], *, fine_tune: bool) -> "Contextual":
        """Rebuild one from its `description`, which by default is the constructor's keywords."""
        return cls(**description)

    @abstractmethod
    def forward(self, passages: Sequence[Passage]) -> Tensor:
        """[token, width], for the tokens of all the passages in turn."""

    @abstractmethod
    def description(self) -> dict[str, Any]:
        """JSON from which it can be rebuilt, weights apart, with no download."""

    def length(self, passage: Passage) -> int:
        """How long the passage is for this encoder. A batch holds passages of about one length."""
        return len(passage)


def contextual_class(name: str) -> type[Contextual]:
    """A subclass that is defined or installed. A model folder never chooses code to import."""
    if name in _CLASSES:
        return _CLASSES[name]
    for installed in entry_points(group=_ENTRY_POINTS, name=name):
        return installed.load()
    raise ModelError(
        f"this model needs {name}, a subclass of Contextual: import its module first, or install "
        f"a package that has it as an entry point in the group {_ENTRY_POINTS}"
    )


class VectorCache:
    """A frozen source's vectors, so that a training computes those of each passage once."""

    def __init__(self) -> None:
        self._vectors: dict[tuple[str, bytes], Tensor] = {}

    def vectors(
        self, passages: Sequence[Passage], encode: Callable[[Sequence[Passage]], Tensor]
    ) -> Tensor:
        """On the CPU."""
        keys = [("\0".join(passage.words), passage.flags.tobytes()) for passage in passages]
        keyed = zip(keys, passages, strict=True)
        if new := {key: passage for key, passage in keyed if key not in self._vectors}:
            vectors = encode(list(new.values())).half().cpu()
            lengths = [len(passage) for passage in new.values()]
            self._vectors.update(zip(new, vectors.split(lengths), strict=True))
        return torch.cat([self._vectors[key] for key in keys]).float()


class Transformer(Contextual):
    """A Hugging Face encoder, averaged over each word's pieces.

    Frozen, it gives the mean of its last four layers, as in the paper, and computes each training
    passage once. Fine-tuned, it gives its last layer.
    """

    def __init__(self, encoder: Any, tokenizer: Tokenizer, *, fine_tune: bool) -> None:
        super().__init__()
        if encoder.config.is_encoder_decoder:  # such as BART
            encoder = encoder.get_encoder()
        self.encoder, self.fine_tune, self.width = encoder, fine_tune, encoder.config.hidden_size
        self.encoder.pooler = None
        self.encoder.requires_grad_(fine_tune)
        self.encoder.get_input_embeddings().requires_grad_(False)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._first, self._last = tokenizer.encode("").ids
        self._pieces = lru_cache(200_000)(
            lambda text: tokenizer.encode(text, add_special_tokens=False).ids
        )
        self._cache = VectorCache()
        self.caching = False
        self.scaled = False  # whether each token's vector is brought to a root mean square of 1
        self.in_bfloat16 = False  # whether to multiply in it, on a processor that can

    @staticmethod
    def pretrained(name: str, *, fine_tune: bool, layers: int = 0) -> "Transformer":
        """With `layers`, at most so many are kept, counted from the input."""
        library = _library()
        tokenizer = library.AutoTokenizer.from_pretrained(name).backend_tokenizer
        config = library.AutoConfig.from_pretrained(name)
        if 0 < layers < config.num_hidden_layers:
            config.num_hidden_layers = layers
        encoder = library.AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
        return Transformer(encoder, tokenizer, fine_tune=fine_tune)

    @classmethod
    def described(cls, description: dict[str, Any], *, fine_tune: bool) -> "Transformer":
        library = _library()
        config = library.AutoConfig.for_model(**description["config"])
        encoder = library.AutoModel.from_config(config)
        rebuilt = cls(encoder, Tokenizer.from_str(description["tokenizer"]), fine_tune=fine_tune)
        rebuilt.scaled = description.get("scaled", False)
        return rebuilt

    def description(self) -> dict[str, Any]:
        config, tokenizer = self.encoder.config.to_diff_dict(), self._tokenizer.to_str()
        return {"config": config, "tokenizer": tokenizer, "scaled": self.scaled}

    def freeze(self, layers: int) -> None:
        """Stop training the embeddings and the first layers."""
        modules = self.encoder.modules()
        stack = next(module for module in modules if isinstance(module, nn.ModuleList))
        embeddings = [own for name, own in self.encoder.named_children() if "embed" in name]
        for module in (*embeddings, *stack[:layers]):
            module.requires_grad_(False)

    def train(self, mode: bool = True) -> "Transformer":
        super().train(mode and self.fine_tune)
        return self

    def forward(self, passages: Sequence[Passage]) -> Tensor:
        if self.fine_tune or not self.caching:
            return self._encode(passages)
        return self._cache.vectors(passages, self._encode).to(self.encoder.device)

    def length(self, passage: Passage) -> int:
        return sum(len(before) + len(pieces) for before, pieces in self._split(passage))

    def _split(self, passage: Passage) -> Iterator[tuple[list[int], list[int]]]:
        """For each token, the pieces of the line break before it, if there is one, and its own."""
        for word, gap in zip(passage.words, (passage.flags >> GAP_BEFORE).tolist(), strict=True):
            before = self._pieces("\n") if gap & _LINE_BREAKS else []
            own = self._pieces(word if gap & _NO_SPACE else f" {word}")
            yield before, own[:_PIECES_A_WORD]

    def _encode(self, passages: Sequence[Passage]) -> Tensor:
        rows: list[list[int]] = []
        places: list[tuple[int, int, int]] = []  # each piece's row, column and token
        token = 0
        for passage in passages:
            rows.append([self._first])
            for before, pieces in self._split(passage):
                if len(rows[-1]) > _PIECES_A_ROW:
                    rows.append([self._first])
                row = rows[-1]
                row += before
                columns = range(len(row), len(row) + len(pieces))
                places += [(len(rows) - 1, column, token) for column in columns]
                row += pieces
                token += 1

        device, padding = self.encoder.device, self.encoder.config.pad_token_id or 0
        closed = [torch.tensor([*row, self._last]) for row in rows]
        ids = nn.utils.rnn.pad_sequence(closed, batch_first=True, padding_value=-1).to(device)
        real = (ids >= 0).long()
        ids = ids.masked_fill(ids < 0, padding)
        narrow = self.in_bfloat16 and has_bfloat16(device)
        with torch.autocast(device.type, torch.bfloat16) if narrow else nullcontext():
            output = self.encoder(ids, real, output_hidden_states=True)
        if self.fine_tune:
            states = output.last_hidden_state
        else:
            states = torch.stack(output.hidden_states[-4:]).mean(0)
        table = torch.tensor(places, dtype=torch.long, device=device)
        row_of, column_of, token_of = table.reshape(-1, 3).T
        sums = states.new_zeros(token, self.width).index_add(0, token_of, states[row_of, column_of])
        vectors = (sums / token_of.bincount(minlength=token).clamp(min=1)[:, None]).float()
        return nn.functional.rms_norm(vectors, [self.width]) if self.scaled else vectors


def _library() -> Any:
    try:
        import transformers
    except ImportError as error:
        raise ValueError(
            "this model needs the transformers extra: pip install '.[transformers]'"
        ) from error
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers

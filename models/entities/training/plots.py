"""Pictures of a model's behaviour. Drawing needs matplotlib."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from models.entities.passages import Passage, batch_by_tokens
from models.entities.tagger import Tagger
from models.entities.training.calibration import calibration_error


def count_chunks(tagger: Tagger, passages: Sequence[Passage]) -> NDArray[np.int64]:
    """[level, label, chunk]: how often decoding gave a token that label from that chunk."""
    config = tagger.network.config
    counts = np.zeros((config.levels, 1 + 4 * len(config.types), config.levels), np.int64)
    lengths = np.array([len(passage) for passage in passages])
    for batch in batch_by_tokens(lengths.tolist(), lengths.argsort().tolist(), tagger.batch_tokens):
        for index, level in enumerate(tagger.decode([passages[member] for member in batch])):
            real = np.arange(len(level.path))[:, None] < lengths[batch][level.rows.cpu().numpy()]
            labels, chunks = level.path.cpu().numpy(), level.chunks.cpu().numpy()
            np.add.at(counts[index], (labels[real], chunks[real]), 1)
    return counts


def draw_chunks(tagger: Tagger, passages: Sequence[Passage], path: str) -> None:
    """The paper's Figure 3: by level, prefix and type, the percentage of tokens on each chunk."""
    from matplotlib.figure import Figure

    counts, types = count_chunks(tagger, passages), tagger.network.config.types
    chunks = range(1, len(counts) + 1)
    by_label = counts.sum(0)
    outside, named = by_label[:1], by_label[1:].reshape(len(types), 4, -1)
    panels = {
        "Level (tokens in mentions)": (counts[:, 1:].sum(1), list(map(str, chunks))),
        "Prefix": (np.vstack([outside, named.sum(0)]), list("OBIES")),
        "Type": (np.vstack([outside, named.sum(1)]), ["O", *types]),
    }
    figure = Figure(figsize=(10, 1.6 + 0.3 * max(len(types), 5)), layout="constrained")
    for axes, (title, (table, names)) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        shares = 100 * table / table.sum(1, keepdims=True).clip(min=1)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=100, aspect="auto")
        axes.set(title=title, xlabel="Chunk", xticks=range(len(chunks)), xticklabels=chunks)
        axes.set_yticks(range(len(names)), names, parse_math=False)
        for (row, column), share in np.ndenumerate(shares):
            colour = "white" if share > 55 else "black"
            axes.text(column, row, f"{share:.0f}", ha="center", va="center", color=colour)
    figure.savefig(path)


def draw_reliability(bins: Sequence[tuple[float, float, int]], path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.5, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
    axes.plot([said for said, _, _ in bins], [seen for _, seen, _ in bins], marker="o")
    for said, seen, count in bins:
        axes.annotate(
            f"{count:,}",
            (said, seen),
            xytext=(-4, 6),
            textcoords="offset points",
            ha="right",
            fontsize=8,
        )
    axes.set(xlabel="Confidence (labels: mentions in the bin)", ylabel="Share that is right")
    axes.set_title(f"Expected calibration error {calibration_error(bins):.3f}")
    figure.savefig(path)

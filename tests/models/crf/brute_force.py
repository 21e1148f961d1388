"""The paper's definitions, by listing every label sequence, with none of the code under test."""

import math
from itertools import pairwise, product


def names(types):
    return ["O"] + [f"{prefix}-{kind}" for kind in types for prefix in "BIES"]


def spans_of(sequence):
    """The spans of a sequence of label names, or None if it breaks IOBES."""
    spans, opened = [], None
    for place, label in enumerate(sequence):
        prefix, kind = label[0], label[2:]
        if (opened is not None) != (prefix in "IE") or (opened and opened[1] != kind):
            return None
        if prefix in "BS":
            opened = (place, kind)
        if prefix in "ES":
            spans.append((opened[0], place + 1, kind))
            opened = None
    return None if opened else spans


def scored_paths(emissions, transitions, types, allowed=lambda spans: True):
    """Every valid path of one sentence, with its score and spans. An O stands on either side."""
    labels = names(types)
    for path in product(range(len(labels)), repeat=len(emissions)):
        spans = spans_of([labels[label] for label in path])
        if spans is not None and allowed(spans):
            moves = sum(transitions[a][b] - transitions[0][0] for a, b in pairwise([0, *path, 0]))
            emitted = sum(row[label] for row, label in zip(emissions, path, strict=True))
            yield path, moves + emitted, spans


def log_sum(values):
    values = list(values)
    top = max(values)
    return top + math.log(sum(math.exp(value - top) for value in values))


def emissions_at(scores, left, level, potential):
    """Equations 1, 3 and 5, from `scores[token][chunk][label]` and the chunks `left[token]`."""
    if potential == "naive":
        return [token[level] for token in scores]
    combine = {"max": max, "logsumexp": log_sum}[potential]
    return [
        [combine(token[c][label] for c in chunks) for label in range(len(token[0]))]
        for token, chunks in zip(scores, left, strict=True)
    ]


def use_chunks(scores, left, level, potential, path):
    """Equations 2 and 4: remove each token's chunk from `left`, and return those removed."""
    chosen = []
    for token, chunks, label in zip(scores, left, path, strict=True):
        _, best = max((token[c][label], c) for c in chunks)
        chosen.append(level if potential == "naive" else best)
        chunks.remove(chosen[-1])
    return chosen


def fits(span, earlier, order):
    """A span avoids an earlier one, or encloses it (innermost first) or is enclosed (outermost)."""
    outer, inner = (span, earlier) if order == "innermost" else (earlier, span)
    encloses = outer[0] <= inner[0] and inner[1] <= outer[1]
    same_token = span[:2] == earlier[:2] and span[1] - span[0] == 1
    return (encloses and not same_token) or span[1] <= earlier[0] or earlier[1] <= span[0]

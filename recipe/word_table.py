"""Build the shipped word table from the vectors (CC0) of spaCy's `en_core_web_lg` 3.8.0.

python -m recipe.word_table
"""

import numpy as np
import spacy
from safetensors.numpy import save_file

from models.word_table import FILE, MIDDLE, STEPS, WIDTH, keys_of

_WORDS = 200_000


def main() -> None:
    vocabulary = spacy.load("en_core_web_lg").vocab
    # Rows are in order of frequency, and a word's spellings share one.
    key_rows = vocabulary.vectors.key2row.items()
    by_row = sorted((row, vocabulary.strings[key]) for key, row in key_rows)
    rows: dict[str, int] = {}
    for row, word in by_row:
        if word.isalpha() and len(rows) < _WORDS:
            rows.setdefault(word.lower(), row)
    table = np.asarray(vocabulary.vectors.data)[list(rows.values())]
    table = table - table.mean(axis=0)
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(table.T @ table / len(table))
    reduced = (table @ axes[:, -WIDTH:]) / variances[-WIDTH:] ** 0.25  # half-way whitening
    codes = np.round(reduced / reduced.std() * STEPS + MIDDLE).clip(0, 15).astype(np.uint8)
    high, low = np.hsplit(codes, 2)
    keys, firsts = np.unique(keys_of(rows), return_index=True)
    FILE.parent.mkdir(exist_ok=True)
    save_file({"keys": keys, "rows": (high << 4 | low)[firsts]}, FILE)


if __name__ == "__main__":
    main()

"""Build the shipped word-piece table from the input embeddings of BERT (Apache 2.0).

python -m recipe.subwords
"""

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from safetensors.numpy import save_file
from tokenizers import Tokenizer

from models.subwords import FOLDER, STEPS, WIDTH

SOURCE = "google-bert/bert-base-uncased"


def main() -> None:
    with safe_open(hf_hub_download(SOURCE, "model.safetensors"), "numpy") as weights:
        table = weights.get_tensor("bert.embeddings.word_embeddings.weight")
    table = table - table.mean(axis=0)
    variances, axes = np.linalg.eigh(table.T @ table / len(table))
    # Half-way whitening: the first components, which mostly say how frequent a piece is, stop
    # drowning the others.
    reduced = (table @ axes[:, -WIDTH:]) / variances[-WIDTH:] ** 0.25
    stored = np.round(reduced / reduced.std() * STEPS).clip(-127, 127).astype(np.int8)
    save_file({"table": np.ascontiguousarray(stored[:, ::-1])}, FOLDER / "table.safetensors")
    tokenizer = Tokenizer.from_file(hf_hub_download(SOURCE, "tokenizer.json"))
    tokenizer.save(str(FOLDER / "tokenizer.json"), pretty=False)


if __name__ == "__main__":
    main()

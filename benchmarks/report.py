"""Time the report on a made-up output, whose names have a long-tailed frequency.

python benchmarks/report.py FOLDER --documents 100000 [the report's own flags]
"""

import argparse
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

MENTIONS = 30  # in a document
WIDTH = 60  # characters to each mention
PART = 2000  # documents in a file


def write_part(folder: Path, first: int, count: int, random: np.random.Generator) -> None:
    ids = pa.array([f"{number:024x}" for number in range(first, first + count)])
    who = random.zipf(1.2, count * MENTIONS) % 200_000
    names = pc.binary_join_element_wise("Name", pa.array(who).cast(pa.string()), " ")
    places = np.tile(np.arange(MENTIONS, dtype=np.int32), count)
    lines = pc.utf8_rpad(names, WIDTH, ".")
    texts = pa.ListArray.from_arrays(np.arange(count + 1) * MENTIONS, lines)
    tables = {
        "documents": {
            "doc_id": ids,
            "uri": ids,
            "status": ["ok"] * count,
            "title": ["Quarterly report"] * count,
            "date": pa.array(random.integers(18_000, 20_000, count, np.int32), pa.date32()),
            "text": pc.binary_join(texts, ""),
        },
        "entities": {
            "doc_id": ids.take(np.repeat(np.arange(count), MENTIONS)),
            "entity_id": places,
            "type": pc.if_else(who % 3 == 0, "PER", "ORG"),
            "start_char": places * WIDTH,
            "end_char": places * WIDTH + pc.utf8_length(names).to_numpy(),
            "name": names,
            "canonical_name": names,
            "name_key": pc.utf8_lower(names),
            "confidence": random.random(len(who), np.float32),
        },
        "officers": {
            "doc_id": ids,
            "person": names[::MENTIONS],
            "role": ["Chair"] * count,
            "organisation": names[1::MENTIONS],
            "organisation_from_issuer": [True] * count,
        },
    }
    for name, columns in tables.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.table(columns), folder / name / f"{first}.parquet")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--documents", type=int, default=100_000)
    arguments, flags = parser.parse_known_args()
    output, site = arguments.folder / "out", arguments.folder / "site"
    random = np.random.default_rng(0)
    for first in range(0, arguments.documents, PART):
        write_part(output, first, min(PART, arguments.documents - first), random)
    (output / "_SUCCESS").touch()
    command = [sys.executable, "-m", "pipeline.report", output, "--site", site, *flags]
    subprocess.run(command, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
    print(f"{seconds:.0f} CPU seconds, {megabytes:.0f} MB at most")
    sizes = [path.stat().st_size for path in site.rglob("*.*")]
    print(f"{len(sizes):,} files, {sum(sizes) / 2**20:.0f} MB")


if __name__ == "__main__":
    main()

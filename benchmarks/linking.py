"""Time `pipeline.link` on made-up outputs of several sizes, beside DuckDB's plain count of names.

python -m benchmarks.linking FOLDER --documents 25000 50000 100000
"""

import argparse
import shutil
import sys
from pathlib import Path

from benchmarks.made_up import write_output
from benchmarks.measure import measure
from benchmarks.table import print_table

_PEER = """import duckdb, sys
duckdb.sql("set threads = 1")
duckdb.sql(f'''copy (select distinct doc_id, type, name_key from '{sys.argv[1]}/entities/*.parquet')
    to '{sys.argv[1]}/../names.parquet' ''')"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the outputs, which are kept and used again")
    parser.add_argument("--documents", type=int, nargs="+", default=[25_000, 50_000, 100_000])
    arguments = parser.parse_args()
    rows = []
    for documents in arguments.documents:
        output = arguments.folder.resolve() / str(documents)
        if not (output / "_SUCCESS").exists():
            write_output(output, documents)
        for linked in ("parties", "party_links", "_ampersand/linked"):
            shutil.rmtree(output / linked, ignore_errors=True)
        link = [sys.executable, "-m", "pipeline.link", output]
        first = measure(link)
        shutil.rmtree(output / "parties")  # so that it links again, as after a run
        again = measure(link)
        peer = measure([sys.executable, "-c", _PEER, output])
        parties = first.printed.splitlines()[0].removeprefix("Parties").strip()
        figures = (f"{own.seconds:.0f} s, {own.largest_mb:,.0f} MB" for own in (first, again, peer))
        rows.append([f"{documents:,}", parties, *figures])
    print_table(["Documents", "Parties", "First linking", "A later one", "Distinct keys"], rows)


if __name__ == "__main__":
    main()

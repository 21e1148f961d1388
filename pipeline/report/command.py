"""Write static pages that show a run's output, and that work offline."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from gazetteers.files import StorageError
from pipeline.console import complain, say
from pipeline.report.folder import check_site
from pipeline.report.site import write_site
from transforms.store.reading import OutputReader


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m pipeline.report", description=__doc__, allow_abbrev=False
    )
    parser.add_argument(
        "output", metavar="OUTPUT_DIR", help="the --output of a run, local or gs://"
    )
    parser.add_argument(
        "--site",
        required=True,
        metavar="DIR",
        help="a local folder: new, empty or an earlier report",
    )
    parser.add_argument(
        "--max_documents", type=int, default=10_000, metavar="N",
        help="how many documents, the latest first, get a page with their text (default: "
        "%(default)s)",
    )  # fmt: skip
    parser.add_argument(
        "--max_names", type=int, default=20_000, metavar="N",
        help="how many companies and people, by their number of documents, "
        "get a page (default: %(default)s)",
    )  # fmt: skip
    parser.add_argument(
        "--originals",
        action="store_true",
        help="copy those documents' PDFs into the site, with their names highlighted",
    )
    arguments = parser.parse_args(argv)
    for limit in ("max_documents", "max_names"):
        if getattr(arguments, limit) < 0:
            parser.error(f"--{limit} must be 0 or more, not {getattr(arguments, limit)}")
    try:
        reader, site = OutputReader(arguments.output), check_site(arguments.site)
    except (StorageError, OSError) as error:
        parser.error(str(error))
    try:
        notes = write_site(
            reader,
            site,
            max_documents=arguments.max_documents,
            max_names=arguments.max_names,
            originals=arguments.originals,
        )
    except KeyboardInterrupt:
        complain("\nInterrupted. The site has no index.html until a report is finished.")
        return 130
    except (StorageError, OSError) as error:
        complain(f"Cannot write the report: {error}")
        return 1
    say("\n".join([*notes, f"Open {Path(site, 'index.html').as_uri()}"]))
    return 0

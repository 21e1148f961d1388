"""The `ampersand` script: `ampersand COMMAND` is `python -m pipeline.COMMAND`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version

_PURPOSE = "Nested named entities and conjunctions in company announcements."
COMMANDS = {
    "run": "find the entities in documents, and write them as Parquet",
    "query": "answer a question about a run's output, as a table or a workbook",
    "link": "give each company and person one identity, and apply corrections",
    "report": "write static pages that show a run's output",
    "export": "write a run's entities in the training format",
    "train": "train a model",
    "evaluate": "score a model on labelled data",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    listing = "\n".join(f"  {command:10}{purpose}" for command, purpose in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="ampersand",
        usage="ampersand COMMAND [options]",
        description=f"{_PURPOSE}\n\ncommands:\n{listing}",
        epilog="ampersand COMMAND --help lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"ampersand {_version()}")
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help=argparse.SUPPRESS)
    command = parser.parse_args(arguments[:1]).command
    return import_module(f"pipeline.{command}").main(arguments[1:])


def _version() -> str:
    try:
        return version("ampersand-ner")
    except PackageNotFoundError:
        return "(not installed)"


if __name__ == "__main__":
    sys.exit(main())

"""Give each company and person of an output one identity, and apply your corrections."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from gazetteers import files
from pipeline.console import complain, say
from pipeline.launch.errors import WrongCall, describe
from pipeline.launch.options import LINKING, SEVERAL
from pipeline.launch.remembered import as_flags, load_given, to_remember
from pipeline.launch.summary import laid_out, party_lines
from transforms.parties.linking import update_parties
from transforms.store.errors import OutputRefused
from transforms.store.lock import locked
from transforms.store.reading import OutputReader

_EPILOG = """A local run ends with this; run it yourself after a cloud job, or after editing the
corrections. The output remembers both files. Exit status: 0 linked; 1 it broke, and the last tables
stand; 2 a wrong call."""


def main(argv: Sequence[str] | None = None) -> int:
    options = _parse(argv)
    try:
        say(_link(options))
    except (WrongCall, OutputRefused) as error:
        complain(f"ampersand link: error: {error}")
        return 2
    except KeyboardInterrupt:
        complain("\nInterrupted. The last tables stand.")
        return 130
    except (files.StorageError, OSError) as error:
        complain(f"ampersand link: {describe(error)}\nThe last tables stand.")
        return 1
    return 0


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="ampersand link", description=__doc__, epilog=_EPILOG, allow_abbrev=False
    )
    add = parser.add_argument
    add("output", metavar="OUTPUT", help="the --output of a run, local or gs://")
    add("--corrections", metavar="FILE", help="a CSV of what is the same, different or wrong")
    add("--register", metavar="FILE", **SEVERAL, help="lists of companies and their codes")
    add("--forget", **SEVERAL, default=[], choices=LINKING, help="do without a remembered file")
    add("--afresh", action="store_true", help="weigh all evidence again, which may part a party")
    add("--force_unlock", action="store_true", help="take over a gs:// output whose job has died")
    options = parser.parse_args(argv)
    options.given = [flag for flag in LINKING if getattr(options, flag)]
    if both := set(options.forget).intersection(options.given):
        parser.error(f"--{min(both)} and --forget {min(both)} contradict each other; give one")
    return options


def _link(options: argparse.Namespace) -> str:
    folder = _finished_output(options.output).folder
    with locked(folder, "ampersand link", detached=False, force=options.force_unlock):
        reader, state = _finished_output(options.output), folder.read_state()
        if state and state.signature is None:
            raise WrongCall(f"{folder.root} holds only extracted text; run a job that tags it")
        stored = state.settings if state else {}
        settings = to_remember(options, stored)
        recalled = _recalled(options, settings)
        given = load_given(settings, recalled=recalled)
        if state and settings != stored:
            folder.write_state(replace(state, settings=settings))
        stamp = update_parties(reader, given, afresh=options.afresh)
    lines = list(party_lines(stamp, settings.get("corrections")))
    if recalled:
        lines.append(("Note", f"As before: {as_flags(recalled)}"))
    if state is None and options.given:
        lines.append(("Note", "This output has no record of its runs, and so remembers no file"))
    return laid_out([*lines, ("Output", folder.root)])


def _recalled(options: argparse.Namespace, settings: Mapping[str, Any]) -> dict[str, Any]:
    flags = (flag for flag in LINKING if flag not in options.given)
    return {flag: settings[flag] for flag in flags if settings.get(flag)}


def _finished_output(path: str) -> OutputReader:
    try:
        reader = OutputReader(path)
    except files.StorageError as error:
        raise WrongCall(str(error)) from error
    if not reader.finished:
        raise WrongCall(f"{reader.folder.root} is unfinished; wait for its job, or run that again")
    return reader


if __name__ == "__main__":
    sys.exit(main())

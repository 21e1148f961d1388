"""The command line of `ampersand run`. Beam is imported only for flags that may be its own."""

import argparse
import difflib
from collections.abc import Sequence
from dataclasses import fields
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from pipeline.launch.errors import WrongCall
from transforms.extract.settings import ExtractSettings

DIRECT, DASK, DATAFLOW = "DirectRunner", "DaskRunner", "DataflowRunner"
_DASK_MODULE = "apache_beam.runners.dask.dask_runner"
_OTHER_RUNNERS = ("FlinkRunner", "SparkRunner", "PrismRunner", "PortableRunner")
SEVERAL: dict[str, Any] = {"action": "extend", "nargs": "+"}

# The flags that an output remembers, with their defaults
TAGGING: dict[str, Any] = {
    "model": None,
    "min_confidence": 0.0,
    "gazetteers": [],
    "conjunction_model": None,
    "facts_model": None,
    "register": [],
    "metadata": None,
}
READING: dict[str, Any] = {setting.name: setting.default for setting in fields(ExtractSettings)}
LINKING: dict[str, Any] = {"register": [], "corrections": None}
REMEMBERED = TAGGING | READING | LINKING
MODELS = ("model", "conjunction_model", "facts_model")
PATH_FLAGS = ("input", "output", *MODELS, "gazetteers", "register", "metadata", "corrections")

_DESCRIPTION = """Find the names in documents and the facts about them, and write these as
Parquet. The same command resumes a run, adds new documents and replaces changed ones. An output
remembers its models, lists and reading options."""
_EPILOG = """Beam's own flags, such as --project and --dask_client_address, pass through. Paths may
be gs://. Exit status: 0 the job ran; 1 it broke, or every document failed; 2 a wrong call;
130 Ctrl-C."""


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ampersand run",
        usage="%(prog)s --input PATH --output DIR [options]",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        allow_abbrev=False,
    )
    _add_input_and_output(parser)
    _add_tagging(parser)
    _add_reading(parser)
    _add_runners(parser)
    return parser


def _add_input_and_output(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("input and output").add_argument
    add(
        "--input",
        metavar="PATH",
        **SEVERAL,
        default=[],
        help="a file, a folder, a quoted glob, or another run's output; may be repeated",
    )
    add("--output", metavar="DIR", help="the folder for the tables")
    add(
        "--retry_failed",
        action="store_true",
        help="read again the documents that failed or have unread pages",
    )
    add(
        "--reprocess",
        action="store_true",
        help="tag the output's stored text again, as after a change of model",
    )
    add("--overwrite", action="store_true", help="delete the output's rows and start afresh")
    add(
        "--forget",
        metavar="FLAG",
        **SEVERAL,
        default=[],
        choices=REMEMBERED,
        help="go back to the default of a flag that the output remembers, such as register",
    )
    add("--force_unlock", action="store_true", help="take over a gs:// output whose job has died")
    add("--stop_after", choices=["extract"], help="only extract text, for a second job to tag")


def _add_tagging(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("tagging").add_argument
    add(
        "--model",
        metavar="DIR",
        help="a model that `ampersand train` wrote (default: the shipped one)",
    )
    add(
        "--device",
        choices=["auto", "cpu", "cuda"],
        default="auto",
        help="where the model runs (default: auto)",
    )
    add(
        "--min_confidence",
        type=float,
        metavar="P",
        help="drop entities below this (default: 0)",
    )
    add(
        "--gazetteers",
        metavar="DIR",
        **SEVERAL,
        help="folders of word lists to add to the shipped ones",
    )
    add(
        "--conjunction_model",
        metavar="DIR",
        help="a conjunction classifier (default: the shipped one)",
    )
    add("--facts_model", metavar="DIR", help="a facts model (default: the shipped one)")
    add(
        "--register",
        metavar="FILE",
        **SEVERAL,
        help="lists of companies, to link mentions to their codes",
    )
    add(
        "--metadata",
        metavar="FILE",
        help="CSV or Parquet of what you know of each file: issuer, ticker, date, …",
    )
    add(
        "--corrections",
        metavar="FILE",
        help="CSV of names that are the same, different or no names, and of wrong facts",
    )


def _add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("extraction and its limits").add_argument
    for setting in fields(ExtractSettings):
        choices = setting.metadata.get("choices")
        metavar = "NAME" if isinstance(setting.default, str) else "N"
        add(
            f"--{setting.name}",
            type=type(setting.default),
            choices=choices,
            metavar=None if choices else metavar,
            help=f"{setting.metadata['help']} (default: {setting.default})".replace("%", "%%"),
        )


def _add_runners(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("where it runs").add_argument
    add(
        "--runner",
        type=_runner,
        default=DIRECT,
        help=f"{DIRECT} (the default), {DASK} or {DATAFLOW}",
    )
    add(
        "--direct_num_workers",
        type=whole_number,
        metavar="N",
        help="processes; 0 is one a core (default: what pays)",
    )
    add(
        "--direct_running_mode",
        choices=["in_memory", "multi_threading", "multi_processing"],
        help=argparse.SUPPRESS,
    )
    add("--worker_gpu", metavar="TYPE", help="on Dataflow, the workers' GPU, such as nvidia-l4")
    add(
        "--unit_documents",
        type=whole_number,
        metavar="N",
        help="the most documents in a unit of work (default: by size)",
    )
    add("--verbose", action="store_true", help="show Beam's log, tracebacks, and each stage's time")


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """Our options, with Beam's flags as `beam_flags`, and those to be remembered as `given`."""
    parser = make_parser()
    options, rest = parser.parse_known_args(argv)
    options.beam_flags = rest
    options.given = [flag for flag in REMEMBERED if getattr(options, flag) is not None]
    for flag in REMEMBERED.keys() - options.given:
        setattr(options, flag, REMEMBERED[flag])
    if rest:
        _check_beam_flags(rest, parser, options.runner)
    if not options.output:
        raise WrongCall("--output is required")
    if not options.input and not options.reprocess:
        raise WrongCall("--input is required")
    if options.reprocess and (options.overwrite or options.stop_after):
        other = "--overwrite" if options.overwrite else "--stop_after"
        raise WrongCall(f"--reprocess and {other} contradict each other; give one")
    if both := set(options.forget).intersection(options.given):
        raise WrongCall(f"--{min(both)} and --forget {min(both)} contradict each other; give one")
    return options


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"must be a whole number, not {text!r}")
    return int(text)


def _runner(name: str) -> str:
    """Beam takes a runner's name in any case, with or without "Runner" or its module."""
    known = {
        runner.lower().removesuffix("runner"): runner
        for runner in (DIRECT, DASK, DATAFLOW, *_OTHER_RUNNERS)
    }
    short = name.rpartition(".")[2].lower().removesuffix("runner")
    if runner := {**known, "fnapi": DIRECT}.get(short):
        return runner
    nearest = "".join(
        f"; did you mean {known[near]}?" for near in difflib.get_close_matches(short, known, n=1)
    )
    raise argparse.ArgumentTypeError(f"unknown runner {name!r}{nearest}")


def _check_beam_flags(flags: Sequence[str], ours: argparse.ArgumentParser, runner: str) -> None:
    """Beam itself would drop a mistyped flag with a warning."""
    from apache_beam.options.pipeline_options import PipelineOptions, _BeamArgumentParser

    if runner == DASK and not find_spec("distributed"):
        raise WrongCall(f"{DASK} needs Dask: in Ampersand's folder, pip install '.[dask]'")
    if runner == DASK:
        import_module(_DASK_MODULE)  # defines its options
    beams = _BeamArgumentParser(
        prog=ours.prog, usage=ours.usage, allow_abbrev=False, add_help=False
    )
    for group in {str(group): group for group in PipelineOptions.__subclasses__()}.values():
        group._add_argparse_args(beams)
    known, unknown = beams.parse_known_args(flags)
    if runner != DASK and any(flag.startswith("--dask_") for flag in flags):
        raise WrongCall(f"The --dask_ flags need --runner={DASK}")
    if runner != DATAFLOW and (known.dry_run or known.template_location):
        raise WrongCall(f"--dry_run and --template_location need --runner={DATAFLOW}")
    if not unknown:
        return
    flag = unknown[0].partition("=")[0]
    if not flag.startswith("-"):
        raise WrongCall(f"Unexpected argument {flag!r}; name inputs with --input")
    our_flags, beam_flags = list(ours._option_string_actions), list(beams._option_string_actions)
    nearest = difflib.get_close_matches(flag, our_flags, n=1, cutoff=0.8)
    nearest = nearest or difflib.get_close_matches(flag, our_flags + beam_flags, n=1)
    raise WrongCall(
        f"Unknown flag {flag}" + (f"; did you mean {nearest[0]}?" if nearest else "; see --help")
    )

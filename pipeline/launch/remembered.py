"""An output remembers its settings: a run that leaves a flag out keeps what was given before."""

import argparse
import shlex
from collections.abc import Mapping
from typing import Any

from gazetteers import files
from pipeline.launch.options import PATH_FLAGS, READING, REMEMBERED


def recall(options: argparse.Namespace, stored: Mapping[str, Any]) -> dict[str, Any]:
    """The stored settings that apply to this run."""
    wanted = READING if options.stop_after else REMEMBERED
    return {
        flag: value
        for flag, value in stored.items()
        if flag in wanted
        and flag not in (*options.given, *options.forget)
        # A limit that was lowered would only fail the same documents again.
        and not (options.retry_failed and flag.startswith("max_") and value < READING[flag])
    }


def to_remember(options: argparse.Namespace, stored: Mapping[str, Any]) -> dict[str, Any]:
    """Only what a user has given is stored, so that a later release may have other defaults."""
    settings = {flag: value for flag, value in stored.items() if flag not in options.forget}
    return settings | {flag: portable(options, flag) for flag in options.given}


def portable(options: argparse.Namespace, flag: str) -> Any:
    """A flag's value with absolute paths: later runs and workers have other working folders."""
    value = getattr(options, flag)
    if flag not in PATH_FLAGS or not value:
        return value
    return list(map(files.absolute, value)) if isinstance(value, list) else files.absolute(value)


def as_flags(settings: Mapping[str, Any]) -> str:
    """As a user would type them."""
    words = []
    for flag, value in settings.items():
        words += [f"--{flag}", *(value if isinstance(value, list) else [str(value)])]
    return shlex.join(words)

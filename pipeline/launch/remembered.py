"""An output remembers its settings: a run that leaves a flag out keeps what was given before."""

import argparse
import shlex
from collections.abc import Mapping
from typing import Any

from pipeline.launch.errors import WrongCall
from pipeline.launch.job import portable
from pipeline.launch.options import READING, REMEMBERED
from transforms.parties.linking import Given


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


def load_given(settings: Mapping[str, Any], *, recalled: Mapping[str, Any]) -> Given:
    """The files that linking is to use."""
    try:
        return Given.load(settings.get("register", ()), settings.get("corrections"))
    except ValueError as error:
        raise with_recalled(error, recalled) from error


def with_recalled(error: Exception, recalled: Mapping[str, Any]) -> WrongCall:
    """A refusal that says which of its causes the user may not have typed."""
    if not recalled:
        return WrongCall(str(error))
    return WrongCall(
        f"{error}\nThe output remembers {as_flags(recalled)}. To change one of these, give it "
        f"again; to do without, add --forget and its name, as in --forget {min(recalled)}"
    )


def as_flags(settings: Mapping[str, Any]) -> str:
    """As a user would type them."""
    words = []
    for flag, value in settings.items():
        words += [f"--{flag}", *(value if isinstance(value, list) else [str(value)])]
    return shlex.join(words)

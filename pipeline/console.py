"""Speak to the user."""

import os
import sys
from typing import TextIO


def say(text: str, stream: TextIO | None = None) -> None:
    """Print. If nobody reads any more, as after `| head -1`, the command goes on in silence."""
    stream = stream or sys.stdout
    try:
        print(text, file=stream, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(text: str) -> None:
    say(text, sys.stderr)


def counted(count: int, one: str, several: str = "") -> str:
    """Such as "1 deal" and "1,200 deals"."""
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def harmless(text: str, *, lines: bool = False) -> str:
    """A document or a file's name may hold a terminal's control codes."""
    return "".join(
        char if char.isprintable() or (lines and char == "\n") else ascii(char)[1:-1]
        for char in text
    )

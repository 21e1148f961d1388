"""The two ways in which a run ends badly. Each message is for the user."""

_LONGEST = 1000  # characters


class WrongCall(Exception):
    """Refused before any work: exit status 2."""


class JobBroke(Exception):
    """Stopped on the way: exit status 1. The same command resumes."""


def describe(error: BaseException) -> str:
    """One line for an error, without what Beam wraps around it."""
    message = " ".join(str(error).partition(" [while running '")[0].split())[:_LONGEST]
    # By name, since this module must import nothing slow.
    if {"JobBroke", "StorageError"} & {kind.__name__ for kind in type(error).__mro__}:
        return message
    return f"{type(error).__name__}: {message} (--verbose shows where)"

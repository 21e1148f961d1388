"""The two ways in which a run ends badly. Each message is for the user."""


class WrongCall(Exception):
    """Refused before any work: exit status 2."""


class JobBroke(Exception):
    """Stopped on the way: exit status 1. The same command resumes."""


def describe(error: BaseException) -> str:
    """One line for an error, without what Beam wraps around it."""
    message = str(error).partition(" [while running '")[0].strip().partition("\n")[0]
    if type(error).__name__ in (
        "JobBroke",
        "StorageError",
    ):  # by name: this module must import nothing slow
        return message
    return f"{type(error).__name__}: {message} (--verbose shows where)"

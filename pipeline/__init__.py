"""Commands, planning, the Beam graph and the Python API."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipeline.api import Ampersand, DocumentError, Result

__all__ = ["Ampersand", "DocumentError", "Result"]


def __getattr__(name: str) -> object:
    """Import the API when it is first asked for, so that the commands start without it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pipeline import api

    return getattr(api, name)

"""Ask an output a question: `python -m pipeline.query OUTPUT QUESTION`."""

from pipeline.query.command import main

__all__ = ["main"]

"""Static pages that show a run's output: `python -m pipeline.report OUTPUT_DIR --site DIR`."""

from pipeline.report.command import main

__all__ = ["main"]

"""`ampersand run`: documents in, Parquet out. transforms/flow.py has the steps."""

import gc
import logging
import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import nullcontext

from pipeline.console import complain
from pipeline.launch.errors import WrongCall, describe
from pipeline.launch.options import DIRECT, parse
from pipeline.launch.runners import standby
from transforms.store.errors import OutputRefused

_RESUME = "Finished documents are kept, and the same command resumes."


def main(argv: Sequence[str] | None = None) -> int:
    started, verbose, resume = time.monotonic(), False, _RESUME
    try:
        options = parse(argv)
        verbose = options.verbose
        if options.overwrite:
            resume = _RESUME.replace("resumes", "without --overwrite resumes")
        logging.basicConfig(level=logging.INFO if verbose else logging.CRITICAL)
        tags_here = options.runner == DIRECT and not options.stop_after
        with standby.standing_by() if tags_here else nullcontext():
            # After parsing, so that --help waits for no import
            from pipeline.launch.launch import launch

            return launch(options, started)
    except (WrongCall, OutputRefused) as error:
        complain(f"ampersand run: error: {error}")
        return 2
    except KeyboardInterrupt as interrupt:
        complain(f"\nInterrupted. {str(interrupt) or resume}")
        return 130
    except Exception as error:
        if verbose:
            traceback.print_exc()
        complain(f"ampersand run: the job stopped: {describe(error)}\n{resume}")
        return 1


if __name__ == "__main__":
    status = main()
    gc.freeze()  # or Python would look through every module for garbage before it ends
    sys.exit(status)

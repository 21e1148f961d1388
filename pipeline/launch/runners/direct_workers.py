"""The worker processes of a local run.

One imports Beam and torch, and the others are forked from it.
"""

import gc
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator, Sequence
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any

from pipeline.launch.errors import describe

if TYPE_CHECKING:
    from pipeline.launch.runners.direct import Orders

_queue: dict[
    str, Any
] = {}  # Beam pickles the functions of a graph, and a shared counter cannot be pickled


def work(orders: "Orders", taken: Any) -> None:
    """Run the graph in this process until no unit is left.

    `taken` counts those that any worker has begun.
    """
    import apache_beam as beam
    from apache_beam.options.pipeline_options import PipelineOptions
    from apache_beam.runners.portability.fn_api_runner import FnApiRunner

    from pipeline.graph import build_job
    from pipeline.launch.runners import direct_workers  # by its name, where this module is __main__

    direct_workers._queue.update(units=orders.units, taken=taken)
    # By the name DirectRunner, Beam would first try to download Prism.
    pipeline = beam.Pipeline(
        FnApiRunner(), PipelineOptions(orders.beam_flags, save_main_session=False)
    )
    build_job(pipeline | beam.Impulse() | "take" >> beam.FlatMap(direct_workers._take), orders.job)
    pipeline.run(
        test_runner_api=False
    ).wait_until_finish()  # without Beam's trial copy of the graph


def _take(_: bytes) -> Iterator[str]:
    units: Sequence[str] = _queue["units"]
    taken = _queue["taken"]
    while True:
        with taken.get_lock():
            index, taken.value = taken.value, taken.value + 1
        if index >= len(units):
            return
        yield units[index]


def _work_and_exit(orders: "Orders", taken: Any, causes: int) -> None:
    from transforms.beam.planned import shared_extractor

    status = 0
    try:
        work(orders, taken)
        shared_extractor(orders.job.extraction).close()
    except Exception as error:
        if orders.verbose:
            traceback.print_exc()
        os.write(causes, describe(error).encode(errors="backslashreplace")[:2000] + b"\0")
        status = 1
    os._exit(status)  # unloading Beam and torch would take a second


def _follow_launcher() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGKILL)


def main(causes: int) -> None:
    gc.disable()  # imports make a million objects and no garbage
    try:
        orders: Orders = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):  # the launcher has died already
        return
    threading.Thread(target=_follow_launcher, daemon=True).start()
    logging.basicConfig(level=logging.INFO if orders.verbose else logging.CRITICAL)
    if not orders.verbose:
        warnings.simplefilter("ignore")
    import pipeline.graph  # noqa: F401
    from pipeline.launch.runners.direct import why_dead

    gc.freeze()  # which also keeps the forks' pages shared
    gc.enable()
    context = multiprocessing.get_context("fork")
    arguments = (orders, context.Value("q", 0), causes)
    if orders.workers == 1:
        _work_and_exit(*arguments)
    workers = [
        context.Process(target=_work_and_exit, args=arguments) for _ in range(orders.workers)
    ]
    for worker in workers:
        worker.start()
    while workers:
        wait([worker.sentinel for worker in workers])
        for status in filter(None, [worker.exitcode for worker in workers]):
            os.write(causes, why_dead(status).encode() + b"\0")  # the launcher reads the first
            os._exit(1)
        workers = [worker for worker in workers if worker.exitcode != 0]
    os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))

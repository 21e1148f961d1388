"""The worker processes of a local run.

One imports Beam and torch, and the others are forked from it. A run that is too small to repay
Beam's start takes the same steps without it.
"""

import gc
import logging
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from itertools import chain
from multiprocessing.connection import wait
from typing import Any, NoReturn

from models.entities.folder import check_model
from pipeline.launch.errors import describe
from pipeline.launch.runners.direct import Orders, why_dead
from transforms.extract.extractor import shared_extractor
from transforms.flow import steps_for
from transforms.records.unit import Unit
from transforms.resources import shared_toolkit
from transforms.store.units import read_unit, write_unit

# Beam pickles the functions of a graph, and a shared counter cannot be pickled.
_queue: dict[str, Any] = {}


def work(orders: Orders, taken: Any) -> None:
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
    pipeline.run(test_runner_api=False).wait_until_finish()  # without a trial copy of the graph


def _take(_: bytes) -> Iterator[str]:
    units: Sequence[str] = _queue["units"]
    taken = _queue["taken"]
    while True:
        with taken.get_lock():
            index, taken.value = taken.value, taken.value + 1
        if index >= len(units):
            return
        yield units[index]


def work_without_beam(orders: Orders, read: Callable[[], list[Unit]]) -> None:
    """The graph's steps. The models load before the units are awaited."""
    job = orders.job
    if job.resources is None:
        tagged = read()
    else:
        kit, steps = (
            shared_toolkit(job.resources),
            steps_for(check_model(job.resources.model).config),
        )
        for step in steps:
            step.bind(kit)
        tagged = read()
        for step in steps:
            tagged = [step.apply_to_unit(unit, kit) for unit in tagged]
    for unit in tagged:
        write_unit(unit, run=job.run)


def read_units(orders: Orders) -> list[Unit]:
    extractor = shared_extractor(orders.job.extraction)
    units = (read_unit(name, run=orders.job.run, extractor=extractor) for name in orders.units)
    return list(chain.from_iterable(units))


def _be_worker(
    orders: Orders, task: Callable[[], None], launcher: socket.socket, number: int
) -> NoReturn:
    threading.Thread(target=_follow, args=(launcher,), daemon=True).start()
    logging.basicConfig(level=logging.INFO if orders.verbose else logging.CRITICAL)
    if orders.gpus:  # CUDA reads this when it is first used
        os.environ["CUDA_VISIBLE_DEVICES"] = orders.gpus[number % len(orders.gpus)]
    if not orders.verbose:
        warnings.simplefilter("ignore")
    status = 0
    try:
        task()
        shared_extractor(orders.job.extraction).close()
    except Exception as error:
        if orders.verbose:
            traceback.print_exc()
        _report(launcher, describe(error))
        status = 1
    os._exit(status)  # unloading Beam and torch would take a second


def _report(launcher: socket.socket, cause: str) -> None:
    """The launcher reads the first."""
    launcher.sendall(cause.encode(errors="backslashreplace")[:2000] + b"\0")


def _follow(launcher: socket.socket) -> None:
    wait([launcher])
    os.killpg(0, signal.SIGKILL)


def _receive(launcher: socket.socket) -> Orders:
    """The lock's descriptor comes first, and stays open."""
    try:
        socket.recv_fds(launcher, 1, 1)
        return pickle.load(launcher.makefile("rb"))
    except (EOFError, ConnectionError, pickle.UnpicklingError):  # the launcher has died already
        os._exit(1)


def _run_workers(orders: Orders, launcher: socket.socket) -> NoReturn:
    # RunInference does without it, and it takes half a second to import SciPy.
    sys.modules["apache_beam.ml.inference.model_manager"] = None  # type: ignore[assignment]
    import_module("pipeline.graph")
    if orders.job.resources:
        import_module("transforms.beam.inference")
    gc.freeze()  # which also keeps the forks' pages shared
    gc.set_threshold(50_000)  # the steps make many objects, and few cycles
    gc.enable()
    # On macOS, the system's own libraries do not survive a fork.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    task = partial(work, orders, context.Value("q", 0))
    if orders.workers == 1:
        _be_worker(orders, task, launcher, 0)
    workers = [
        context.Process(target=_be_worker, args=(orders, task, launcher, number))
        for number in range(orders.workers)
    ]
    for worker in workers:
        worker.start()
    while workers:
        wait([worker.sentinel for worker in workers])
        for status in filter(None, [worker.exitcode for worker in workers]):
            _report(launcher, why_dead(status))
            os._exit(1)
        workers = [worker for worker in workers if worker.exitcode != 0]
    os._exit(0)


def main(imports: Sequence[str]) -> NoReturn:
    gc.disable()  # imports make a million objects and no garbage
    launcher, helper = socket.socket(fileno=sys.stdin.fileno()), ThreadPoolExecutor(1)
    received = helper.submit(_receive, launcher)
    read = helper.submit(
        lambda: read_units(received.result()) if received.result().is_small else []
    )
    for module in imports:
        import_module(module)
    orders = received.result()
    if orders.is_small:
        _be_worker(orders, partial(work_without_beam, orders, read.result), launcher, 0)
    helper.shutdown()  # no thread may be running at a fork
    _run_workers(orders, launcher)


if __name__ == "__main__":
    main(sys.argv[1:])

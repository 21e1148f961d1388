"""The process that parses, as its parent sees it.

A hang, a crash or a bomb in there costs one document.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from transforms.extract.refusal import Refusal
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document

# What the child says, besides documents and tracebacks
READY, OCR_BEGINS, FINISHED = "ready", "ocr begins", "finished"
WORKER = "transforms.extract.worker"
_START_SECONDS = 120
_WATCH_SECONDS = 0.05


class Crash(Refusal):
    """The child died, and not of a limit. The file may be the cause, or something outside."""

    def __init__(self, status: int) -> None:
        message = f"The parser crashed on this file (exit status {status}); it may be damaged"
        super().__init__("damaged", message)


class Child:
    """A fresh interpreter.

    `multiprocessing` imports the main module again, and daemonic workers may not use it.
    """

    def __init__(self, settings: ExtractSettings) -> None:
        self._settings = settings
        self._owner = os.getpid()
        self._breach: Refusal | None = None
        one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", WORKER, str(self._owner)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, **one_thread, "PYTHONPATH": os.pathsep.join(_import_path())},
            # Ctrl-C is for the parent; here it would look like a crash on this document
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._requests, self._replies, self._errors = (
            self._process.stdin,
            self._process.stdout,
            self._process.stderr,
        )
        self._watched = psutil.Process(self._process.pid)
        try:
            with self._watch(_START_SECONDS, Refusal("timeout", "it took too long"), memory=False):
                pickle.load(self._replies)
        except Refusal:
            # No document is to blame, so none may be recorded as bad.
            cause = self._errors.read().decode(errors="replace")[-2000:]
            self.close()
            raise RuntimeError(
                f"The process that parses documents did not start. {cause}"
            ) from None
        except BaseException:
            self.close()
            raise

    @property
    def usable(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    @property
    def bloated(self) -> bool:
        """Whether memory that earlier documents left behind would count against the next one."""
        return self._megabytes() > self._settings.max_memory_mb / 2

    def parse(self, uri: str, data: bytes) -> Iterator[Document]:
        """The file's documents. The clock runs only while the next one is awaited."""
        request: object = (uri, data, self._settings)
        flag, doing = "max_seconds", "Parsing"
        while True:
            seconds = getattr(self._settings, flag)
            late = Refusal(
                "timeout", f"{doing} took over {seconds:g} seconds; raise --{flag} to wait longer"
            )
            with self._watch(seconds, late):
                if request:
                    pickle.dump(request, self._requests, pickle.HIGHEST_PROTOCOL)
                    self._requests.flush()
                reply, request = pickle.load(self._replies), None
            if reply == FINISHED:
                return
            if reply == OCR_BEGINS:
                flag, doing = "max_ocr_seconds", "OCR"
            elif isinstance(reply, str):
                logging.getLogger("ampersand").info("Reading %s failed\n%s", uri, reply)
            else:
                yield from reply

    def close(self) -> None:
        if self._owner == os.getpid():  # a forked copy must leave its parent's child alone
            self._kill()
            self._process.wait()
        for pipe in (self._requests, self._replies, self._errors):
            with suppress(OSError):
                pipe.close()

    @contextmanager
    def _watch(self, seconds: float, late: Refusal, *, memory: bool = True) -> Iterator[None]:
        """Kill the child if it passes a limit in the block, which ends any wait on its pipes."""
        done, deadline = threading.Event(), time.monotonic() + seconds
        limit = self._settings.max_memory_mb

        def watch() -> None:
            while not done.wait(min(_WATCH_SECONDS, seconds)):
                if time.monotonic() > deadline:
                    self._breach = late
                elif memory and self._megabytes() > limit:
                    message = (
                        f"Parsing needed over {limit:,} MB of memory; "
                        "raise --max_memory_mb to allow more"
                    )
                    self._breach = Refusal("too_large", message)
                if self._breach:
                    self._kill()
                    return

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        except (EOFError, OSError, pickle.UnpicklingError):
            self._kill()
            status = self._process.wait()
            raise self._breach or Crash(status) from None
        finally:
            done.set()
            watcher.join()
        if self._breach:
            raise self._breach

    def _megabytes(self) -> float:
        try:
            return self._watched.memory_info().rss / 1e6
        except psutil.Error:
            return 0

    def _kill(self) -> None:
        with suppress(psutil.Error):
            for tesseract in self._watched.children():
                tesseract.kill()
        self._process.kill()


def _import_path() -> list[str]:
    """Where this process finds its modules, and our root in case the working folder changed."""
    root = __file__.rsplit(os.sep, 3)[0]
    return [*(str(entry) or root for entry in sys.path), root]

"""The child's side: parse each file that comes on standard input, and answer on standard output."""

import io
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from transforms.extract.child import FINISHED, OCR_BEGINS, READY
from transforms.extract.readers import Source, reader_for_content
from transforms.extract.refusal import Refusal
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document, Failure
from transforms.records.faults import internal_failure

_BATCH_CHARS = 200_000  # rows are sent together, since each message costs the parent a thread


def serve(parent: int) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    for stream in (1, 2):  # what a parser prints must neither corrupt the replies nor fill a pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=_follow, args=(parent,), daemon=True).start()

    def send(reply: object) -> None:
        pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()

    import_module("transforms.extract.pdf.document")  # now, and not on the first PDF's clock
    send(READY)
    with suppress(EOFError, BrokenPipeError):
        while True:
            uri, data, settings = pickle.load(sys.stdin.buffer)
            _answer(uri, data, settings, send)
            del data  # or it would count against the next file's memory


def _answer(
    uri: str, data: bytes, settings: ExtractSettings, send: Callable[[object], None]
) -> None:
    batch: list[Document] = []
    characters = 0
    source = Source(uri, io.BytesIO(data), settings, lambda: send(OCR_BEGINS))
    try:
        for document in reader_for_content(uri, data, settings).read(source):
            batch.append(document)
            characters += len(document.text) + 1000
            if characters > _BATCH_CHARS:
                send(batch)
                batch, characters = [], 0
    except Refusal as refusal:
        batch.append(Document(uri, failure=refusal.failure))
    except MemoryError:
        batch.append(
            Document(
                uri, failure=Failure("too_large", "Parsing needed more memory than the machine has")
            )
        )
    except Exception as error:
        send(traceback.format_exc())
        batch.append(Document(uri, failure=internal_failure(error)))
    send(batch)
    send(FINISHED)


def _follow(parent: int) -> None:
    """End with the parent, even in a native call that never returns, and take Tesseract along."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    serve(int(sys.argv[1]))

"""The child process's side: parse each file that arrives on standard input, and answer on standard output."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from transforms.extract.child import FINISHED, OCR_BEGINS, READY
from transforms.extract.edgar import is_submission, read_submission
from transforms.extract.kinds import kind_of
from transforms.extract.pdf.document import read_pdf
from transforms.extract.refusal import Refusal, check_text
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document, Failure

_BATCH_CHARS = 200_000  # rows are sent together, since each message costs the parent a thread


def parse(uri: str, data: bytes, settings: ExtractSettings, before_ocr: Callable[[], None]) -> Iterator[Document]:
    """Parsers other than PDFium are imported when first needed, which keeps the start short."""
    kind = kind_of(uri)
    if kind == "pdf":
        yield read_pdf(uri, data, settings, before_ocr)
    elif kind == "parquet":
        from transforms.extract.parquet import read_parquet

        yield from read_parquet(uri, data, settings)
    else:
        from transforms.extract.html import decode_html, html_to_text

        markup = decode_html(data, settings.encoding)
        text, metadata = read_submission(markup) if is_submission(markup) else (html_to_text(markup), {})
        check_text(text, settings)
        yield Document(uri, text=text, metadata=metadata)


def serve(parent: int) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    for stream in (1, 2):  # what a parser prints must neither corrupt the replies nor fill a pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=_follow, args=(parent,), daemon=True).start()

    def send(reply: object) -> None:
        pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()

    send(READY)
    with suppress(EOFError, BrokenPipeError):
        while True:
            uri, data, settings = pickle.load(sys.stdin.buffer)
            _answer(uri, data, settings, send)
            del data  # or it would count against the next file's memory


def _answer(uri: str, data: bytes, settings: ExtractSettings, send: Callable[[object], None]) -> None:
    batch: list[Document] = []
    characters = 0
    try:
        for document in parse(uri, data, settings, lambda: send(OCR_BEGINS)):
            batch.append(document)
            characters += len(document.text) + 1000
            if characters > _BATCH_CHARS:
                send(batch)
                batch, characters = [], 0
    except Refusal as refusal:
        batch.append(Document(uri, failure=refusal.failure))
    except MemoryError:
        batch.append(Document(uri, failure=Failure("too_large", "Parsing needed more memory than the machine has")))
    except Exception as error:
        message = f"Ampersand failed to read this file: {type(error).__name__}: {error!s:.300}"
        batch.append(Document(uri, failure=Failure("internal", message)))
    send(batch)
    send(FINISHED)


def _follow(parent: int) -> None:
    """End with the parent, even in the middle of a native call that never returns, and take Tesseract along."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    serve(int(sys.argv[1]))

"""How a reader says that it cannot read a document."""

from gazetteers.files import ALWAYS_UNPACKED
from transforms.extract.settings import ExtractSettings
from transforms.records.document import ErrorCode, Failure


class Refusal(Exception):
    """Raised inside extraction. It leaves as a document's `failure`."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.failure = Failure(code, message)


def check_size(size: int, settings: ExtractSettings) -> None:
    if size > settings.max_bytes:
        raise Refusal(
            "too_large",
            f"The file has {size:,} bytes, over the limit of {settings.max_bytes:,}; "
            "raise --max_bytes to read it",
        )


def check_length(characters: int, settings: ExtractSettings) -> None:
    if characters > settings.max_chars:
        raise Refusal(
            "too_large",
            f"The text has over {settings.max_chars:,} characters; raise --max_chars to read it",
        )


def check_text(text: str, settings: ExtractSettings) -> None:
    check_length(len(text), settings)
    if not text or text.isspace():
        raise Refusal("empty", "The document holds no text")


def expands_within(unpacked: int, packed: int, settings: ExtractSettings) -> bool:
    return unpacked <= max(ALWAYS_UNPACKED, settings.max_gzip_ratio * packed)


def check_expansion(unpacked: int, packed: int, settings: ExtractSettings) -> None:
    if not expands_within(unpacked, packed, settings):
        raise expands_too_far(settings.max_gzip_ratio)


def expands_too_far(ratio: float) -> Refusal:
    message = (
        f"The file expands to over {ratio:g} times its size; raise --max_gzip_ratio to read it"
    )
    return Refusal("too_large", message)

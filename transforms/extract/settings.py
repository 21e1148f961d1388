"""How documents are read, and the limits past which one is refused.

Each field is a command-line flag.
"""

from dataclasses import dataclass, field, fields
from typing import Any

AUTO = "auto"


def _flag(default: object, help: str, *choices: str) -> Any:
    return field(
        default=default, metadata={"help": help, **({"choices": choices} if choices else {})}
    )


@dataclass(frozen=True, slots=True)
class ExtractSettings:
    """The default limits are well above what real announcements need."""

    pdf_engine: str = _flag(
        "auto",
        "what reads a PDF's text: auto is PDFium, and pdfplumber for the pages that need it",
        *("auto", "pdfium", "pdfplumber"),
    )
    ocr: str = _flag(
        "auto",
        "which PDF pages Tesseract reads: auto is scans and pages whose text is garbage",
        *("auto", "off", "force"),
    )
    encoding: str = _flag(
        AUTO,
        "the encoding of text, CSV and JSON Lines, and of HTML that declares none: auto is UTF-8, "
        "or but for JSON Lines also Windows-1252, or UTF-16 with its mark",
    )
    max_bytes: int = _flag(256_000_000, "the largest file, or line of a JSON Lines file")
    max_pages: int = _flag(2_000, "the most pages in a PDF")
    max_chars: int = _flag(10_000_000, "the most characters in a document's text")
    max_seconds: float = _flag(120.0, "the longest time to parse one document, apart from OCR")
    max_ocr_seconds: float = _flag(900.0, "the longest time for the OCR of one document")
    max_memory_mb: int = _flag(1_024, "the most memory to parse one document, in megabytes")
    max_gzip_ratio: float = _flag(200.0, "how many times its own size a packed file may expand to")
    max_archive_members: int = _flag(100_000, "the most files in a ZIP archive")
    max_archive_bytes: int = _flag(20_000_000_000, "the most that a ZIP archive may unpack to")

    @property
    def row_encoding(self) -> str:
        """That of JSON Lines and Parquet, whose standards both say UTF-8."""
        return "utf-8" if self.encoding == AUTO else self.encoding

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, choices = getattr(self, setting.name), setting.metadata.get("choices")
            if choices and value not in choices:
                raise ValueError(
                    f"--{setting.name} must be one of {', '.join(choices)}, not {value!r}"
                )
            if setting.name.startswith("max_") and not value > 0:
                raise ValueError(f"--{setting.name} must be above 0, not {value!r}")
        try:
            "a".encode(self.row_encoding)
        except (LookupError, ValueError):
            raise ValueError(
                f"--encoding {self.encoding!r} is unknown; try utf-8, utf-16 or cp1252"
            ) from None

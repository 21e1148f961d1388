"""The site's folder, and the names of the pages in it."""

import re
from hashlib import sha256
from pathlib import Path

from gazetteers.files import StorageError, absolute, is_remote
from pipeline.launch.inputs import REPORT_MARKER

_PAGES = ("names/*.html", "documents/*.html", "originals/*.pdf")
_ID = re.compile(r"[0-9a-f]{24}")


def check_site(path: str) -> Path:
    """Refuse a folder in which the report could overwrite a user's files."""
    if is_remote(path):
        raise StorageError(f"--site must be a local folder, not {path}; copy it there afterwards")
    site = Path(absolute(path))
    if not _is_free(site):
        message = f"--site {path} is neither empty nor an earlier report; choose another folder"
        raise StorageError(message)
    return site


def _is_free(site: Path) -> bool:
    if not site.exists() or (site / REPORT_MARKER).exists():
        return True
    return site.is_dir() and not any(site.iterdir())


def clear_site(site: Path) -> set[str]:
    """Make the folder ready, and take away an earlier report's pages alone. Gives their paths."""
    site.mkdir(parents=True, exist_ok=True)
    (site / REPORT_MARKER).touch()
    # It is written last, so that a half-written site does not look whole.
    (site / "index.html").unlink(missing_ok=True)
    pages = [page for pattern in _PAGES for page in site.glob(pattern) if _ID.fullmatch(page.stem)]
    for page in pages:
        page.unlink()
    for folder in ("names", "documents"):
        (site / folder).mkdir(exist_ok=True)
    return {page.relative_to(site).as_posix() for page in pages}


def name_page(label: str) -> str:
    """By a party's id, so that bookmarks last. The first release's label was a type and a key."""
    return f"names/{_digest(label)}.html"


def document_page(doc_id: str) -> str:
    return f"documents/{_file_stem(doc_id)}.html"


def original_path(doc_id: str) -> str:
    return f"originals/{_file_stem(doc_id)}.pdf"


def _file_stem(doc_id: str) -> str:
    return doc_id if _ID.fullmatch(doc_id) else _digest(doc_id)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:24]

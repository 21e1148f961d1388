"""The site's folder, and the names of the pages in it."""

import re
from hashlib import sha256
from pathlib import Path

from gazetteers.files import StorageError, absolute, is_remote
from pipeline.launch.inputs import REPORT_MARKER

_PAGE_FOLDERS = ("names", "documents")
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


def clear_site(site: Path) -> None:
    """Make the folder ready, and take away an earlier report's pages but nothing else."""
    site.mkdir(parents=True, exist_ok=True)
    (site / REPORT_MARKER).touch()
    # It is written last, so that a half-written site does not look whole.
    (site / "index.html").unlink(missing_ok=True)
    for name in _PAGE_FOLDERS:
        (site / name).mkdir(exist_ok=True)
        for page in (site / name).glob("*.html"):
            if _ID.fullmatch(page.stem):
                page.unlink()


def name_page(type: str, key: str) -> str:
    """The same in every report, so that bookmarks last."""
    return f"names/{_digest(f'{type} {key}')}.html"


def document_page(doc_id: str) -> str:
    return f"documents/{doc_id if _ID.fullmatch(doc_id) else _digest(doc_id)}.html"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:24]

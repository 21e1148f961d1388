"""Fill a template, and write it into the site."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from pipeline.console import counted


class Pages:
    def __init__(self, site: Path, **shared: Any) -> None:
        self.site = site
        self._templates = Environment(
            loader=PackageLoader("pipeline.report"),
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=lambda value: "" if value is None else value,
        )
        self._templates.filters.update(count="{:,.15g}".format, counted=counted)
        self._templates.globals.update(shared)

    def write(self, path: str, template: str, **values: Any) -> None:
        root = "../" * path.count("/")
        page = self._templates.get_template(template).render(path=path, root=root, **values)
        (self.site / path).write_text(page, encoding="utf-8", newline="\n")


def from_below(address: str | None) -> str | None:
    """An address, as a page one folder down must give it."""
    return address if address is None or "://" in address else f"../{address}"

"""Read an EDGAR submission: an SGML header, then the filing and each exhibit in a `<DOCUMENT>`."""

import re
from contextlib import suppress
from datetime import date

_WRAPPER = r"(?:-----BEGIN PRIVACY-ENHANCED MESSAGE-----.{0,1500}?|<html>\s*<body>\s*)"
_FIRST_TAG = r"(?:<(?:SEC|IMS)-(?:DOCUMENT|HEADER)>|<SUBMISSION>|<DOCUMENT>\s*<TYPE>)"
_OPENING = re.compile(rf"\s*+{_WRAPPER}?{_FIRST_TAG}", re.IGNORECASE | re.DOTALL)
_DOCUMENT = re.compile(r"<DOCUMENT>\s*+<TYPE>", re.IGNORECASE)
_TEXT = re.compile("<TEXT>", re.IGNORECASE)
_TEXT_END = re.compile(r"</TEXT>\s*+</DOCUMENT>", re.IGNORECASE)
_MACHINE_TYPES = re.compile(r"\s*(?:GRAPHIC|ZIP|EXCEL|PDF|JSON|XML|EX-10[01]\.)", re.IGNORECASE)
_ENCODED = re.compile(r"\s*+(?:<PDF>|begin [0-7]{3} )", re.IGNORECASE)
_MARKUP = re.compile(r"<(?:html|body|div|p|br|font|tr|td|\?xml)[\s/>]", re.IGNORECASE)
_XML = re.compile(r"\s*+<XML>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]{0,500}>")
_PAGE = re.compile(r"</?PAGE>(?:[ \t]+\d{1,4}[ \t]*(?=\r?\n))?", re.IGNORECASE)
_TABLE_TAG = re.compile(r"</?(?:TABLE|CAPTION|S|C|FN|F\d{1,2}|R)>", re.IGNORECASE)
_HEADER_FIELDS = {
    "issuer": re.compile(r"(?:COMPANY CONFORMED NAME:|<CONFORMED-NAME>)[ \t]*([^\r\n]+)"),
    "date": re.compile(r"(?:FILED AS OF DATE:|<FILING-DATE>)[ \t]*(\d{8})"),
    "cik": re.compile(r"(?:CENTRAL INDEX KEY:|<CIK>)[ \t]*(\d{1,10})"),
    "form": re.compile(r"(?:CONFORMED SUBMISSION TYPE:|<TYPE>)[ \t]*([^\r\n<]+)", re.IGNORECASE),
}
_ISSUER_SECTION = re.compile(
    r"^\s?(?:SUBJECT COMPANY:|ISSUER:|<SUBJECT-COMPANY>|<ISSUER>)", re.MULTILINE
)
# EDGAR tells namesakes apart so: "ACME CORP /DE/".
_STATE_SUFFIX = re.compile(r"(?: ?[/\\] ?[A-Z]{2,3} ?[/\\]?){1,3}$")


def is_submission(text: str) -> bool:
    return bool(_OPENING.match(text[:4000]))


def read_submission(text: str) -> tuple[str, dict[str, str]]:
    """The text of the filing and its exhibits, and what the header says.

    Encoded files and XBRL are left out.
    """
    header, *documents = _DOCUMENT.split(text)
    readable = (document for document in documents if not _MACHINE_TYPES.match(document))
    bodies = (_body(document).strip("\r\n") for document in readable)
    first_type = f"\n<TYPE>{documents[0][:40]}" if documents else ""
    return "\n\n".join(filter(None, bodies)), _metadata(header.replace("\xa0", " ") + first_type)


def _body(document: str) -> str:
    # Imported here, so that plain text is told from EDGAR without loading a parser.
    from transforms.extract.html import escape_cdata, html_to_text

    body = _TEXT_END.split(_TEXT.split(document, 1)[-1], 1)[0]
    if _ENCODED.match(body):
        return ""
    if _XML.match(body):  # an ownership form, whose every element is one field
        return html_to_text(_TAG.sub("<p>", escape_cdata(body)))
    if _MARKUP.search(body):
        return html_to_text(body)
    return _TABLE_TAG.sub(lambda tag: " " * len(tag[0]), _PAGE.sub("\n", body))


def _metadata(header: str) -> dict[str, str]:
    metadata = {
        name: found[1].strip()
        for name, field in _HEADER_FIELDS.items()
        if (found := field.search(header))
    }
    # A holder's filing names the holder too, and may name it first.
    section = _ISSUER_SECTION.search(header)
    for name in ("issuer", "cik"):
        if section and (found := _HEADER_FIELDS[name].search(header, section.end())):
            metadata[name] = found[1].strip()
    if "issuer" in metadata:
        metadata["issuer"] = _STATE_SUFFIX.sub("", metadata["issuer"])
    with suppress(ValueError):
        metadata["date"] = date.fromisoformat(metadata.pop("date", "")).isoformat()
    return {**metadata, "source_format": "edgar"}

"""Word documents and archives, made to order."""

import io
import zipfile

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

COMPATIBILITY = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def word(body):
    """A document with this XML as its body."""
    document = docx.Document()
    document.element.body[:] = parse_xml(f"<w:body {nsdecls('w')} {COMPATIBILITY}>{body}</w:body>")
    return saved(document)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def archive(*members, method=zipfile.ZIP_DEFLATED):
    """From pairs of a name and a content."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as packed:
        for name, content in members:
            packed.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()

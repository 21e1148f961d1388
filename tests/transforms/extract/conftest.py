import pytest

from tests.transforms.extract import pdfs
from transforms.extract.extractor import Extractor


@pytest.fixture(params=["pdfium", "pdfplumber"])
def read(request):
    """Both engines must give the same text."""
    return lambda pdf, **settings: pdfs.read(pdf, pdf_engine=request.param, **settings)


@pytest.fixture(scope="session")
def extractor():
    with Extractor() as shared:
        yield shared

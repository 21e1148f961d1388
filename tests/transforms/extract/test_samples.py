import pytest

from tests.transforms.extract import pdfs
from tests.transforms.extract.make_samples import SAMPLES


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_reads_as_its_script_draws_it_with_either_engine(read, name, tmp_path):
    SAMPLES[name](tmp_path / name)
    document = read((pdfs.SAMPLES / name).read_bytes())
    assert document.text == pdfs.read((tmp_path / name).read_bytes()).text
    assert "personal use" not in document.text


def test_the_ruled_sample_keeps_each_label_before_its_value():
    blocks = pdfs.blocks(pdfs.read((pdfs.SAMPLES / "appendix-3y.pdf").read_bytes()))
    assert blocks[blocks.index("Name of entity") + 1] == "Quillbrook Minerals Limited"
    assert blocks[blocks.index("Name of Director") + 1] == "Alistair Renwick"

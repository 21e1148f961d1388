"""Invented notices in varied layouts, from the file to the rows."""

from dataclasses import astuple
from functools import cache
from random import Random

import pytest

from pipeline import Ampersand
from tests.transforms.extract.test_ocr import needs_tesseract
from tests.transforms.facts.forms import generated

LAYOUTS = [
    (generated.stacked, 25),
    (generated.in_capitals_from_windows, 25),
    (generated.side_by_side, 25),
    (generated.ruled_pdf, 10),
    (generated.unruled_pdf, 10),
    (generated.typed_pdf, 10),
    pytest.param(generated.scanned_pdf, 1, marks=needs_tesseract),
]
ampersand = cache(Ampersand)


def read(document, tmp_path):
    if isinstance(document, str):
        return ampersand().tag(document)
    (tmp_path / "notice.pdf").write_bytes(document)
    return ampersand().tag_file(tmp_path / "notice.pdf")


def folded(rows):
    return [tuple(own.lower() if isinstance(own, str) else own for own in row) for row in rows]


def changes(result):
    return [
        (own.director, own.company, own.changed_on, own.direction, own.quantity, own.nature)
        for own in result.director_interests
    ]


@pytest.mark.parametrize(("layout", "count"), LAYOUTS)
def test_a_directors_notice(layout, count, tmp_path):
    for seed in range(count):
        rows, wanted = generated.change_notice(Random(seed))
        result = read(layout(rows), tmp_path)
        assert folded(changes(result)) == folded(wanted), result.text
        assert (result.warning, result.facts.kind) == (None, "director_interest")
        for own in result.director_interests:
            assert (own.confidence, own.consideration.lower()) == (0.99, "$1.25 per share"), (
                result.text
            )


@pytest.mark.parametrize(("layout", "count"), LAYOUTS)
def test_a_holders_notice(layout, count, tmp_path):
    for seed in range(count):
        rows, wanted = generated.holders_notice(Random(seed))
        result = read(layout(rows), tmp_path)
        found = [
            (row[0], row[1], row[3], *row[5:10])
            for row in map(astuple, result.substantial_holdings)
        ]
        assert folded(found) == folded(wanted), result.text
        assert (result.warning, result.facts.kind) == (None, "substantial_holder")
        assert result.facts.issuer.lower() == wanted[0][2].lower()
        assert result.facts.issuer not in [own.organisation for own in result.officers]


def test_several_notices_behind_a_covering_letter():
    notices = [generated.change_notice(Random(seed)) for seed in range(3)]
    letter = "4 October 2026\n\nDear Sir\n\nWe attach an Appendix 3Y for three directors.\n\n"
    result = ampersand().tag(letter + "\f".join(generated.stacked(rows) for rows, _ in notices))
    assert changes(result) == [change for _, wanted in notices for change in wanted]

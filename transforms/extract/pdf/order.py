"""Put strips in reading order.

The order drawn is nearly always right, so it stays unless the page shows otherwise.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from transforms.extract.pdf.gather import LINE_GAP, flows, gather_cells, rejoin
from transforms.extract.pdf.strips import Strip
from transforms.extract.wording import Look, ends_name, is_signed, is_wordy, look, runs_on

Row = dict[int, Strip]  # by column
_BAND_GAP = 4.0  # in heights: room for a signature


def reading_order(strips: list[Strip]) -> list[Strip]:
    """Read each ruled cell whole, and untangle what is side by side but drawn a line at a time."""
    ordered = []
    for group in gather_cells(strips):
        if len(group) <= 2:
            ordered += group
            continue
        for band in _bands(_lines(group)):
            ordered += _read_band(band) if len(band) > 1 else band[0]
    return rejoin(ordered)


def _lines(strips: list[Strip]) -> list[list[Strip]]:
    lines = [[strips[0]]]
    for before, strip in pairwise(strips):
        if before.is_left_of(strip):
            lines[-1].append(strip)
        else:
            lines.append([strip])
    return lines


def _bands(lines: list[list[Strip]]) -> Iterator[list[list[Strip]]]:
    """Stretches of lines, each below the last, through which a gutter runs.

    Each other line is a band by itself.
    """
    band: list[list[Strip]] = []
    columns: list[tuple[float, float]] = []
    for line in lines:
        if band:
            merged, drop = _merge(columns, line), band[-1][0].drop_to(line[0])
            widest_drop = _BAND_GAP if len(line) > 1 else 0.9
            if len(merged) >= len(columns) and -0.9 < drop < widest_drop:
                band.append(line)
                columns = merged
                continue
            yield band
            band = []
        if 1 < len(line) < 40:
            band, columns = [line], _merge([], line)
        else:
            yield [line]
    if band:
        yield band


def _merge(columns: list[tuple[float, float]], strips: list[Strip]) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for x0, x1 in sorted(columns + [(strip.x0, strip.x1) for strip in strips]):
        if merged and x0 < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], x1))
        else:
            merged.append((x0, x1))
    return merged[:64]


def _read_band(band: list[list[Strip]]) -> list[Strip]:
    strips = [strip for line in band for strip in line]
    edges = [x1 for _, x1 in _merge([], strips)]
    column_of = {strip: bisect_left(edges, strip.x1) for strip in strips}
    columns: dict[int, list[Strip]] = defaultdict(list)
    for strip in strips:
        columns[column_of[strip]].append(strip)
    if len(columns) <= 4 and not any(strip.is_label for strip in strips):
        rows = [{column_of[strip]: strip for strip in line} for line in band]
        if _is_stacked(rows, columns) or _is_flowing(rows, columns):
            return [strip for number in sorted(columns) for strip in columns[number]]
    return _read_table(band, column_of)


def _is_stacked(rows: list[Row], columns: dict[int, list[Strip]]) -> bool:
    """Whether each column is one party's block.

    In a table like stands under like; here it stands beside it.
    """
    looks = {
        number: Counter(look(strip.text) for strip in column) for number, column in columns.items()
    }

    def is_odd(number: int, kind: Look) -> bool:
        return 2 * looks[number][kind] <= len(columns[number])

    for row in rows:
        row_looks = ((number, look(strip.text)) for number, strip in row.items())
        kinds = Counter(kind for number, kind in row_looks if is_odd(number, kind))
        if max(kinds[Look.ROLE], kinds[Look.PHONE], kinds[Look.MAIL]) > 1:
            return True
    for above, row in pairwise(rows):
        beside = Look.PERSON in (look(strip.text) for strip in row.values())
        for number in row.keys() & above.keys():
            signed = is_signed(above[number].text, row[number].text)
            if signed and is_odd(number, Look.ROLE) and not (beside and len(rows) > 2 and number):
                return True
    return False


def _is_flowing(rows: list[Row], columns: dict[int, list[Strip]]) -> bool:
    """Whether a column's sentences run on past what is beside them: more prose, or a sidebar."""
    for number in columns:
        crossings = flowing = 0
        for above, row in pairwise(rows):
            if number in above and number in row and (max(above) > number or min(row) < number):
                crossings += 1
                flowing += flows(above[number], row[number])
        if flowing and 2 * flowing >= crossings and (flowing > 1 or len(rows) == 2):
            return True
    return False


def _read_table(band: list[list[Strip]], column_of: dict[Strip, int]) -> list[Strip]:
    """Row by row, with a wrapped line straight after the line that it goes on from."""
    cells: list[list[Strip]] = []
    open_cells: dict[int, list[Strip]] = {}
    for before, line in pairwise([[], *band]):
        for strip in line:
            cell = open_cells.get(column_of[strip])
            if cell and _wraps(cell[-1], strip, before, line):
                cell.append(strip)
            else:
                cells.append([strip])
                open_cells[column_of[strip]] = cells[-1]
    return [strip for cell in cells for strip in cell]


def _wraps(above: Strip, below: Strip, line_above: list[Strip], line: list[Strip]) -> bool:
    if above.is_label or below.is_label:
        return False
    if not -0.5 < above.drop_to(below) < LINE_GAP or not is_wordy(below.text):
        return False
    if runs_on(above.text, below.text):
        return True
    return len(line) < len(line_above) and not ends_name(above.text) and ends_name(below.text)

"""Put runs in reading order. The order drawn is nearly always right, so it stays unless the page shows otherwise."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from transforms.extract.pdf.gather import LINE_GAP, flows, gather_cells, rejoin
from transforms.extract.pdf.runs import Run
from transforms.extract.wording import Look, ends_name, is_wordy, look, runs_on

Row = dict[int, Run]  # by column
_BAND_GAP = 4.0  # in heights: room for a signature


def reading_order(runs: list[Run]) -> list[Run]:
    """Read each ruled cell whole, and untangle what is set side by side but was drawn a line at a time."""
    ordered = []
    for group in gather_cells(runs):
        for band in _bands(_lines(group)) if len(group) > 2 else [[group]]:
            ordered += _read_band(band) if len(band) > 1 else band[0]
    return rejoin(ordered)


def _lines(runs: list[Run]) -> list[list[Run]]:
    lines = [[runs[0]]]
    for before, run in pairwise(runs):
        if before.is_left_of(run):
            lines[-1].append(run)
        else:
            lines.append([run])
    return lines


def _bands(lines: list[list[Run]]) -> Iterator[list[list[Run]]]:
    """Stretches of lines, each below the last, through which a gutter runs; and the other lines, one by one."""
    band: list[list[Run]] = []
    columns: list[tuple[float, float]] = []
    for line in lines:
        if band:
            merged, drop = _merge(columns, line), band[-1][0].drop_to(line[0])
            if len(merged) >= len(columns) and -0.9 < drop < (_BAND_GAP if len(line) > 1 else 0.9):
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


def _merge(columns: list[tuple[float, float]], runs: list[Run]) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for x0, x1 in sorted(columns + [(run.x0, run.x1) for run in runs]):
        if merged and x0 < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], x1))
        else:
            merged.append((x0, x1))
    return merged[:64]


def _read_band(band: list[list[Run]]) -> list[Run]:
    runs = [run for line in band for run in line]
    edges = [x1 for _, x1 in _merge([], runs)]
    column_of = {run: bisect_left(edges, run.x1) for run in runs}
    columns: dict[int, list[Run]] = defaultdict(list)
    for run in runs:
        columns[column_of[run]].append(run)
    if len(columns) <= 4 and not any(run.is_label for run in runs):
        rows = [{column_of[run]: run for run in line} for line in band]
        if _is_stacked(rows, columns) or _is_flowing(rows, columns):
            return [run for number in sorted(columns) for run in columns[number]]
    return _read_table(band, column_of)


def _is_stacked(rows: list[Row], columns: dict[int, list[Run]]) -> bool:
    """Whether each column is one party's block. In a table like stands under like; here it stands beside it."""
    looks = {number: Counter(look(run.text) for run in column) for number, column in columns.items()}

    def is_odd(number: int, kind: Look) -> bool:
        return 2 * looks[number][kind] <= len(columns[number])

    for row in rows:
        kinds = Counter(kind for number, run in row.items() if is_odd(number, kind := look(run.text)))
        if max(kinds[Look.ROLE], kinds[Look.PHONE], kinds[Look.MAIL]) > 1:
            return True
    for above, row in pairwise(rows):
        beside = Look.PERSON in (look(run.text) for run in row.values())
        for number in row.keys() & above.keys():
            signed = look(above[number].text) is Look.PERSON and look(row[number].text) is Look.ROLE
            if signed and is_odd(number, Look.ROLE) and not (beside and len(rows) > 2 and number):
                return True
    return False


def _is_flowing(rows: list[Row], columns: dict[int, list[Run]]) -> bool:
    """Whether a column's sentences run on past what stands beside them: columns of prose, or a sidebar."""
    for number in columns:
        crossings = flowing = 0
        for above, row in pairwise(rows):
            if number in above and number in row and (max(above) > number or min(row) < number):
                crossings += 1
                flowing += flows(above[number], row[number])
        if flowing and 2 * flowing >= crossings and (flowing > 1 or len(rows) == 2):
            return True
    return False


def _read_table(band: list[list[Run]], column_of: dict[Run, int]) -> list[Run]:
    """Row by row, with a wrapped line straight after the line that it goes on from."""
    cells: list[list[Run]] = []
    open_cells: dict[int, list[Run]] = {}
    for before, line in pairwise([[], *band]):
        for run in line:
            cell = open_cells.get(column_of[run])
            if cell and _wraps(cell[-1], run, before, line):
                cell.append(run)
            else:
                cells.append([run])
                open_cells[column_of[run]] = cells[-1]
    return [run for cell in cells for run in cell]


def _wraps(above: Run, below: Run, line_above: list[Run], line: list[Run]) -> bool:
    if above.is_label or below.is_label or not -0.5 < above.drop_to(below) < LINE_GAP or not is_wordy(below.text):
        return False
    return runs_on(above.text, below.text) or (
        len(line) < len(line_above) and not ends_name(above.text) and ends_name(below.text)
    )

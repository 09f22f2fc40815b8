"""Finding the table in a file's text: the separator, the header and the rows."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from .cells import reads_as_number

Row = tuple[int, list[str]]  # the line number and the cells
SEPARATORS = "\t;|,"  # a tie goes to the earlier, since commas may be decimal marks
SAMPLE_ROWS = 200
_TOTALS = ("total", "totals", "grand total", "sum")


def _rows(text: str, sep: str, strict: bool = False) -> Iterator[Row]:
    """The rows that hold anything, with their cells trimmed."""
    reader = csv.reader(io.StringIO(text), delimiter=sep, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for raw in reader:
            if any(cells := [cell.strip() for cell in raw]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        # Strict reading also objects to the harmless padding in `"a" , "b"`.
        if "expected after" not in str(error):
            raise ValueError(f"line {line}: a quotation mark opens but never closes.") from None


def _sample(text: str, sep: str) -> list[list[str]]:
    try:
        return [cells for _, cells in islice(_rows(text, sep), SAMPLE_ROWS)]
    except ValueError:
        return []


def find_separator(text: str) -> str:
    """The separator that splits the most rows into the same number of cells."""

    def agreement(sep: str) -> int:
        widths = Counter(len(cells) for cells in _sample(text, sep))
        best = max((count for width, count in widths.items() if width > 1), default=0)
        return best if sep == "," or best > 1 or widths.total() == 1 else 0

    best = max(SEPARATORS, key=agreement)
    if agreement(best):
        return best
    spaced = _sample(text, " ")  # as R's write.table saves
    if len(spaced) > 1 and len(spaced[0]) > 1 and sum(map(reads_as_number, spaced[-1])) > 1:
        return " "
    return ","


def find_table(text: str, sep: str, skip: int | None) -> tuple[list[str], list[Row]]:
    """The column names, and the rows below them with a cell for each name."""
    rows = [row for row in _rows(text, sep) if row[0] > (skip or 0)]
    if '"' in text:
        _refuse_open_quote(text, sep, rows)
    if not rows:
        raise ValueError("it is empty.")
    start = _header_position(rows) if skip is None else 0
    (line, header), body = rows[start], rows[start + 1 :]
    if not body:
        raise ValueError(f"there are no rows below the column names on line {line}.")
    if all(len(cells) == len(header) + 1 for _, cells in body) and any(c[-1] for _, c in body):
        labels = [cells[0] for _, cells in body]
        if len(set(labels)) == len(labels) and (sep != "," or f'"{labels[0]}"' in text):
            header = ["", *header]  # R's write.table leaves the row names out of the header

    needed = max(j for j, name in enumerate(header) if name) + 1
    for number, cells in body:
        if len(cells) < needed or any(cells[len(header) :]):
            raise ValueError(
                f"line {number} has {len(cells)} cell{'s' * (len(cells) > 1)}, but the column "
                f"names on line {line} call for {needed}. Remove any note, fill in what is "
                f"absent, or put quotes around a cell that contains {sep!r}."
            )
        cells += [""] * (len(header) - len(cells))
    kept = [j for j, name in enumerate(header) if name or any(cells[j] for _, cells in body)]
    if len(kept) < len(header):
        body = [(number, [cells[j] for j in kept]) for number, cells in body]
    names = [header[j] or ("row" if j == kept[0] else f"column{j + 1}") for j in kept]

    if skip is None:
        _refuse_data_as_header(line, names, body)
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"line {line}: two columns are named {repeated[0]!r}. Rename one.")
    _refuse_totals(body)
    return names, body


def _refuse_open_quote(text: str, sep: str, rows: list[Row]) -> None:
    """An unclosed quote would swallow the rows after it into one cell."""
    for line, cells in rows:
        for cell in cells:
            if "\n" in cell and cell.split("\n", 2)[1].count(sep) >= max(len(cells) - 1, 1):
                if text.count('"') % 2:
                    raise ValueError(f"line {line}: a quotation mark opens but never closes.")
    for _ in _rows(text, sep, strict=True):
        pass


def _header_position(rows: list[Row]) -> int:
    """The first row that is not a title: titles fill at most half of the table's width."""
    filled = [sum(map(bool, cells)) for _, cells in rows[:SAMPLE_ROWS]]
    width = max(filled)
    for i, count in enumerate(filled):
        above_row_names = width == 2 and rows[i][1][0] == "" and any(c[0] for _, c in rows[i:])
        if (2 * count > width or above_row_names) and not rows[i][1][0].startswith("# "):
            return i
    return 0


def _refuse_data_as_header(line: int, names: list[str], body: list[Row]) -> None:
    over_numbers = [
        name for name, cell in zip(names, body[0][1], strict=False) if reads_as_number(cell)
    ]
    years = all(name.isdecimal() and 1800 <= int(name) <= 2200 for name in over_numbers)
    if (
        all(map(reads_as_number, over_numbers))
        and not (years and names[0] != body[0][1][0] and not reads_as_number(names[0]))
        and over_numbers
    ):
        raise ValueError(
            f"line {line} should name the columns, but it holds numbers such as "
            f"{over_numbers[0]!r}. Add a row of names above it or, if these are the names, pass "
            f"skip={line - 1}."
        )


def _refuse_totals(body: list[Row]) -> None:
    line, last = body[-1]
    j, label = next((j, cell) for j, cell in enumerate(last) if cell)
    if label.lower().rstrip(":") in _TOTALS and all(cells[j] != label for _, cells in body[:-1]):
        raise ValueError(
            f"line {line} is a row of totals ({label!r}), which would be fitted as one more "
            "observation. Delete it, or rename it if it is one."
        )

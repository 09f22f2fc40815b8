"""CSV files that pass through a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from lab_build.problems import BuildError

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_SAVE_AGAIN = "save it from your spreadsheet as “CSV UTF-8”"


class Row(NamedTuple):
    place: str  # the file and the line
    cells: list[str]


def read(path: Path, is_header: Callable[[list[str]], bool]) -> list[Row]:
    """The header, then the rows below it that hold something, each as wide as the header.
    Nothing if the file has no such header."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except FileNotFoundError:
        raise BuildError(
            f"there is no {path}; if a browser saved it, look in its downloads"
        ) from None
    except UnicodeDecodeError:
        raise BuildError(f"{path} is not text in UTF-8; {_SAVE_AGAIN}") from None
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
        rows: list[Row] = []
        line = 1
        try:
            for cells in reader:
                if any(map(str.strip, cells)) and (rows or is_header(cells)):
                    rows.append(Row(f"{path}:{line}", cells))
                line = reader.line_num + 1
        except csv.Error as error:
            if rows:
                raise BuildError(f"{path}:{line}: not CSV ({error}); {_SAVE_AGAIN}") from None
        if rows:
            return [_as_wide(row, len(rows[0].cells), separator) for row in rows]
    return []


def _as_wide(row: Row, width: int, separator: str) -> Row:
    if len(row.cells) > width:
        raise BuildError(
            f"{row.place}: this row has {len(row.cells)} columns and the header {width}; "
            f"put quotes around any value that holds {separator!r}"
        )
    return Row(row.place, row.cells + [""] * (width - len(row.cells)))


def as_csv(rows: Iterable[Sequence[object]], encoding: str = "utf-8-sig") -> bytes:
    """With the byte-order mark, Excel reads accents as they were typed."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding, errors="replace")


def as_text(value: str) -> str:
    """An apostrophe before whatever a spreadsheet would take for a formula, a number or a date."""
    looks_typed = re.fullmatch(
        rf"(?i)true|false|[\d\W]*(\d|\de\d+|[ap]m)|({_MONTHS})[a-z]*[ -]\d+", value
    )
    value = re.sub(r';(?=[\s"]*[=+@-])', ";'", value)  # where a locale splits at semicolons
    return f"'{value}" if looks_typed or (value and not value[0].isalnum()) else value


def as_number(points: float | None, decimals: int = 4) -> str:
    return "" if points is None else f"{round(points, decimals):.10g}"

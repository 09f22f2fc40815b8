"""The format of the file that `--marks` reads and the marking page saves."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lab_build.grading import sheets
from lab_build.locations import write_whole
from lab_build.problems import BuildError
from lab_core.text.numbers import plain_number

COLUMNS = ("file", "cell", "points", "comment", "student", "answer", "edit")
"""A file that was typed by hand needs only the first three."""
FORMULA = r"^\s*'*[=+@-]"
"""A comment that starts so is saved after an apostrophe, or a spreadsheet would compute it."""
NO_MARK = "none"
"""In place of points, it takes back a mark from an earlier run."""
_TYPED = "typed in "


class Given(NamedTuple):
    file: str  # this and `student` are as a spreadsheet holds them: see `sheets.as_text`
    cell: str
    points: float | None
    comment: str
    student: str
    answer: str  # what was marked: `gathering.as_seen`, or only the fingerprint, or nothing
    edit: str  # names the occasion on which it was given, or else the file that it was typed in
    place: str
    takes_back: bool  # its points are `NO_MARK`

    @property
    def fingerprint(self) -> str:
        return self.answer.partition("-")[0]

    @property
    def is_empty(self) -> bool:
        return self.points is None and not self.comment

    @property
    def is_typed(self) -> bool:
        return self.edit.startswith(_TYPED)

    def is_out_of(self, worth: float) -> bool:
        """As far as is known."""
        return self.answer.split("-")[2:] in ([], [sheets.as_number(worth)])


def read(path: Path) -> list[Given]:
    def names(cells: list[str]) -> list[str]:
        return [each.strip().lower() for each in cells]

    rows = sheets.read(path, lambda cells: set(COLUMNS[:3]) <= set(names(cells)))
    if not rows:
        raise BuildError(
            f"{path} has no header `{','.join(COLUMNS[:4])}`; "
            "give --marks the file that the marking page saves"
        )
    header = names(rows[0].cells)
    if "comment" not in header and (odd := [x for x in header if x and x not in COLUMNS]):
        raise BuildError(
            f"{rows[0].place}: unknown column `{odd[0]}`; call it `comment`, or add one"
        )
    given = []
    for place, cells in rows[1:]:
        named = dict(zip(header, cells, strict=True))
        file, cell, typed, comment, student, answer, edit = (
            named.get(x, "").strip() for x in COLUMNS
        )
        points = plain_number(typed.replace(",", "."))
        takes_back = typed.lower() == NO_MARK
        if typed and points is None and not takes_back:
            raise BuildError(f"{place}: `{typed}` is not a number of points; write one like 2.5")
        if comment.startswith("'") and re.match(FORMULA, comment):
            comment = comment[1:]
        comment = "\n".join(comment.splitlines())
        if typed or comment:
            row = (file, cell.removeprefix("'"), points, comment, student, answer)
            given.append(Given(*row, edit or _TYPED + path.name, place, takes_back))
    return given


def as_cells(row: Given) -> list[str]:
    points = NO_MARK if row.takes_back else sheets.as_number(row.points)
    comment = "'" * bool(re.match(FORMULA, row.comment)) + row.comment
    return [row.file, row.cell, points, comment, row.student, row.answer, row.edit]


def write(path: Path, rows: Iterable[Given]) -> None:
    write_whole(path, sheets.as_csv([COLUMNS, *map(as_cells, rows)]))

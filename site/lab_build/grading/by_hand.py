"""The instructor's own marks: the file that `--marks` reads, and whose answer each row is for."""

import functools
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lab_build.course.loading import Course
from lab_build.grading import sheets
from lab_build.grading.hand_ins import HandIn
from lab_build.grading.lms.file_names import sender_of
from lab_build.grading.marks import Mark, Marked
from lab_build.grading.students import Student, folded
from lab_build.locations import digest, write_whole
from lab_build.problems import BuildError, counted, suggestion
from lab_core.text.numbers import plain_number

COLUMNS = ("file", "cell", "points", "comment", "student", "answer")
"""A file that was typed by hand needs only the first three."""
FORMULA = r"^\s*'*[=+@-]"
"""A comment that starts so is saved after an apostrophe, or a spreadsheet would compute it."""
NO_MARK = "none"
"""In place of points, it takes back a mark from an earlier run."""
_Owner = tuple[Student, HandIn | None] | None


class Given(NamedTuple):
    file: str  # this and `student` are as a spreadsheet holds them: see `sheets.as_text`
    cell: str
    points: float | None
    comment: str
    student: str
    answer: str  # what was marked: `as_seen`, or only its `fingerprint`, or nothing if unknown
    place: str
    takes_back: bool  # its points are `NO_MARK`

    @property
    def fingerprint(self) -> str:
        return self.answer.partition("-")[0]

    @property
    def is_empty(self) -> bool:
        return self.points is None and not self.comment


@dataclass
class ByHand:
    marks: dict[tuple[Student, str], Given] = field(default_factory=dict)  # by student and cell
    unmatched: list[Given] = field(default_factory=list)
    spare: list[Given] = field(default_factory=list)  # of other lessons, or of earlier answers
    kept: list[Given] = field(default_factory=list)  # from earlier runs, for cells that are gone
    remarks: list[str] = field(default_factory=list)


def fingerprint(hand_in: HandIn, cell: str) -> str:
    """Starts with a letter, so that no spreadsheet takes it for a number."""
    answers = {json.dumps(each.answer) for each in hand_in.answers.get(cell, [])}
    return "x" + digest(sorted(answers))[:8]


def as_seen(hand_in: HandIn, cell: str, mark: Mark | None) -> str:
    """What a marker has before them: the answer, and the points that the regrader gives it."""
    return f"{fingerprint(hand_in, cell)}-{sheets.as_number(_automatic(mark))}"


def _automatic(mark: Mark | None) -> float:
    return (mark and mark.points) or 0


def gather(
    files: Sequence[Path], out: Path, course: Course, graded: Set[str], students: Sequence[Student]
) -> ByHand:
    """The marks of earlier runs to `out`, and over them those in these files."""
    known = {cell.id for cell in course.graded()}
    kept = read(_kept_beside(out)) if _kept_beside(out).exists() else []
    new = [row for file in files for row in read(file)]
    find = functools.cache(lambda file, name: _owner(file, name, students))

    def marked(row: Given) -> tuple[Student | str, str]:
        return owner[0] if (owner := find(row.file, row.student)) else row.file, row.cell

    def is_stale(row: Given) -> bool:
        owner = row.cell in graded and find(row.file, row.student)
        return bool(owner and row.fingerprint not in ("", fingerprint(owner[0].hand_in, row.cell)))

    def completed(row: Given) -> Given:
        owner = row.cell in graded and find(row.file, row.student)
        answer = fingerprint(owner[1], row.cell) if owner and owner[1] else ""
        return _completed(row, answer, earlier[marked(row)])

    earlier = defaultdict(list)
    for row in kept:
        earlier[marked(row)].append(row)
    new = [row if row.answer else completed(row) for row in new]
    # A row for an earlier answer never displaces the mark of the present one.
    replaced = {(marked(row), stale) for row in new for stale in (True, is_stale(row))}
    old = [x for x in kept if x.cell in known and (marked(x), is_stale(x)) not in replaced]
    _require_valid(new + old, course, graded)
    found = _assign(old + new, find, graded)
    found.kept = [row for row in kept if row.cell not in known]
    is_new = {row.place for row in new}.__contains__
    found.remarks += [
        f"{row.place}: this mark was not used, as {row.file!r} is no one student's file or LMS id"
        for row in found.unmatched
        if is_new(row.place)
    ]
    if count := sum(not is_new(row.place) for row in found.marks.values()):
        found.remarks.append(f"Kept {counted(count, 'mark')} from earlier runs.")
    return found


def _completed(typed: Given, answer: str, earlier: Sequence[Given]) -> Given:
    """A typed row does not say which answer it is for, so it is for the one that it met first:
    in an earlier run, or else this `answer`. What it leaves empty stays as it was."""

    def over(row: Given) -> Given:
        points = row.points if typed.points is None and not typed.takes_back else typed.points
        return typed._replace(points=points, comment=typed.comment or row.comment)

    if typed.is_empty:
        return typed._replace(answer=answer)
    for row in earlier:
        if row.answer and over(row)[:4] == row[:4]:
            return over(row)._replace(answer=row.answer)
    for row in earlier:
        if row.fingerprint == answer:
            return over(row)._replace(answer=row.answer if typed.points is None else answer)
    return typed._replace(answer=answer)


def confirm(given: ByHand, regraded: Mapping[Student, Marked]) -> None:
    """Ties each mark to the regrader's points of today, unless those have changed and now exceed
    it. After a wrong key is put right, no mark then holds a right answer down unseen."""
    for (student, cell), row in given.marks.items():
        mark, now = regraded[student].marks.get(cell), fingerprint(student.hand_in, cell)
        is_enough = row.points is not None and row.points >= _automatic(mark)
        if row.answer == now or (row.fingerprint == now and is_enough):
            given.marks[student, cell] = row._replace(answer=as_seen(student.hand_in, cell, mark))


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
        file, cell, typed, comment, student, answer = (named.get(x, "").strip() for x in COLUMNS)
        points = plain_number(typed.replace(",", "."))
        takes_back = typed.lower() == NO_MARK
        if typed and points is None and not takes_back:
            raise BuildError(f"{place}: `{typed}` is not a number of points; write one like 2.5")
        if comment.startswith("'") and re.match(FORMULA, comment):
            comment = comment[1:]
        comment = "\n".join(comment.splitlines())
        if typed or comment:
            cell = cell.removeprefix("'")
            given.append(Given(file, cell, points, comment, student, answer, place, takes_back))
    return given


def _require_valid(rows: Iterable[Given], course: Course, graded: Set[str]) -> None:
    """Rows for cells of the course that are not being graded are passed over."""
    worth = {cell.id: cell.worth for cell in course.graded()}
    for row in rows:
        if row.cell not in worth:
            remedy = suggestion(row.cell, worth, "give its id, or remove the row")
            raise BuildError(f"{row.place}: no cell `{row.cell}` earns marks; {remedy}")
        if row.cell in graded and not 0 <= (row.points or 0) <= worth[row.cell] + 1e-4:
            raise BuildError(
                f"{row.place}: {row.points:g} points for `{row.cell}`; "
                f"give from 0 to {worth[row.cell]:g}"
            )


def _assign(rows: Iterable[Given], find: Callable[[str, str], _Owner], graded: Set[str]) -> ByHand:
    found = ByHand()
    candidates: dict[tuple[Student, str], list[Given]] = {}
    for row in rows:
        if row.cell in graded and (owner := find(row.file, row.student)):
            candidates.setdefault((owner[0], row.cell), []).append(row)
        elif not row.is_empty:
            (found.unmatched if row.cell in graded else found.spare).append(row)

    for (student, cell), given in candidates.items():
        now = fingerprint(student.hand_in, cell)
        current = [x for x in given if x.fingerprint == now] or [x for x in given if not x.answer]
        chosen = (current or given)[-1]
        for row in current:
            if (row.points, row.comment) != (chosen.points, chosen.comment):
                raise BuildError(
                    f"{row.place} and {chosen.place} mark the same answer to `{cell}` "
                    "differently; remove one"
                )
        if not chosen.is_empty:
            found.marks[student, cell] = chosen
            found.spare += [
                x for x in given if x.fingerprint != chosen.fingerprint and not x.is_empty
            ]
    return found


def _owner(file: str, name: str, students: Sequence[Student]) -> _Owner:
    """The student, and the very file if it is still here. A resubmission has another name, so a
    row is then followed by the LMS's id or, where there is none, by the student's name."""
    plain, sender = file.removeprefix("'"), sender_of(file.removeprefix("'"))
    files = [(each, x) for each in students for x in (each.hand_in, *each.others) if x.file]

    def in_another_folder(other: str) -> bool:
        return other.endswith(f"/{plain}") or plain.endswith(f"/{other}")

    def is_named(student: Student) -> bool:
        known = (folded(sheets.as_text(x)) for x in (student.name, student.hand_in.student))
        return bool(name) and student.hand_in.usable and folded(name) in known

    ways: list[Sequence[tuple[Student, HandIn | None]]] = [
        [(each, x) for each, x in files if file in (x.file, sheets.as_text(x.file))],
        [(each, x) for each, x in files if in_another_folder(x.file)],
        [(each, each.hand_in) for each in students if plain and plain == each.id],
        [(x, None) for x in students if sender and x.sender and x.sender.key == sender.key],
        [(each, None) for each in students if not sender and is_named(each)],
    ]
    first = next(filter(None, ways), [])
    return first[0] if len(first) == 1 else None


def as_cells(row: Given) -> list[str]:
    comment = "'" * bool(re.match(FORMULA, row.comment)) + row.comment
    return [row.file, row.cell, sheets.as_number(row.points), comment, row.student, row.answer]


def _kept_beside(out: Path) -> Path:
    """All the marks that earlier runs were given."""
    return out.with_name(f".{out.stem}-by-hand.csv")


def keep(out: Path, given: ByHand) -> None:
    rows = [*given.marks.values(), *given.unmatched, *given.spare, *given.kept]
    if rows or _kept_beside(out).exists():
        write_whole(_kept_beside(out), sheets.as_csv([COLUMNS, *map(as_cells, rows)]))

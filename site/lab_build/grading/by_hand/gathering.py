"""Which rows of the instructor's marks are new, and whose answer each is for."""

import functools
import json
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path

from lab_build.course.cells import Graded
from lab_build.course.loading import Course
from lab_build.grading import sheets
from lab_build.grading.by_hand import marks_file
from lab_build.grading.by_hand.marks_file import Given
from lab_build.grading.hand_ins import HandIn
from lab_build.grading.lms.file_names import sender_of
from lab_build.grading.marks import Mark, Marked
from lab_build.grading.students import Student, folded
from lab_build.locations import digest
from lab_build.problems import BuildError, counted, suggestion

_Owner = tuple[Student, HandIn | None] | None


@dataclass
class ByHand:
    marks: dict[tuple[Student, str], Given] = field(default_factory=dict)  # by student and cell
    unmatched: list[Given] = field(default_factory=list)
    spare: list[Given] = field(default_factory=list)  # of other lessons, or of earlier answers
    kept: list[Given] = field(default_factory=list)  # from earlier runs, for cells that are gone
    history: list[Given] = field(default_factory=list)  # the rows that any run has had
    remarks: list[str] = field(default_factory=list)


def fingerprint(hand_in: HandIn, cell: str) -> str:
    """Starts with a letter, so that no spreadsheet takes it for a number."""
    answers = {json.dumps(each.answer) for each in hand_in.answers.get(cell, [])}
    return "x" + digest(sorted(answers))[:8]


def as_seen(hand_in: HandIn, cell: Graded, mark: Mark | None) -> str:
    """What a marker has before them: the answer, the regrader's points, and the most there are."""
    points = map(sheets.as_number, (_automatic(mark), cell.worth))
    return "-".join([fingerprint(hand_in, cell.id), *points])


def _automatic(mark: Mark | None) -> float:
    return (mark and mark.points) or 0


def gather(
    files: Sequence[Path], out: Path, course: Course, graded: Set[str], students: Sequence[Student]
) -> ByHand:
    """The marks of earlier runs to `out`, and over them the new ones in these files. A row that an
    earlier run had does nothing, so an old file, or a colleague's copy of a mark, undoes none."""
    known = {cell.id for cell in course.graded()}
    kept, history = _recall(out)
    rows = [row for file in files for row in marks_file.read(file)]
    find = functools.cache(lambda file, name: _owner(file, name, students))

    def marked(row: Given) -> tuple[Student | str, str]:
        return owner[0] if (owner := find(row.file, row.student)) else row.file, row.cell

    def said(row: Given) -> tuple[object, ...]:
        return marked(row), row.points, row.comment, row.edit

    def met(row: Given) -> str:
        owner = row.cell in graded and find(row.file, row.student)
        return fingerprint(owner[1], row.cell) if owner and owner[1] else ""

    def completed(row: Given) -> Given:
        row = row if row.answer else _completed(row, met(row), earlier[marked(row)])
        return row._replace(edit="e" + secrets.token_hex(4)) if row.is_typed else row

    def is_replaced(row: Given) -> bool:
        answers = newly_marked[marked(row)]
        return any(x == row.fingerprint or not (x and row.fingerprint) for x in answers)

    kept = [row._replace(answer=row.answer or met(row)) for row in kept]
    earlier, newly_marked = defaultdict(list), defaultdict(list)
    for row in kept:
        earlier[marked(row)].append(row)
    had = set(map(said, history + kept))
    new = [completed(row) for row in rows if said(row) not in had]
    for row in new:
        newly_marked[marked(row)].append(row.fingerprint)
    old = [row for row in kept if row.cell in known and not is_replaced(row)]
    _require_valid(new + old, course, graded)
    found = _assign(old + new, find, graded)
    found.kept = [row for row in kept if row.cell not in known]
    # Of a typed file only the last contents count, so that it can go back to an earlier mark.
    retyped = {row.edit for row in rows if row.is_typed}
    history = [row for row in history if row.edit not in retyped]
    found.history = list({said(row): row for row in history + kept + rows}.values())
    found.remarks = _remarks(found, rows, new, graded, find)
    return found


def _remarks(
    found: ByHand,
    rows: Sequence[Given],
    new: Sequence[Given],
    graded: Set[str],
    find: Callable[[str, str], _Owner],
) -> list[str]:
    remarks, superseded, new_places = [], [], {row.place for row in new}
    for row in (x for x in rows if x.cell in graded and not x.is_empty):
        if not (owner := find(row.file, row.student)):
            why = f"{row.file!r} is no one student's file or LMS id"
            remarks.append(f"{row.place}: this mark was not used, as {why}")
        elif row.place not in new_places:
            now = found.marks.get((owner[0], row.cell))
            if not (now and row.points in (None, now.points) and row.comment in ("", now.comment)):
                superseded.append(row.place)
    if superseded:
        remarks.append(
            f"Passed over {counted(len(superseded), 'row')} that an earlier run had and a newer "
            f"mark has replaced, from {superseded[0]} on."
        )
    if count := sum(row.place not in new_places for row in found.marks.values()):
        remarks.append(f"Kept {counted(count, 'mark')} from earlier runs.")
    return remarks


def _completed(typed: Given, answer: str, earlier: Sequence[Given]) -> Given:
    """A row that names no answer is for this one, unless it only repeats the mark that stands,
    which is the last of the `earlier`. What it leaves empty stays as it was."""

    def over(row: Given) -> Given:
        points = row.points if typed.points is None and not typed.takes_back else typed.points
        return typed._replace(points=points, comment=typed.comment or row.comment)

    if typed.is_empty:
        return typed._replace(answer=answer)
    if earlier and earlier[-1].answer and over(earlier[-1])[:4] == earlier[-1][:4]:
        return earlier[-1]._replace(place=typed.place)
    for row in earlier:
        if row.fingerprint == answer:
            return over(row)._replace(answer=row.answer if typed.points is None else answer)
    return typed._replace(answer=answer)


def confirm(given: ByHand, regraded: Mapping[Student, Marked], cells: Iterable[Graded]) -> None:
    """Ties each mark to what a marker would see today, unless the cell's points have changed, or
    the regrader's have and now exceed it. After a wrong key is put right, no mark then holds a
    right answer down unseen."""
    by_id = {cell.id: cell for cell in cells}
    for (student, id), row in given.marks.items():
        mark, now = regraded[student].marks.get(id), fingerprint(student.hand_in, id)
        holds = row.points is None or (
            row.points >= _automatic(mark) and row.is_out_of(by_id[id].worth)
        )
        if row.answer == now or (row.fingerprint == now and holds):
            seen = as_seen(student.hand_in, by_id[id], mark)
            given.marks[student, id] = row._replace(answer=seen)


def _require_valid(rows: Iterable[Given], course: Course, graded: Set[str]) -> None:
    """Rows for cells of the course that are not being graded are passed over."""
    worth = {cell.id: cell.worth for cell in course.graded()}
    for row in rows:
        if row.cell not in worth:
            remedy = suggestion(row.cell, worth, "give its id, or remove the row")
            raise BuildError(f"{row.place}: no cell `{row.cell}` earns marks; {remedy}")
        is_bounded = row.cell in graded and row.is_out_of(worth[row.cell])
        if is_bounded and not 0 <= (row.points or 0) <= worth[row.cell] + 1e-4:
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


def _records_beside(out: Path) -> tuple[Path, Path]:
    """Of the marks that earlier runs have left, and of all the rows that they had."""
    return out.with_name(f".{out.stem}-by-hand.csv"), out.with_name(f".{out.stem}-history.csv")


def _recall(out: Path) -> tuple[list[Given], list[Given]]:
    marks, history = _records_beside(out)
    if not marks.exists():
        return [], []  # with the marks removed, every row is new
    return marks_file.read(marks), marks_file.read(history) if history.exists() else []


def keep(out: Path, given: ByHand) -> None:
    marks, history = _records_beside(out)
    if given.history:
        # In this order, a run that is cut short leaves no row known but unused.
        marks_file.write(
            marks, [*given.kept, *given.spare, *given.unmatched, *given.marks.values()]
        )
        marks_file.write(history, given.history)

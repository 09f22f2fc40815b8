"""What each student earns: the regrader's marks, and over them the instructor's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lab_build.course.cells import Graded
from lab_build.grading.by_hand.gathering import ByHand, as_seen
from lab_build.grading.by_hand.marks_file import Given
from lab_build.grading.marks import Mark, Marked
from lab_build.grading.students import Student


class Score(NamedTuple):
    mark: Mark | None  # absent if the cell was not tried
    given: Given | None
    seen: str  # what a marker has before them today

    @property
    def is_outdated(self) -> bool:
        """`given` was for an answer, or for points, that have since changed."""
        return self.given is not None and self.given.answer not in ("", self.seen)

    @property
    def is_by_hand(self) -> bool:
        return self.given is not None and self.given.points is not None and not self.is_outdated

    @property
    def points(self) -> float | None:
        if self.given and self.given.points is not None:
            return None if self.is_outdated else self.given.points
        return self.mark.points if self.mark else None

    @property
    def is_waiting(self) -> bool:
        """For the instructor's mark."""
        has_points = self.given is not None and self.given.points is not None
        return self.points is None and (has_points or self.mark is not None)

    @property
    def comment(self) -> str:
        return self.given.comment if self.given and not self.is_outdated else ""


@dataclass
class Result:
    student: Student
    scores: dict[str, Score]  # by cell, for all that are being graded
    notes: list[str]

    @property
    def has_marks(self) -> bool:
        return self.student.hand_in.usable or any(x.is_by_hand for x in self.scores.values())

    def total(self, cells: Iterable[Graded]) -> float | None:
        """So far."""
        return sum(self.scores[x.id].points or 0 for x in cells) if self.has_marks else None

    def is_finished(self, cells: Iterable[Graded]) -> bool:
        return self.has_marks and not any(self.scores[x.id].is_waiting for x in cells)


def result(student: Student, marked: Marked, by_hand: ByHand, cells: Sequence[Graded]) -> Result:
    scores, notes = {}, list(student.hand_in.notes)
    for cell in cells:
        mark, given = marked.marks.get(cell.id), by_hand.marks.get((student, cell.id))
        score = scores[cell.id] = Score(mark, given, as_seen(student.hand_in, cell, mark))
        if mark and score.is_by_hand:  # it has been seen to
            notes = [each for each in notes if each != f"{cell.id}: {mark.note}"]
        if given and score.is_outdated:
            what = "a comment" if given.points is None else f"{given.points:g}"
            changed = "automatic mark" if given.is_out_of(cell.worth) else "maximum"
            changed = changed if score.seen.startswith(given.fingerprint) else "answer"
            notes.append(f"{cell.id}: the {changed} has changed since you gave it {what}")
        elif given and not given.answer:
            notes.append(f"{cell.id}: your mark was given to an earlier file, {given.file}")
    lists = {
        "saw the solution before passing": [
            name for name, x in scores.items() if x.mark and x.mark.saw_solution
        ],
        "still to mark": [name for name, x in scores.items() if x.is_waiting],
    }
    notes += [f"{what}: {', '.join(names)}" for what, names in lists.items() if names]
    return Result(student, scores, notes)

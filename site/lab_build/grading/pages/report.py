"""One page on which exercises and which mistakes tripped the class."""

from collections import Counter
from typing import Any

from lab_build.course.cells import Graded
from lab_build.course.loading import Course
from lab_build.grading.pages.parts import Render
from lab_build.grading.scores import Result, Score


def as_html(course: Course, results: list[Result], render: Render) -> bytes:
    graded = [each for each in results if each.student.hand_in.usable and each.student.is_newest]
    rows = [
        _row(cell, graded) | {"lesson": lesson, "caption": lesson.captions()[cell.id]}
        for lesson in course.lessons.values()
        for cell in lesson.graded()
    ]
    return render(
        "report.html",
        count=len(graded),
        rows=sorted(rows, key=lambda row: (-row["stuck"], -len(row["mistakes"]), row["passed"])),
        noted=[each for each in results if each.student.hand_in.notes],
    )


def _row(cell: Graded, graded: list[Result]) -> dict[str, Any]:
    final: Counter[str] = Counter()
    ever: Counter[str] = Counter()
    for each in graded:
        mark = each.scores[cell.id].mark
        handed_in = mark.mistakes if mark else frozenset()
        final.update(handed_in)
        ever.update(handed_in | each.student.hand_in.met.get(cell.id, set()))
    listed = cell.listed()
    mistakes = [(listed[key], count, final[key]) for key, count in ever.items() if key in listed]
    columns = Counter(_column(each.scores[cell.id], cell.worth) for each in graded)
    return {
        "cell": cell,
        **{name: columns[name] for name in ("passed", "in_part", "stuck", "by_hand", "untried")},
        "mistakes": sorted(mistakes, key=lambda each: (-each[1], each[0].path)),
    }


def _column(score: Score, worth: float) -> str:
    if score.is_waiting:
        return "by_hand"
    if score.is_by_hand:
        has_passed = (score.points or 0) >= worth
    elif score.mark:
        has_passed = score.mark.standing == "passed"
    else:
        return "untried"
    return "passed" if has_passed else "in_part" if score.points else "stuck"

"""What a site may hold of a lesson that hides its key."""

import ast
from collections.abc import Collection, Iterator

from lab_build.course import cells, schema
from lab_build.problems import Problem
from lab_build.verify.proved import Verified
from lab_runtime.protocol import Open, Step
from lab_runtime.source import blanks, parsed


def for_the_page(lesson: schema.Lesson, verified: Verified) -> Open:
    opening = verified.opening()
    for cell in lesson.graded():
        if not lesson.is_judged_in_page(cell):
            opening["cells"].pop(cell.id, None)
        elif lesson.hides_key:
            opening["steps"] = without_code(opening["steps"], [cell.id])
    return opening


def without_code(steps: list[Step], exercises: Collection[str]) -> list[Step]:
    return [{**x, "code": "", "late": []} if x["cell"] in exercises else x for x in steps]


def advice(lesson: schema.Lesson, verified: Verified) -> Iterator[Problem]:
    """On the cells that would show a solution, or a value that comes from one."""
    answers: dict[str, str] = {}
    for cell in lesson.cells if lesson.hides_key else ():
        if isinstance(cell, cells.Exercise):
            unfilled = cell.filled([blanks.BLANK] * len(cell.solution))
            starter = _computed(unfilled if blanks.find(cell.code) else cell.code)
            answers |= dict.fromkeys(_computed(cell.filled(cell.solution)) - starter, cell.id)
    for cell in lesson.cells if lesson.hides_key else ():
        proved, label = verified.cells.get(cell.id), cell.label(cell.id)
        if proved and proved.is_withheld and not isinstance(cell, cells.Scratch):
            what = "its output would show a value that comes from a solution, so it is left out"
            remedy = "students get it by running the cell on their own answers"
            yield Problem(cell.place("code"), label + what, remedy, is_advice=True)
        if isinstance(cell, cells.Demo | cells.Scratch | cells.Explore):
            for part in sorted({answers[x] for x in _computed(cell.code) & answers.keys()}):
                what = f"its code shows a line of the solution of `{part}`"
                yield Problem(cell.place("code"), label + what, "change one of them", True)


def _computed(code: str) -> set[str]:
    """What each statement works out, but for bare names and numbers."""
    values = (getattr(each, "value", None) for each in parsed(code).body)
    return {ast.dump(x) for x in values if isinstance(x, ast.Call | ast.BinOp)}

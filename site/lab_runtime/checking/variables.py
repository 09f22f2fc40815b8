"""What to tell a student about the lesson's variables that their answer uses."""

from __future__ import annotations

import ast
import math
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from lab_runtime.checking.values import PLOTS, grids, numbers_in
from lab_runtime.output.markup import listing
from lab_runtime.running.lesson import Lesson, reached
from lab_runtime.source import names, parsed

if TYPE_CHECKING:
    from lab_runtime.protocol import ExercisePlan, Variable

MOST_STRAYS = 2


def reaches_first_data(
    lesson: Lesson, cell: ExercisePlan, code: str, earlier: Iterable[str]
) -> bool:
    """Whether the answer, or an `earlier` one that it builds on, comes from a copy or source of the
    first data, which a retest leaves."""
    trees = [*map(parsed, earlier), _answer_in(cell, code)]
    tree = ast.Module([statement for each in trees for statement in each.body], [])
    texts = [
        x.value for x in ast.walk(tree) if isinstance(x, ast.Constant) and type(x.value) is str
    ]
    stems = [PurePosixPath(file).stem for file in cell["sources"]["files"]]
    read = reached(lesson.writers(cell["id"]), names.reads(tree))
    return not read.isdisjoint(cell["sources"]["names"]) or any(
        x in y for x in stems for y in texts
    )


def other_inputs(
    lesson: Lesson, cell: ExercisePlan, code: str, trial: int, unexplained: bool
) -> str:
    """For an answer that holds on the first data alone."""
    first, changed = cell["trials"][0]["variables"], cell["trials"][trial]["variables"]
    tree = _answer_in(cell, code)
    used = reached(lesson.writers(cell["id"]), names.reads(tree))
    named = [x for x in changed if x in used] or [x for x in changed if x in cell["given"]]
    groups: dict[tuple[str, str], list[str]] = {}
    for name in named:
        groups.setdefault(_how_changed(first[name], changed[name]), []).append(name)
    changes = [f"{listing(each)} {how[bool(each[1:])]}" for how, each in groups.items()]
    there = f": there {'; '.join(changes[:3])}" if changes else ""
    opening = f"That passes on these data, but not on others that the check tries{there}."
    return f"{opening} {_typed_number(cell, tree, changed, unexplained)}".strip()


def strays(lesson: Lesson, cell: ExercisePlan, code: str) -> list[str]:
    """Where the variables that a wrong answer reads, and the exercise does not, are from."""
    variables, writers = cell["trials"][0]["variables"], lesson.writers(cell["id"])
    found = []
    for name in sorted(
        (names.reads(_answer_in(cell, code)) & variables.keys()) - set(cell["fair"])
    ):
        start, variable = lesson.starts[writers[name]["cell"]], variables[name]
        if start["is_demo"] or variable["number"] is not None:
            how = "is left over from" if start["is_demo"] else "comes from"
            found.append(
                f"Your code uses `{name}`, which is not among this exercise's variables. "
                f"It {how} {start['caption']}, and is {variable['what']}."
            )
    return found[:MOST_STRAYS]


def _answer_in(cell: ExercisePlan, code: str) -> ast.Module:
    """The statements that the checked values come from."""
    checked = {name for each in cell["check"] for name in names.reads(ast.parse(each.strip()))}
    if not checked.isdisjoint(PLOTS):  # any statement may draw
        return parsed(code)
    return names.feeding(
        parsed(code), checked | set(cell["checker"]["reads"] if cell["checker"] else ())
    )


def _how_changed(before: Variable, after: Variable) -> tuple[str, str]:
    """For one variable, and for several."""
    if None not in (before["rows"], after["rows"]) and before["rows"] != after["rows"]:
        counts = f"other data ({after['rows']:,} rows, not {before['rows']:,})"
        return f"holds {counts}", f"hold {counts}"
    if before["number"] is not None:
        return "has another value", "have other values"
    return "holds other values", "hold other values"


def _typed_number(
    cell: ExercisePlan, tree: ast.Module, changed: dict[str, Variable], unexplained: bool
) -> str:
    """Points to a number in the code that is a length, a value or the answer on the first data."""
    first = cell["trials"][0]
    given = Counter(names.numbers_in(cell["starter"]))
    typed: list[tuple[float, int]] = []
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=int(number) | float(number)) if number < 1e300:
                given[number] -= 1
                typed += [(number, node.lineno)] * (given[number] < 0 and number not in (0, 1, 2))
    candidates = sorted(changed, key=lambda name: (name not in cell["given"], name))
    answers = [numbers_in(x) for value in first["values"].values() for x in grids(value)]
    for value, line in typed:
        opening = f"Line {line} has the number {value!r}"
        for name in candidates:
            before, after = first["variables"][name], changed[name]
            if before["number"] is not None and math.isclose(value, before["number"], rel_tol=1e-6):
                return f"{opening}, which is the value of `{name}` only for these data."
            if before["has_len"] and before["rows"] == value != after["rows"]:
                return f"{opening}, where `len({name})` would follow the data."
        if any((abs(abs(each) - value) <= 1e-4 * value).any() for each in answers):
            return f"{opening}. Compute the answer from the variables instead of typing it in."
    if typed and unexplained:
        return "If you typed in a number that comes from the data, compute it from the variables."
    return ""

"""Check: blanks, then syntax and the run, then values, on each of the exercise's sets of inputs."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from lab_runtime.attempts import Attempt, attempt
from lab_runtime.checker import run_checker
from lab_runtime.compare import Tolerance, difference
from lab_runtime.inputs import LessonError
from lab_runtime.lesson import Cell, Lesson
from lab_runtime.running import blanks_reminder
from lab_runtime.values import Value
from lab_runtime.verdicts import Verdict, broken, verdict

Runner = Callable[[Lesson, Cell, str, bool], AbstractContextManager[Attempt]]


def check(lesson: Lesson, cell: Cell, code: str, runner: Runner = attempt) -> Verdict:
    """Judge the code. Regrading passes a `runner` that runs it in another process."""
    if reminder := blanks_reminder(cell, code):
        return verdict("blank", reminder) | {"output": []}
    shown: dict[str, Any] = {"output": []}
    try:
        for number, trial in enumerate(cell["trials"]):
            retest = number > 0
            with runner(lesson, cell, code, retest) as made:
                if not retest:
                    shown = made.reply
                found = _judge(lesson, cell, code, trial, made, retest)
            if found["verdict"] != "correct":
                break
    except LessonError as error:
        found = broken(str(error))
    return shown | found


def _judge(
    lesson: Lesson, cell: Cell, code: str, trial: dict[str, Any], made: Attempt, retest: bool
) -> Verdict:
    tolerance = Tolerance(*cell["tolerance"])
    if error := made.reply.get("error"):
        listed = [each.get("error") for each in trial["mistakes"]]
        if error["text"] in listed:
            return verdict("error", mistake=listed.index(error["text"]))
        if retest:
            return verdict("wrong", f"{_other_inputs(cell)} It raised {error['text']}")
        return verdict("error", "Your code raised an error, so it could not be checked.")

    wrong = _differences(cell["check"], made.values, trial["values"], tolerance)
    if wrong:
        found = verdict("wrong", _other_inputs(cell) if retest else next(iter(wrong.values())))
    elif cell["checker"]:
        found = run_checker(lesson, cell, code, made, retest)
    else:
        found = verdict("correct")
    if found["verdict"] == "wrong":
        mistake = _recognise(cell["watch"], made.values, trial, tolerance)
        if mistake is not None:
            return verdict("wrong", mistake=mistake)
    return found


def _differences(
    watched: list[str], got: dict[str, Value], expected: dict[str, Value], tolerance: Tolerance
) -> dict[str, str]:
    found = {
        each: difference(got[each].get("name", each), got[each], expected[each], tolerance)
        for each in watched
    }
    return {each: text for each, text in found.items() if text}


def _recognise(
    watched: list[str], got: dict[str, Value], trial: dict[str, Any], tolerance: Tolerance
) -> int | None:
    """The listed mistake that gives all these values or, failing that, the first wrong one."""
    first_wrong = list(_differences(watched, got, trial["values"], tolerance))[:1]
    for compared in filter(None, (watched, first_wrong)):
        for number, mistake in enumerate(trial["mistakes"]):
            values = mistake.get("values")
            if values and not _differences(compared, got, values, tolerance):
                return number
    return None


def _other_inputs(cell: Cell) -> str:
    changed = ", ".join(f"`{name}`" for name in cell["retest"]["writes"])
    return (
        f"That is right for these data, but not when the check changes {changed}. "
        "Compute the answer from the variables instead of typing in a number."
    )

"""Proves one cell in the sandbox: that it runs and, for an exercise, that its answer key holds."""

from dataclasses import dataclass, field
from typing import Any

from lab_build import schema
from lab_build.locations import digest
from lab_build.problems import Place, Problem
from lab_build.process import DiedError, TooSlowError
from lab_build.sandbox import Sandbox, Trace
from lab_runtime import blanks, questions
from lab_runtime.lesson import Step
from lab_runtime.markup import Node, text_of

FIRST_FRAME_WIDTH = 1232
CHECK_RUNS = 2
"""A check may run the code twice, and so has twice a run's time."""


@dataclass
class Proved:
    """A cell, ready for the page and for regrading."""

    plan: dict[str, Any] = field(default_factory=dict)  # what `lab_runtime` needs, less `after`
    steps: list[Step] = field(default_factory=list)
    output: list[Node] = field(default_factory=list)
    frame: dict[str, Any] | None = None  # an explorable's first
    traces: list[Trace] = field(default_factory=list)


class FailedError(Exception):
    """The cell cannot be used. Its argument is the Problem."""


def choice_key(choice: schema.Choice) -> str:
    return digest([choice.text])[:8]


def mistake_key(mistake: schema.Mistake | schema.NumberMistake) -> str:
    """Names a mistake in saved work, whatever its position or feedback."""
    return digest([repr(mistake.answer)])[:8]


def starting_values(cell: schema.Explore) -> dict[str, Any]:
    def value(control: schema.Control) -> Any:
        match control:
            case schema.Slider():
                return slider_value(control, control.value)
            case schema.Options():
                return control.options[0]
            case schema.Switch():
                return control.value
        return 0

    return {name: value(control) for name, control in cell.controls.items()}


def slider_value(slider: schema.Slider, value: float) -> float:
    return round(value) if slider.min.is_integer() and slider.step.is_integer() else value


def call(sandbox: Sandbox, request: dict[str, Any], seconds: float, place: Place) -> dict[str, Any]:
    try:
        return sandbox.call(request, seconds)
    except TooSlowError as error:
        problem = Problem(place, str(error), "end the loop, or raise `time_limit`")
    except DiedError:
        problem = Problem(place, "it brought Python down", "look for an exit or endless recursion")
    raise FailedError(problem)


def source_of(cell: schema.Demo | schema.Scratch | schema.Exercise) -> dict[str, Any]:
    """A cell as `lab_runtime` prepares it."""
    source = {"id": cell.id, "kind": cell.kind, "code": cell.code}
    if not isinstance(cell, schema.Exercise):
        return source
    return source | {
        "code": blanks.fill(cell.code, cell.solution),
        "starter": cell.code,
        "check": cell.check,
        "checker": cell.checker,
        "retest": cell.retest,
        "tolerance": [cell.tolerance, cell.relative_tolerance],
        "mistakes": [blanks.fill(cell.code, each.answer) for each in cell.mistakes],
    }


def prepare(
    sandbox: Sandbox, owner: schema.Located, source: dict[str, Any], seconds: float
) -> Proved:
    """The lesson so far must be open in the sandbox."""
    code_key = "setup" if source["kind"] == "setup" else "code"
    first = owner.place("solution" if source["kind"] == "exercise" else code_key)
    reply = call(sandbox, {"op": "try", "source": source}, seconds, first)
    output = reply.get("output", [])
    if "problem" not in reply:  # this runs it again, and each mistake, on each set of inputs
        runs = CHECK_RUNS * (2 + len(source.get("mistakes", [])))
        reply = call(sandbox, {"op": "prepare", "source": source}, seconds * runs, owner.place())
    if problem := reply.get("problem"):
        key = code_key if problem["key"] == "code" else problem["key"]
        place = owner.place(key, line=None if key == "solution" else problem.get("line"))
        for answer in owner.solution if isinstance(owner, schema.Exercise) else ():
            if f"NameError: name '{answer}' " in problem["what"]:
                quoted = f"'\"{answer}\"'"
                problem["remedy"] = f"define it or, for text, write {quoted}: YAML drops one pair"
        raise FailedError(Problem(place, problem["what"], problem["remedy"]))
    del reply["cell"]["after"]
    return Proved(reply["cell"], reply["steps"], output)


def prove_key(sandbox: Sandbox, cell: schema.Exercise, seconds: float) -> list[Problem]:
    """The whole lesson must be open. Every answer goes through the student's own Check."""

    def check(code: str, place: Place) -> dict[str, Any]:
        request = {"op": "check", "cell": cell.id, "code": code}
        reply = call(sandbox, request, seconds * CHECK_RUNS, place)
        if reply["verdict"] == "broken":
            remedy = "have it end in correct() or wrong(message), whatever the answer"
            raise FailedError(Problem(cell.place("checker"), reply["cause"], remedy))
        return reply

    def said(reply: dict[str, Any]) -> str:
        if reply["mistake"] is not None:
            return f"it gives the same as mistake {reply['mistake'] + 1}"
        return str(
            reply.get("error", {}).get("text") or "".join(map(text_of, reply["feedback"]))
        ).strip()

    problems = []
    right = [(cell.place("solution"), "the solution", cell.solution)]
    right += [
        (cell.place("alternatives", i), "this alternative", x)
        for i, x in enumerate(cell.alternatives)
    ]
    for place, what, answer in right:
        reply = check(blanks.fill(cell.code, answer), place)
        if reply["verdict"] != "correct":
            problems.append(
                Problem(place, f"{what} fails ({said(reply)})", "mend it, or the check")
            )
    if check(cell.code, cell.place("code"))["verdict"] == "correct":
        remedy = "put ______ where the student's work goes"
        problems.append(Problem(cell.place("code"), "the starter passes as it stands", remedy))
    for number, mistake in enumerate(cell.mistakes):
        place = cell.place("mistakes", number)
        reply = check(blanks.fill(cell.code, mistake.answer), place)
        error = reply.get("error", {}).get("text", "")
        if reply["verdict"] == "correct":
            remedy = "check a value that it changes, tighten the tolerance, or remove it"
            problems.append(Problem(place, "this mistake passes", remedy))
        elif error.startswith(("SyntaxError", "IndentationError", "NameError")):
            # Most likely the author's own slip, and too common to tell one mistake by.
            problems.append(Problem(place, f"this mistake raises {error}", "mend or remove it"))
        elif reply["mistake"] is None:
            what = f"this mistake cannot be recognised ({said(reply)})"
            problems.append(Problem(place, what, "list under `check` a value that it changes"))
        elif reply["mistake"] != number:
            what = f"two mistakes give one value: {said(reply)}"
            problems.append(Problem(place, what, "merge them, or check a value that parts them"))
    return problems


def prove_question(cell: schema.Question) -> tuple[Proved, list[Problem]]:
    plan: dict[str, Any] = {"id": cell.id, "kind": cell.kind}
    if cell.choices:
        plan["choices"] = {choice_key(each): each.correct for each in cell.choices}
        return Proved(plan), []
    plan |= {"answer": cell.answer, "tolerance": cell.tolerance, "unit": cell.unit}
    plan["mistakes"] = [
        {"answer": x.answer, "tolerance": cell.tolerance if x.tolerance is None else x.tolerance}
        for x in cell.mistakes
    ]
    problems = []
    for number, mistake in enumerate(cell.mistakes):
        reply = questions.mark(plan, repr(mistake.answer))
        if reply["mistake"] != number:
            what = (
                "this mistake passes" if reply["mistake"] is None else "two mistakes give one value"
            )
            problems.append(Problem(cell.place("mistakes", number), what, "tighten the tolerance"))
    return Proved(plan), problems


def explore_plan(cell: schema.Explore) -> dict[str, Any]:
    whole = [
        name
        for name, value in starting_values(cell).items()
        if isinstance(value, int) and not isinstance(value, bool)
    ]
    return {"id": cell.id, "kind": cell.kind, "code": cell.code, "whole": whole}


def prove_explorable(sandbox: Sandbox, cell: schema.Explore, seconds: float) -> dict[str, Any]:
    """Draw the first frame, and try each control at its extremes. The cell must be open."""
    start = starting_values(cell)

    def draw(changed: dict[str, Any], width: int) -> dict[str, Any]:
        request = {"op": "draw", "cell": cell.id, "values": start | changed, "width": width}
        reply = call(sandbox, request, seconds, cell.place("code"))
        if error := reply.get("error"):
            when = "".join(f"with {name} = {value}, " for name, value in changed.items())
            place = cell.place("code", line=error["line"])
            raise FailedError(Problem(place, f"{when}it raises {error['text']}", "mend the code"))
        return reply

    frame = draw({}, FIRST_FRAME_WIDTH)
    for number, handle in enumerate(cell.handles):
        if not any(axes["linear"] for axes in frame["axes"][handle.axes : handle.axes + 1]):
            what = f"the figure has no linear axes number {handle.axes}"
            raise FailedError(Problem(cell.place("handles", number), what, "count axes from 0"))
    for name, control in cell.controls.items():
        for value in _extremes(control):
            draw({name: value}, 200)
    return frame


def _extremes(control: schema.Control) -> list[Any]:
    match control:
        case schema.Slider():
            return [slider_value(control, end) for end in (control.min, control.max)]
        case schema.Options():
            return control.options[1:]
        case schema.Switch():
            return [not control.value]
    return [1]

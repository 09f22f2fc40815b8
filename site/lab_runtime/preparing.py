"""Turns a cell as written into a cell that can be run and judged: its steps, and its answer key."""

import ast
from typing import Any

from lab_runtime import inputs, names
from lab_runtime.analysis import analyse, digest
from lab_runtime.errors import headline
from lab_runtime.lesson import Cell, Lesson
from lab_runtime.markup import text_of
from lab_runtime.running import run


class _ProblemError(Exception):
    """Its arguments are those of `_problem`."""


def try_out(lesson: Lesson, source: dict[str, Any]) -> dict[str, Any]:
    """Run a cell's `code` (for an exercise, its solution) after the steps so far."""
    inputs.kept.clear()  # a kept result would hide from the build what its step imports
    cell = {"id": source["id"], "kind": "demo", "after": len(lesson.steps)}
    reply = run(lesson, cell, source["code"])
    if error := reply.get("error"):
        key, who = ("solution", "the solution") if "starter" in source else ("code", "this code")
        return _problem(key, f"{who} raises {error['text']}", _remedy(reply), error["line"])
    return reply


def prepare(lesson: Lesson, source: dict[str, Any]) -> dict[str, Any]:
    """The `cell` and its `steps`, for a source that `try_out` has passed; or a `problem`."""
    cell: Cell = {"id": source["id"], "kind": source["kind"], "after": len(lesson.steps)}
    try:
        if cell["kind"] == "exercise":
            cell = _key(lesson, cell, source)
    except _ProblemError as problem:
        return _problem(*problem.args)
    steps = [] if cell["kind"] == "scratch" else analyse(lesson, cell, source["code"])
    return {"cell": cell, "steps": steps}


def _problem(key: str, what: str, remedy: str, line: int | None = None) -> dict[str, Any]:
    return {"problem": {"key": key, "what": what, "remedy": remedy, "line": line}}


def _remedy(reply: dict[str, Any]) -> str:
    text = reply["error"]["text"]
    if text.startswith("ModuleNotFoundError"):
        return "the site does not ship that module: add its package to `packages` in course.yaml"
    if text.startswith("FileNotFoundError"):
        return "put the file in the course's data/ folder, and read it as data/NAME"
    last = reply["output"][-1][-1]
    return text_of(last).strip() if last[1] == {"class": "advice"} else "mend the code"


def _key(lesson: Lesson, cell: Cell, source: dict[str, Any]) -> Cell:
    # Imported here, since they bring numpy, which a lesson of demos may never need.
    from lab_runtime.attempts import attempt
    from lab_runtime.checker import compile_checker
    from lab_runtime.smallness import mark_truly_small
    from lab_runtime.values import parts

    solution = source["code"]
    # An imported name is no answer: a checker's `np` must stay the real one.
    statements = [
        x for x in ast.parse(solution).body if not isinstance(x, ast.Import | ast.ImportFrom)
    ]
    assigns = sorted(names.binds(ast.Module(statements, [])))
    cell = cell | {
        "starter": source["starter"],
        "assigns": assigns,
        "check": source["check"],
        "watch": source["check"] or assigns,
        "tolerance": source["tolerance"],
        "retest": source["retest"] and _retest(lesson, cell, source["retest"]),
        "checker": None,
    }
    for expression in source["check"]:
        _parsed("check", expression, "eval")
    if source["checker"]:
        reads = sorted(names.reads(_parsed("checker", source["checker"])))
        cell["checker"] = {"code": inputs.pack(compile_checker(source["checker"])), "reads": reads}

    def outcome(code: str, retest: bool) -> dict[str, Any]:
        with attempt(lesson, cell, code, retest, draws=False) as made:
            error = made.reply.get("error")
            return {"error": error["text"]} if error else {"values": made.values}

    def comparable(value: dict[str, Any]) -> bool:
        return all(
            part["kind"] not in ("other", "missing") and part.get("data", "") is not None
            for part in parts(value)
        )

    trials = []
    for retest in [False, True] if cell["retest"] else [False]:
        right = outcome(solution, retest)
        if "error" in right and retest:
            what = f"on these inputs the solution raises {right['error']}"
            raise _ProblemError("retest", what, "change all the inputs that must agree in shape")
        if "error" in right:
            raise _ProblemError("check", f"this raises {right['error']}", "mend the expression")
        for expression, value in right["values"].items():
            if expression in source["check"] and not comparable(value):
                raise _ProblemError("check", *_not_comparable(expression, value))
        cell["watch"] = [each for each in cell["watch"] if comparable(right["values"][each])]
        mark_truly_small(lesson, cell, solution, retest, right["values"])
        trials.append(right | {"mistakes": [outcome(each, retest) for each in source["mistakes"]]})
    if source["check"] and len(trials) > 1 and trials[0]["values"] == trials[1]["values"]:
        remedy = "change an input that the solution uses and does not itself assign"
        raise _ProblemError("retest", "the retest leaves the answer as it was", remedy)
    return cell | {"trials": trials}


def _parsed(key: str, code: str, mode: str = "exec") -> ast.AST:
    try:
        return ast.parse(code, mode=mode)
    except SyntaxError as error:
        raise _ProblemError(key, headline(error), "mend the code", error.lineno) from None


def _not_comparable(expression: str, value: dict[str, Any]) -> tuple[str, str]:
    if value["kind"] == "missing":
        return f"the solution does not define `{value['name']}`", "check a name that it assigns"
    if value["kind"] == "other":
        remedy = "check an expression that gives numbers, such as `fit.coef` or `f(2.0)`"
        return f"`{expression}` is a {value['type']}, which cannot be compared", remedy
    return f"`{expression}` is too large to compare", "check a part or a summary of it"


def _retest(lesson: Lesson, cell: Cell, code: str) -> dict[str, Any]:
    tree = _parsed("retest", code)
    if error := run(lesson, cell | {"kind": "demo"}, code).get("error"):
        raise _ProblemError(
            "retest", f"this raises {error['text']}", "mend the code", error["line"]
        )
    return {
        "id": digest(cell["id"], code),
        "code": inputs.pack(compile(code, "<retest>", "exec")),
        "reads": sorted(names.reads(tree)),
        "writes": sorted({name for step in analyse(lesson, cell, code) for name in step["writes"]}),
    }

"""Makes an exercise's answer key: what the solution and each mistake give on each set of inputs."""

import ast
import contextlib
import math
import re
from collections.abc import Callable

from lab_runtime.authoring import retests, shortcuts
from lab_runtime.authoring.flaws import FlawError, flaw, of_error, parsed, refuse_plot
from lab_runtime.authoring.rounding import Rounding
from lab_runtime.checking import mistakes
from lab_runtime.checking.attempts import attempt
from lab_runtime.checking.authors_checker import checksum, compile_checker, run_checker
from lab_runtime.checking.comparison import agrees
from lab_runtime.checking.values import PLOTS, grids, is_comparable, numbers_in, parts
from lab_runtime.output.origins import LessonError
from lab_runtime.protocol import (
    Change,
    ExercisePlan,
    Flaw,
    MadeKey,
    MakeKey,
    Observed,
    Outcome,
    Standard,
    Value,
    Variable,
)
from lab_runtime.running.lesson import Lesson, pack
from lab_runtime.source import names, parse

_SORTING = {"sort_values", "sort_index", "nlargest", "nsmallest", "argsort", "lexsort", "sample"}
"""A solution that calls one of these where the starter does not is about the order of rows."""
_MAX_UNCHECKED = 10_000
"""Characters of a value that is not checked, beyond which the plan holds it for one trial only."""


def make_key(lesson: Lesson, request: MakeKey) -> MadeKey:
    try:
        maker = _Maker(lesson, request)
        maker.make()
    except FlawError as error:
        return {
            "plan": None,
            "flaw": error.flaw,
            "in_full": [],
            "advice": [],
            "untold": [],
            "twins": [],
        }
    cell = maker.cell
    numbers = range(len(request["mistakes"]))
    return {
        "plan": cell,
        "flaw": None,
        "in_full": lesson.starts[cell["id"]]["in_full"],
        "advice": maker.advice,
        "untold": [x for x in numbers if not mistakes.tells_apart(cell, x, cell["watch"])],
        "twins": [mistakes.twin_of(cell, x) for x in numbers],
    }


class _Maker:
    def __init__(self, lesson: Lesson, request: MakeKey) -> None:
        self.lesson, self.request, self.id = lesson, request, request["cell"]
        self.rounding = Rounding(lesson, self.id, request["statements"])
        self.advice: list[Flaw] = []
        start = lesson.starts[self.id]
        assigns = start["solution"]["assigns"]
        self.students = lesson.derived_from(self.id, start["own"])
        written = names.words(request["solution"]) - names.words(request["starter"])
        self.cell: ExercisePlan = {
            "kind": "exercise",
            "id": self.id,
            "starter": request["starter"],
            "watch": request["check"] or assigns,
            "assigns": assigns,
            "changes": [],
            "borrows": [],
            "shares": request["shares"],
            "check": request["check"],
            "checker": None,
            "standard": {
                "absolute": request["absolute"],
                "relative": request["relative"],
                "ordered": not _SORTING.isdisjoint(written) or {"sorted", "key"} <= written,
                "sorted_by": _sorted_by(parse(request["solution"])),
                "strict": False,
            },
            "trials": [],
            "sources": {"names": [], "files": []},
            "wordings": list(map(mistakes.wording, request["mistakes"])),
            "given": [],
            "fair": [],
        }
        for expression in request["check"]:
            parsed("check", expression.strip(), "eval")
        if request["checker"]:
            reads = sorted(names.reads(parsed("checker", request["checker"])))
            try:
                code = pack(compile_checker(request["checker"]))
            except SyntaxError as error:
                raise FlawError(
                    flaw("checker", f"SyntaxError: {error.msg}", "mend the code", error.lineno)
                ) from None
            self.cell["checker"] = {"code": code, "reads": reads, "slack": {}}
            self.cell["borrows"] = sorted(self.students.keys() & (set(reads) - set(assigns)))

    def make(self) -> None:
        cell, request = self.cell, self.request
        first = retests.world(self.lesson, self.id, None)
        self._add_trial(None, first, first)
        self._list_variables()
        if not request["retest"]:
            return
        retest = retests.retest(self.lesson, self.id, request["retest"])
        try:
            second = retests.world(self.lesson, self.id, retest)
        except LessonError as error:
            raise FlawError(flaw("retest", f"this raises {error}", "mend the code")) from None
        self._add_trial(retest, first, second)
        if self._is_as_at_first():
            remedy = "change an input that the solution uses and does not itself assign"
            raise FlawError(flaw("retest", "the retest leaves the answer as it was", remedy))

        cell["sources"], resampling = retests.sources(self.lesson, self.id, retest, first, second)
        resampling["shift"] += request["is_secret"]  # so that no site holds these values either
        resampling["id"] += str(resampling["shift"])
        if cell["sources"]["names"] or cell["sources"]["files"]:
            with contextlib.suppress(LessonError, FlawError):
                self._add_trial(resampling, first, retests.world(self.lesson, self.id, resampling))
                if not self._is_as_at_first() and self._solution_passes_checker():
                    return
            del cell["changes"][mistakes.LISTED_TRIALS :], cell["trials"][mistakes.LISTED_TRIALS :]

    def _add_trial(self, change: Change | None, first: retests.World, world: retests.World) -> None:
        cell, trial = self.cell, len(self.cell["trials"])
        changed = world.unlike(first)
        start = self.lesson.starts[self.id]
        found = shortcuts.differing(self.lesson, self.id, world.digests, changed, change, {})
        start["in_full"] = sorted({*start["in_full"], *found})
        cell["changes"].append(change)

        observed = self._observe(self.lesson, self.request["solution"], trial)
        if error := observed["ran"].get("error"):
            if change:
                remedy = "change all the inputs that must agree in shape"
                raise FlawError(
                    of_error(
                        "retest", "on these inputs the solution", error | {"line": None}, remedy
                    )
                )
            raise FlawError(
                of_error("check", "this", error | {"line": None}, "mend the expression")
            )
        for expression, value in observed["values"].items():
            if value["kind"] == "drawing":
                refuse_plot(value, "retest" if change else "plot")
            if expression in cell["check"] and not is_comparable(value):
                raise FlawError(flaw("check", *_not_comparable(expression, value)))
            if expression in cell["check"] and "(" not in expression and _is_all_nan(value):
                what = f"{'on these inputs ' * bool(change)}the solution makes `{expression}` NaN"
                remedy = "look for missing values in the data; to ask for NaN, use `np.isnan`"
                raise FlawError(flaw("retest" if change else "solution", what, remedy))
        if not change:
            cell["watch"] = [x for x in cell["watch"] if is_comparable(observed["values"][x])]
        values = {name: observed["values"][name] for name in cell["watch"]}
        if change and not cell["check"]:  # they serve only to recognise mistakes
            values = {name: x for name, x in values.items() if len(str(x)) < _MAX_UNCHECKED}
        if not self._settle(self.request["solution"], trial, values, is_solution=True):
            self._ask_for_tolerance()
        self._settle_checker(trial)

        listed = self.request["mistakes"] if trial < mistakes.LISTED_TRIALS else []
        outcomes = [self._outcome(code, trial, values) for code in listed]
        described = changed if change else list(world.variables)
        variables = {
            x: self._students_own(x) or world.variables[x]
            for x in described
            if x in world.variables and x in first.variables
        }
        cell["trials"].append({"values": values, "mistakes": outcomes, "variables": variables})

    def _students_own(self, name: str) -> Variable | None:
        """What rests on a student's answer has neither the solution's shape nor its value."""
        parts = [x for x in self.lesson.starts if x in self.students.get(name, ())]
        if not parts:
            return None
        what = f"from your answer to {self.lesson.starts[parts[-1]]['caption']}"
        return {"what": what, "rows": None, "has_len": False, "number": None}

    def _outcome(self, code: str, trial: int, key: dict[str, Value]) -> Outcome:
        outcome = mistakes.outcome_of(self._observe(self.lesson, code, trial))
        values = outcome["values"] = {x: y for x, y in outcome["values"].items() if x in key}
        standard = self.cell["standard"]
        strict: Standard = {**standard, "strict": True, "bare": True}
        right = {name for name in values if agrees(values[name], key[name], strict)}
        if values and all(agrees(values[name], key[name], standard) for name in values):
            # An author who lists another order, or an array of one, as a mistake cares about it.
            standard["strict"] |= bool(values.keys() - right - set(PLOTS))
            if (values.keys() - right) & set(PLOTS):  # and so with what a plot adds
                standard["bare"] = True
        self._settle(code, trial, {name: values[name] for name in values if name not in right})
        values |= {name: key[name] for name in right}
        return outcome

    def _observe(self, lesson: Lesson, code: str, trial: int) -> Observed:
        with attempt(lesson, self.cell, code, trial) as made:
            return made.observed

    def _settle(
        self, code: str, trial: int, values: dict[str, Value], is_solution: bool = False
    ) -> bool:
        def evaluate(lesson: Lesson, changed: Callable[[str], str]) -> list[Value] | None:
            task = self.cell.copy()
            task["watch"] = [changed(name.strip()) for name in values]
            with (
                contextlib.suppress(LessonError),
                attempt(lesson, task, changed(code), trial) as made,
            ):
                return list(made.observed["values"].values())
            return None

        return self.rounding.settle(list(values.values()), evaluate, is_solution)

    def _settle_checker(self, trial: int) -> None:
        checker, solution = self.cell["checker"], self.request["solution"]
        if not checker or "close" not in checker["reads"]:
            return

        def evaluate(lesson: Lesson, changed: Callable[[str], str]) -> list[Value] | None:
            found: list[Value] = []
            code = pack(compile_checker(changed(self.request["checker"])))
            with (
                contextlib.suppress(LessonError),
                attempt(lesson, self.cell, changed(solution), trial) as made,
            ):
                run_checker(
                    lesson, self.cell, {**checker, "code": code}, solution, made, trial, found
                )
            return found

        expected = evaluate(self.lesson, str) or []
        if not self.rounding.settle(expected, evaluate, True):
            self._ask_for_tolerance()
        for grid in (each for value in expected for each in grids(value) if "slack" in each):
            checker["slack"][checksum(grid)] = grid["slack"]

    def _ask_for_tolerance(self) -> None:
        if not self.request["absolute"] and not self.advice:
            what = "a tiny value of the key may be a zero with rounding in it, or truly small"
            remedy = "it is taken as truly small; if it is zero, give a `tolerance`"
            self.advice.append(flaw("check", what, remedy))

    def _list_variables(self) -> None:
        request, writers = self.request, self.lesson.writers(self.id)
        variables = self.cell["trials"][0]["variables"]

        def used_by(code: str) -> set[str]:
            try:
                return names.reads(parse(code)) & variables.keys()
            except SyntaxError:  # which the build reports in its turn
                return set()

        given = used_by(request["solution"])
        # In `t_quantile(area, df)`, `df` stands for an argument, and is not the lesson's variable.
        quoted = (re.sub(r"(?<=\w)\(.*\)", "", x) for x in request["prompt"].split("`")[1::2])
        named = names.words(" ".join(quoted)) & variables.keys()
        self.cell["given"] = sorted(given | named, key=list(writers).index)
        self.cell["fair"] = sorted(given.union(named, *map(used_by, request["alternatives"])))

    def _is_as_at_first(self) -> bool:
        first, *_, last = (each["values"] for each in self.cell["trials"])
        numbers = [
            [
                (x["numbers"], x["texts"]) if x["kind"] == "grid" else x
                for y in each.values()
                for x in parts(y)
            ]
            for each in (first, last)
        ]
        return bool(self.cell["check"]) and numbers[0] == numbers[1]

    def _solution_passes_checker(self) -> bool:
        checker, solution, trial = (
            self.cell["checker"],
            self.request["solution"],
            len(self.cell["trials"]) - 1,
        )
        with attempt(self.lesson, self.cell, solution, trial) as made:
            return (
                not checker
                or run_checker(self.lesson, self.cell, checker, solution, made, trial)["verdict"]
                == "correct"
            )


def _sorted_by(solution: ast.AST) -> list[str]:
    calls = (
        x
        for x in ast.walk(solution)
        if isinstance(x, ast.Call) and getattr(x.func, "attr", "") in _SORTING
    )
    inside = (x for call in calls for each in (*call.args, *call.keywords) for x in ast.walk(each))
    return [x.value for x in inside if isinstance(x, ast.Constant) and isinstance(x.value, str)]


def _is_all_nan(value: Value) -> bool:
    """A key that most slips would match, and no right answer."""
    if value["kind"] != "grid" or value["texts"] or not value["numbers"]:
        return False
    return all(map(math.isnan, numbers_in(value).flat))


def _not_comparable(expression: str, value: Value) -> tuple[str, str]:
    if value["kind"] == "undefined" and "raised" in value:
        return f"this raises {value['raised']}", "mend the expression"
    if value["kind"] == "undefined":
        return f"the solution does not define `{value['name']}`", "check a name that it assigns"
    if value["kind"] == "other":
        remedy = "check an expression that gives numbers, such as `fit.coef` or `f(2.0)`"
        return f"`{expression}` is a {value['type']}, which cannot be compared", remedy
    if any(part["kind"] == "other" for part in parts(value)):
        return f"`{expression}` holds something that cannot be compared", "check its numbers"
    return f"`{expression}` is too large to compare", "check a part or a summary of it"

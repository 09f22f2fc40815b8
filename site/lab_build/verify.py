"""Verifies a course in the Pyodide that it ships, a lesson at a time and only what has changed."""

import contextlib
import json
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from lab_build import proof, schema
from lab_build.course import Course, label
from lab_build.locations import digest
from lab_build.packs import Image
from lab_build.problems import Problem
from lab_build.proof import FailedError, Proved
from lab_build.runtime import WORKERS
from lab_build.sandbox import Sandbox
from lab_runtime.lesson import Lesson, Step
from lab_runtime.names import EVERYTHING, REFLECTIVE, words

SETUP = "(setup)"
IMPORT_SECONDS = 10
"""Added to the time limit, since here a run also waits for its imports."""

_Runnable = schema.Demo | schema.Scratch | schema.Exercise | schema.Explore
_PROSE: Any = {
    **dict.fromkeys(("title", "prompt", "hints", "explanation", "alt"), True),
    "mistakes": {"__all__": {"feedback"}},
}


@dataclass
class Verified:
    """A lesson's cells by id, with the setup first."""

    cells: dict[str, Proved] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def steps(self) -> list[Step]:
        return [step for cell in self.cells.values() for step in cell.steps]

    def opening(self) -> dict[str, Any]:
        """The request that opens the lesson in `lab_runtime`."""
        cells, after = {}, 0
        for name, cell in self.cells.items():
            cells[name] = cell.plan | {"after": after}
            after += len(cell.steps)
        return {"op": "open", "steps": self.steps(), "cells": cells}


class Verifier:
    """Remembers the cells that it has proved, for as long as their inputs stay the same."""

    def __init__(self, image: Image, reuse: bool = False) -> None:
        """With `reuse`, interpreters are kept for the next lesson or edit. That is quicker, but
        only a fresh one shows exactly which files a lesson reads."""
        self.image = image
        self.proved: dict[str, Proved] = {}
        self._reuse = reuse
        self._idle: list[Sandbox] = []

    def verify(self, course: Course) -> dict[str, Verified]:
        with ThreadPoolExecutor(WORKERS) as pool:
            done = pool.map(lambda name: _LessonRun(self, course, name).run(), course.lessons)
            return dict(zip(course.lessons, done, strict=True))

    def borrow(self) -> Sandbox:
        with contextlib.suppress(IndexError):
            return self._idle.pop()
        sandbox = Sandbox(self.image)
        sandbox.call(Verified().opening())
        sandbox.execute("import lab_runtime.preparing")
        return sandbox

    def give_back(self, sandbox: Sandbox) -> None:
        if self._reuse and sandbox.alive:
            self._idle.append(sandbox)
        else:
            sandbox.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


class _LessonRun:
    def __init__(self, verifier: Verifier, course: Course, name: str) -> None:
        self.verifier, self.settings, self.lesson = verifier, course.settings, course.lessons[name]
        self.result = Verified()
        self.lost = set(course.lost_names[name])
        self.sandbox: Sandbox | None = None

    def run(self) -> Verified:
        try:
            self._run()
        finally:
            if self.sandbox:
                self.verifier.give_back(self.sandbox)
        return self.result

    def _run(self) -> None:
        setup = {"id": SETUP, "kind": "setup", "code": self.lesson.setup}
        try:
            key = self._key(setup)
            proved = self.verifier.proved.get(key) or self._traced(
                lambda box: self._prepare_setup(box, setup)
            )
            self.verifier.proved[key] = self.result.cells[SETUP] = proved
        except FailedError as failure:
            problem = failure.args[0]
            self.result.problems.append(problem._replace(what=f"setup: {problem.what}"))
            return

        unproved: dict[str, schema.Exercise] = {}
        for cell in self.lesson.cells:
            if isinstance(cell, schema.Prose):
                continue
            if isinstance(cell, schema.Question):
                self.result.cells[cell.id], problems = proof.prove_question(cell)
                self._report(cell, problems)
                continue
            key = self._key(cell.model_dump(exclude=_PROSE), self._seconds(cell))
            try:
                proved = self.verifier.proved.get(key) or self._prepare(cell)
            except FailedError as failure:
                self._report(cell, failure.args)
                self.lost |= words(cell.code)
                continue
            self.result.cells[cell.id] = proved
            if isinstance(cell, schema.Exercise) and key not in self.verifier.proved:
                unproved[key] = cell
            else:
                self.verifier.proved[key] = proved

        # Last, so that what only an alternative imports is not taken for a need of the lesson.
        for key, cell in unproved.items():
            try:
                problems = proof.prove_key(self._opened(), cell, self._seconds(cell))
            except FailedError as failure:
                problems = list(failure.args)
            self._report(cell, problems)
            if not problems:
                self.verifier.proved[key] = self.result.cells[cell.id]

    def _prepare_setup(self, sandbox: Sandbox, source: dict[str, Any]) -> Proved:
        """Each import is traced alone, since most cells need only some of them."""
        traces = []
        for line in re.findall(r"^(?:import|from) [\w., ]+$", source["code"], re.MULTILINE):
            request = {"op": "try", "source": source | {"code": line}}
            proof.call(sandbox, request, self._seconds(), self.lesson.place("setup"))
            traces.append(sandbox.trace())
        proved = proof.prepare(sandbox, self.lesson, source, self._seconds())
        proved.traces = traces
        return proved

    def _prepare(self, cell: _Runnable) -> Proved:
        seconds = self._seconds(cell)
        if not isinstance(cell, schema.Explore):
            return self._traced(
                lambda box: proof.prepare(box, cell, proof.source_of(cell), seconds)
            )
        plan = proof.explore_plan(cell)
        return self._traced(
            lambda box: Proved(plan, frame=proof.prove_explorable(box, cell, seconds)),
            {cell.id: Proved(plan)},
        )

    def _traced(
        self, work: Callable[[Sandbox], Proved], more: dict[str, Proved] | None = None
    ) -> Proved:
        sandbox = self._opened(more)
        sandbox.trace()
        proved = work(sandbox)
        proved.traces.append(sandbox.trace())
        return proved

    def _opened(self, more: dict[str, Proved] | None = None) -> Sandbox:
        if not (self.sandbox and self.sandbox.alive):
            self.sandbox = self.verifier.borrow()
        self.sandbox.call(Verified(self.result.cells | (more or {})).opening())
        return self.sandbox

    def _key(self, *content: Any) -> str:
        """Changes whenever the cell does, or any step that it could depend on."""
        text = json.dumps(content, sort_keys=True)
        mentioned = words(text.replace("\\n", " "))
        if mentioned & REFLECTIVE:
            mentioned = {EVERYTHING}
        steps = self.result.steps()
        needed = Lesson(steps, {}).needed({"after": len(steps)}, mentioned)
        return digest([text, *(step["id"] for step in needed)])

    def _seconds(self, cell: _Runnable | None = None) -> float:
        return ((cell and cell.time_limit) or self.settings.time_limit) + IMPORT_SECONDS

    def _report(self, cell: schema.Cell, problems: Iterable[Problem]) -> None:
        for problem in problems:
            undefined = re.search(r"NameError: name '(\w+)'", problem.what)
            if not (undefined and undefined[1] in self.lost):
                self.result.problems.append(problem._replace(what=label(cell) + problem.what))

"""Verifies a course in the Pyodide that it ships, a lesson at a time and only what has changed."""

import contextlib
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from lab_build.course.cells import Cell
from lab_build.course.loading import Course
from lab_build.locations import digest
from lab_build.problems import Problem
from lab_build.python.packing import HOME, WORKERS
from lab_build.python.packs import Image
from lab_build.sandbox.interpreter import Sandbox
from lab_build.verify import kept
from lab_build.verify.following import Part, follow
from lab_build.verify.kinds import Proof, proof_of
from lab_build.verify.proved import (
    IMPORT_SECONDS,
    SETUP,
    Bench,
    FailedError,
    Followed,
    Proved,
    Verified,
)
from lab_build.verify.relay import student_sandbox
from lab_runtime.protocol import Follow
from lab_runtime.running.lesson import Lesson
from lab_runtime.source.names import EVERYTHING, REFLECTIVE, words

_PROSE: Any = {
    **dict.fromkeys(("title", "hints", "explanation", "alt"), True),
    "mistakes": {"__all__": {"feedback"}},
}


class _Pool:
    """Interpreters that are not in use."""

    def __init__(self, start: Callable[[], Sandbox]) -> None:
        self._start = start
        self._idle: list[Sandbox] = []

    def borrow(self) -> Sandbox:
        with contextlib.suppress(IndexError):
            return self._idle.pop()
        return self._start()

    def give_back(self, sandbox: Sandbox | None, reuse: bool = True) -> None:
        if sandbox and reuse and sandbox.alive:
            self._idle.append(sandbox)
        elif sandbox:
            sandbox.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


class Verifier:
    """Remembers what it has proved, for as long as all that went into it stays the same."""

    def __init__(self, image: Image, reuse: bool, regrades: bool, mutants: bool) -> None:
        """With `reuse`, interpreters are kept for the next lesson or edit. That is quicker, but
        only a fresh one shows exactly which files a lesson reads."""
        self.image, self.reuse, self.regrades, self.mutants = image, reuse, regrades, mutants
        self.followed: dict[str, Followed] = {}
        self.proved: dict[str, Proved] = {}
        self.tested: set[str] = set()
        self._read: set[str] = set()
        self._read_in_secret: set[str] = set()
        self.authors, self.students = _Pool(self._start), _Pool(lambda: student_sandbox(image))

    def verify(self, course: Course) -> dict[str, Verified]:
        with ThreadPoolExecutor(WORKERS) as pool:
            done = pool.map(lambda name: _LessonRun(self, course, name).run(), course.lessons)
            lessons = dict(zip(course.lessons, done, strict=True))
        self._read.update(*(each.read for each in lessons.values()))
        self._read_in_secret.update(*(each.read_in_secret for each in lessons.values()))
        return lessons

    def files_read(self) -> set[str]:
        """By any of the course's code that has run here, by the path that cells use."""
        return {path.removeprefix(HOME) for path in self._read}

    def secret_files(self) -> set[str]:
        """Those that only a `secret_retest` has read."""
        return {path.removeprefix(HOME) for path in self._read_in_secret - self._read}

    def close(self) -> None:
        self.authors.close()
        self.students.close()

    def _start(self) -> Sandbox:
        sandbox = Sandbox(self.image)
        sandbox.open_nothing()
        return sandbox


class _LessonRun:
    def __init__(self, verifier: Verifier, course: Course, name: str) -> None:
        self.verifier, self.settings, self.lesson = verifier, course.settings, course.lessons[name]
        self.proofs = [(cell, proof) for cell in self.lesson.cells if (proof := proof_of(cell))]
        self.parts = self.lesson.own_parts()
        self.result = Verified()
        self.lost = set(course.lost_names[name])
        self.sandbox: Sandbox | None = None
        self.student: Sandbox | None = None
        self.has_open = -1
        """How many cells were proved when the sandbox was last sent the lesson."""

    def run(self) -> Verified:
        verifier = self.verifier
        # What was proved with regrading holds without it too.
        places = [self._place(regrades) for regrades in dict.fromkeys([verifier.regrades, True])]
        if found := next(filter(None, map(kept.load, places)), None):
            self.result = found
            if verifier.reuse and self._follow_name() not in verifier.followed:
                self._remember()
            return found
        try:
            self._follow()
            self._prove()
        except FailedError as failure:
            self._report("setup: " * (SETUP in self.result.run.failures), failure.problem)
        finally:
            verifier.authors.give_back(self.sandbox, verifier.reuse)
            verifier.students.give_back(self.student)
        if not (self.result.problems or self.lost or verifier.reuse):
            kept.save(places[0], self.result)
        return self.result

    def _remember(self) -> None:
        """So that the first edit of a kept lesson redoes no more than a later one would."""
        self.verifier.followed[self._follow_name()] = self.result.run
        for cell, proof in self.proofs:
            key = self._key(cell, proof)
            self.verifier.proved[key] = self.result.cells[cell.id]
            self.verifier.tested.add(key)

    def _place(self, regrades: bool) -> Path:
        told = [self._follow_name(), *(self._described(cell) for cell, _ in self.proofs)]
        return kept.place(self.verifier.image, [*told, str((regrades, self.verifier.mutants))])

    def _follow_name(self) -> str:
        return digest([json.dumps([(each.request, each.seconds) for each in self._parts()])])

    def _parts(self) -> list[Part]:
        setup = Follow(
            op="follow",
            cell=SETUP,
            caption="the lesson's setup",
            role="setup",
            code=self.lesson.setup,
            own=[],
        )
        parts, captions = (
            [Part(setup, self.lesson, "setup", self._seconds())],
            self.lesson.captions(),
        )
        for cell, proof in self.proofs:
            request = Follow(
                op="follow",
                cell=cell.id,
                caption=captions[cell.id],
                role=proof.role,
                code=proof.code,
                own=[each.id for each in self.parts[cell.id]],
            )
            key = "solution" if proof.role == "solution" else "code"
            parts.append(Part(request, cell, key, self._seconds(cell)))
        return parts

    def _follow(self) -> None:
        name = self._follow_name()
        run = self.verifier.followed.get(name) or follow(self._opened, self._parts())
        self.result.run = run
        self.has_open = -1
        if SETUP in run.failures:
            raise run.failures[SETUP]
        if not run.failures:
            self.verifier.followed[name] = run

    def _prove(self) -> None:
        known, prepared = self.verifier.proved, []
        for cell, proof in self.proofs:
            key = self._key(cell, proof)
            try:
                if failure := self.result.run.failures.get(cell.id):
                    raise failure
                known[key] = known.get(key) or proof.prepare(self._bench(cell))
            except FailedError as failure:
                if failure.undefined not in self.lost:
                    self._report(cell.label(cell.id), failure.problem)
                self.lost |= words(proof.code)
            else:
                self.result.cells[cell.id] = known[key]
                prepared.append((key, cell, proof))

        # Last, so that what only an alternative imports is not taken for a need of the lesson.
        for key, cell, proof in (each for each in prepared if each[0] not in self.verifier.tested):
            problems: list[Problem] = []
            try:
                problems.extend(proof.test_key(self._bench(cell)))
            except FailedError as failure:
                problems.append(failure.problem)
            self._report(cell.label(cell.id), *problems)
            if not problems:
                self.verifier.tested.add(key)

    def _seconds(self, cell: Cell | None = None) -> float:
        return self.settings.seconds_for(cell) + IMPORT_SECONDS

    def _bench(self, cell: Cell) -> Bench:
        student = self._student if self.verifier.regrades else None
        given = self._opened, self.result, self._seconds(cell), student, self.verifier.mutants
        return Bench(*given, self.parts[cell.id], self.lesson.hides_key)

    def _opened(self) -> Sandbox:
        if not (self.sandbox and self.sandbox.alive):
            self.sandbox, self.has_open = self.verifier.authors.borrow(), -1
            self.sandbox.ever_read = self.result.read
        if self.has_open != len(self.result.cells):
            self.sandbox.call(self.result.opening())
            self.has_open = len(self.result.cells)
        return self.sandbox

    def _student(self) -> Sandbox:
        if not (self.student and self.student.alive):
            self.student = self.verifier.students.borrow()
        return self.student

    def _described(self, cell: Cell) -> str:
        cells = [each.model_dump(exclude=_PROSE) for each in (cell, *self.parts[cell.id])]
        return json.dumps([cells, self._seconds(cell), self.lesson.hides_key], sort_keys=True)

    def _key(self, cell: Cell, proof: Proof) -> str:
        """Changes whenever the cell does, or any step that it could depend on."""
        text = self._described(cell)
        run, mentioned = self.result.run, words(text.replace("\\n", " "))
        lesson, start = Lesson(run.steps, run.starts, {}), run.starts[cell.id]
        steps = lesson.needed(cell.id, {EVERYTHING} if mentioned & REFLECTIVE else mentioned)
        if proof.role == "solution" or start["in_full"]:  # a key describes every variable
            steps = lesson.before(cell.id)
        return digest(
            [text, json.dumps([start["random"], start["in_full"]]), *(x["id"] for x in steps)]
        )

    def _report(self, label: str, *problems: Problem) -> None:
        self.result.problems += [each._replace(what=label + each.what) for each in problems]

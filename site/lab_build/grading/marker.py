"""Marks a hand-in, with the key in one interpreter and the student's code in another."""

import contextlib
import json
import time
from dataclasses import dataclass, field
from typing import Any

from lab_build import proof, schema
from lab_build.builder import Checked
from lab_build.grading.hand_ins import Answer, HandIn
from lab_build.process import DiedError, TooSlowError
from lab_build.sandbox import PATIENCE, Sandbox
from lab_build.verify import IMPORT_SECONDS
from lab_runtime import questions

MAX_CUT_SHORT = 4
"""After this many answers that hang or crash, the rest of a hand-in's code is not run."""
MAX_REPLY_BYTES = 20_000_000
HEADROOM_BYTES = 64_000_000
"""Claimed before the mark, since an interpreter whose memory has grown is not rewound."""
_FOR_THE_STUDENT = ("id", "kind", "after", "watch", "assigns", "retest")


@dataclass
class Marked:
    hand_in: HandIn
    verdicts: dict[str, str] = field(default_factory=dict)  # by cell; absent if not attempted
    mistakes: dict[str, set[str]] = field(default_factory=dict)  # keys, in the final answers


class _CutShortError(Exception):
    pass


class Marker:
    def __init__(self, checked: Checked, imports: list[str]) -> None:
        self.checked, self._imports = checked, imports
        self._judge = Sandbox(checked.runtime.image)
        self._student: Sandbox | None = None
        self._openings = {name: lesson.opening() for name, lesson in checked.lessons.items()}

    def mark(self, hand_in: HandIn) -> Marked:
        marked = Marked(hand_in)
        cut_short = 0
        for name, lesson in self.checked.course.lessons.items():
            self._open_judge(name)
            for cell in lesson.graded():
                for answer in hand_in.answers.get(cell.id, []):
                    if isinstance(cell, schema.Exercise) and cut_short >= MAX_CUT_SHORT:
                        reply: dict[str, Any] = {"verdict": "ungraded"}
                    else:
                        try:
                            reply = self._check(name, cell, answer)
                        except _CutShortError as error:
                            cut_short += 1
                            hand_in.notes.append(f"{cell.id}: {error}")
                            reply = {"verdict": "error"}
                    if reply["verdict"] == "broken":
                        hand_in.notes.append(f"{cell.id}: mark by hand, as {reply['cause'][:200]}")
                    if cell.id not in marked.verdicts or reply["verdict"] == "correct":
                        marked.verdicts[cell.id] = reply["verdict"]
                    marked.mistakes.setdefault(cell.id, set()).update(
                        _mistakes(cell, answer, reply)
                    )
                    if reply["verdict"] == "correct":
                        break
        if "ungraded" in marked.verdicts.values():
            hand_in.notes.append(f"after {MAX_CUT_SHORT} such answers, the later code was not run")
        self._forget_student()
        return marked

    def close(self) -> None:
        for sandbox in filter(None, (self._judge, self._student)):
            sandbox.close()

    def _open_judge(self, lesson: str) -> None:
        if not self._judge.alive:
            self._judge = Sandbox(self.checked.runtime.image)
        self._judge.call(self._openings[lesson])

    def _check(
        self, lesson: str, cell: schema.Exercise | schema.Question, answer: Answer
    ) -> dict[str, Any]:
        opening = self._openings[lesson]
        plan = opening["cells"][cell.id]
        if isinstance(cell, schema.Question):
            return questions.mark(plan, answer)
        seconds = cell.time_limit or self.checked.course.settings.time_limit
        student = self._student = self._student or self._warm_sandbox()
        try:
            # No key, no checker, and no step from this exercise's solution onwards.
            cells = {cell.id: {key: plan[key] for key in _FOR_THE_STUDENT}}
            steps = opening["steps"][: plan["after"]]
            student.call({"op": "open", "steps": steps, "cells": cells}, seconds)
            request = {"op": "regrade", "cell": cell.id, "code": str(answer)}
            reply = self._relay(request, student, seconds)
            if "MemoryError" not in str(reply.get("error")):
                return reply
            cause = "it ran out of memory"
        except TooSlowError:
            cause = f"stopped at the time limit of {seconds:g} s"
        except (DiedError, ValueError, KeyError, TypeError):
            cause = "it crashed Python"
        self.close()
        self._student = None
        self._open_judge(lesson)
        raise _CutShortError(cause)

    def _relay(self, request: dict[str, Any], student: Sandbox, seconds: float) -> dict[str, Any]:
        """Carry the judge's questions to the student's interpreter, until there is a verdict."""
        message = self._judge.ask(request, PATIENCE)
        deadline = 0.0
        while "question" in message:
            question = json.loads(message["question"])
            if question["op"] == "attempt":  # the time is for a run and all that a checker calls
                deadline = time.monotonic() + seconds
            reply = student.call(question, max(deadline - time.monotonic(), 0))
            message = self._judge.ask(reply, seconds + IMPORT_SECONDS)
        verdict: dict[str, Any] = json.loads(message["reply"])
        return verdict

    def _warm_sandbox(self) -> Sandbox:
        """With libraries imported, but none of the course's code run."""
        sandbox = Sandbox(self.checked.runtime.image, "tools/rewinding.ts", MAX_REPLY_BYTES)
        sandbox.call({"op": "open", "steps": [], "cells": {}})
        for code in ["import lab_runtime.remote", *self._imports, f"bytearray({HEADROOM_BYTES})"]:
            sandbox.execute(code)
        sandbox.ask("mark", PATIENCE)
        return sandbox

    def _forget_student(self) -> None:
        if self._student:
            with contextlib.suppress(TooSlowError, DiedError, ValueError):
                if self._student.ask("rewind", IMPORT_SECONDS) == {"rewound": True}:
                    return
            self._student.close()
            self._student = None


def _mistakes(
    cell: schema.Exercise | schema.Question, answer: Answer, reply: dict[str, Any]
) -> set[str]:
    if reply.get("mistake") is not None:
        return {proof.mistake_key(cell.mistakes[reply["mistake"]])}
    return set(answer) if isinstance(answer, list) and reply["verdict"] == "wrong" else set()

"""Marks a hand-in, with the key in one interpreter and the student's code in another."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from lab_build.builder import CheckedCourse
from lab_build.course.cells import Exercise, Graded, Question, Written
from lab_build.grading.answers import Offered
from lab_build.grading.hand_ins import HandIn
from lab_build.grading.marks import Marked, counted, mark, share_of
from lab_build.grading.rewinding import Rewinding
from lab_build.python.packs import Image
from lab_build.render.editions import editions
from lab_build.sandbox.interpreter import FaultError, Sandbox
from lab_build.sandbox.process import DiedError, TooSlowError
from lab_build.verify import relay
from lab_build.verify.exercises import CHECK_RUNS
from lab_build.verify.proved import IMPORT_SECONDS
from lab_runtime.checking import questions
from lab_runtime.checking.verdicts import broken, checked, verdict
from lab_runtime.output.markup import sentence
from lab_runtime.protocol import Check, Checked, Given, Open, Ran, Regrade, Try

MAX_CUT_SHORT = 4
"""After this many answers that hang or crash, the rest of a hand-in's code is not run."""
_FAILS_SECRET = "it passes in the page, but not on the other data that are used only in grading"
_ANY_DATA = "Code must compute its answer, and any count of rows, from the data that it is given."


@dataclass
class _Judged:
    lesson: str
    cell: Graded
    offered: Offered
    given: dict[str, Given]
    found: Checked = field(default_factory=lambda: checked(verdict("blank")))
    is_final: bool = True  # as far as the page's own check goes
    note: str = ""


class Regrader:
    """Every answer is first judged with the key out of its reach. A checker then sees the answer's
    objects only through messages, so such an exercise is also checked just as the page does it.
    That gives the verdict, but a pass counts only if the judge found one too."""

    def __init__(
        self, checked: CheckedCourse, public: Image, whole: Image, imports: list[str]
    ) -> None:
        """Only `whole` has the files that a `secret_retest` reads."""
        self.checked, self._image = checked, whole
        self._judge: Sandbox | None = None
        self._judging: str | None = None
        # What an answer says in the first may reach its feedback, so that one never has a secret.
        self._student, self._in_private = Rewinding(public, imports), Rewinding(whole, imports)
        self._parts = {name: each.own_parts() for name, each in checked.course.lessons.items()}
        self._openings = {name: lesson.opening() for name, lesson in checked.lessons.items()}
        self._editions = {
            name: editions(checked.course.lessons[name], each, checked.public)
            for name, each in checked.lessons.items()
        }
        self._cut_short: list[str] = []

    def mark(self, hand_in: HandIn) -> Marked:
        """Each stage shows the student's interpreter more, so only the first's output is kept."""
        self._cut_short = []
        judged = [each for name in self.checked.lessons for each in self._lesson(name, hand_in)]
        for each in judged:
            self._in_secret(each)
        for each in judged:
            self._on_right_parts(each)
        for each in judged:
            if not each.is_final:
                self._as_in_the_page(each)
        self._student.forget()
        self._in_private.forget()

        marked = Marked(hand_in)
        hand_in.notes += self._cut_short
        for cell, grouped in groupby(judged, lambda each: each.cell):
            group = list(grouped)
            found = mark(cell, [(x.offered, x.found) for x in group])
            shown = next(x for x in reversed(group) if x.offered.answer == found.answer)
            if found.standing == "passed":
                notes = (x.note for x in group if x.found["verdict"] == "correct")
                found = found._replace(note=min(notes, key=len))
            elif found.standing != "by hand":
                found = found._replace(note=next((x.note for x in group if x.note), found.note))
            marked.marks[cell.id] = found._replace(output=shown.found["output"])
            hand_in.notes += [f"{cell.id}: {found.note}"] * bool(found.note)
        return marked

    def close(self) -> None:
        self._student.close()
        self._in_private.close()
        if self._judge:
            self._judge.close()

    def _lesson(self, name: str, hand_in: HandIn) -> Iterator[_Judged]:
        lesson = self.checked.course.lessons[name]
        has_written = any(isinstance(each, Written) for each in lesson.cells)
        passed: set[tuple[str, str]] = set()
        for cell in lesson.graded():
            last: _Judged | None = None
            parts, in_page = self._parts[name][cell.id], lesson.is_judged_in_page(cell)
            for offered, codes in counted(
                hand_in, cell, self._editions[name][cell.id], parts, in_page
            ):
                given = {x: Given(code=y, passed=(x, y) in passed) for x, y in codes.items()}
                if last and (last.offered.answer, last.given) == (offered.answer, given):
                    continue  # the pass was left in the cell
                last = _Judged(name, cell, offered, given)
                self._judge_first(last, has_written)
                yield last
                if last.found["verdict"] == "correct":
                    passed.add((cell.id, str(offered.answer)))
                    if last.is_final and not getattr(cell, "secret_retest", ""):
                        break

    def _judge_first(self, judged: _Judged, draws: bool) -> None:
        cell, offered, opening = judged.cell, judged.offered, self._openings[judged.lesson]
        if isinstance(cell, Question):
            had_passed = offered.verdict == "correct"
            found = questions.mark(
                opening["cells"][cell.id], offered.answer, offered.wording, had_passed
            )
            # The page of a homework never said that it could not read the number.
            if found["verdict"] == "blank" and self.checked.course.lessons[judged.lesson].homework:
                found["cause"] = "it cannot be read as one number"
            judged.found = checked(found)
        elif isinstance(cell, Exercise):
            before = len(self._cut_short)
            judged.found = self._regrade(judged, self._request(judged))
            is_over = judged.found["verdict"] == "blank" or len(self._cut_short) > before
            judged.is_final = is_over or not cell.checker
            if draws and judged.found.get("undrawn") and not is_over:  # for the marker to see

                def draw(student: Sandbox, seconds: float) -> Checked:
                    run = Try(op="try", cell=cell.id, code=str(offered.answer), given=judged.given)
                    return {**judged.found, "output": student.call(run, seconds)["output"]}

                judged.found["output"] = self._guarded(cell, draw)["output"]

    def _in_secret(self, judged: _Judged) -> None:
        proved, found = self.checked.lessons[judged.lesson].cells.get(judged.cell.id), judged.found
        if not (proved and proved.secret and share_of(found)):
            return
        again = self._regrade(judged, {**self._request(judged), "secret": proved.secret})
        shown: Ran = {"output": found["output"]}  # nothing that it said on those data
        if again["verdict"] == "broken" or again.get("untested"):
            judged.found = checked(broken("it could not be tried on `secret_retest`"), shown)
        elif share_of(again) < share_of(found):
            judged.found = checked(verdict("wrong"), shown)
            judged.found["feedback"] = [sentence(f"{_FAILS_SECRET.capitalize()}. {_ANY_DATA}")]
            judged.found["share"], judged.note = share_of(again), _FAILS_SECRET
            if found["verdict"] == "correct":  # on today's key, so no correction is the cause
                judged.offered = judged.offered._replace(is_outdated=False)
        judged.is_final |= judged.found is not found

    def _on_right_parts(self, judged: _Judged) -> None:
        parts = self._parts[judged.lesson][judged.cell.id]
        doubtful = [each for each in parts if each.id in judged.found.get("rests_on", ())]
        if judged.found["verdict"] == "correct":
            # Only a checker passes an answer that follows from a wrong one.
            for part in doubtful if getattr(judged.cell, "checker", "") else ():
                code, given = judged.given[part.id]["code"], judged.given
                request = Regrade(op="regrade", cell=part.id, code=code, given=given)
                if self._regrade(judged, request)["verdict"] != "correct":
                    judged.note = f"it passed on an answer to {part.id} that is not right"
        elif doubtful:
            right = {x.id: Given(code=x.filled(x.solution), passed=True) for x in doubtful}
            request = {**self._request(judged), "given": judged.given | right}
            if self._regrade(judged, request)["verdict"] == "correct":
                judged.note = f"it would be right on a right answer to {' and '.join(right)}"
                said = "This code would be right, if the earlier answers that it uses were."
                judged.found["feedback"] = [*judged.found["feedback"], sentence(said)]

    def _as_in_the_page(self, judged: _Judged) -> None:
        name, opening = judged.cell.id, self._openings[judged.lesson]

        def check(student: Sandbox, seconds: float) -> Checked:
            own: Open = {
                **relay.without_key(opening, name),
                "cells": {name: opening["cells"][name]},
            }
            student.call(own)
            code, given = str(judged.offered.answer), judged.given
            return student.call(
                Check(op="check", cell=name, code=code, given=given, unseen=True), seconds
            )

        found = self._guarded(judged.cell, check)
        if found["verdict"] == "correct" and judged.found["verdict"] != "correct":
            why = "it passes in the page, but not with the checker out of its reach"
            found = checked(broken(why))
        if found["verdict"] != judged.found["verdict"]:
            judged.found = {**found, "output": judged.found["output"]}

    def _request(self, judged: _Judged) -> Regrade:
        code = str(judged.offered.answer)
        return Regrade(op="regrade", cell=judged.cell.id, code=code, given=judged.given)

    def _regrade(self, judged: _Judged, request: Regrade) -> Checked:
        def work(student: Sandbox, seconds: float) -> Checked:
            opening = self._openings[judged.lesson]
            return relay.regrade(self._opened(judged.lesson), student, opening, request, seconds)

        return self._guarded(judged.cell, work, "secret" in request)

    def _guarded(
        self, cell: Graded, work: Callable[[Sandbox, float], Checked], is_secret: bool = False
    ) -> Checked:
        if len(self._cut_short) >= MAX_CUT_SHORT:
            why = f"it was not run, after {MAX_CUT_SHORT} answers that had to be stopped"
            return checked(broken(why))
        seconds = CHECK_RUNS * self.checked.course.settings.seconds_for(cell)
        place = self._in_private if is_secret else self._student
        student = place.sandbox()
        found = verdict("error", "It had to be stopped: it ran too long, or out of memory.")
        try:
            if not (reply := work(student, seconds + IMPORT_SECONDS)).get("restart"):
                return reply
            self._cut_short.append(f"{cell.id}: it ran out of memory")
        except TooSlowError:
            self._cut_short.append(f"{cell.id}: stopped at the time limit of {seconds:g} s")
        except DiedError:
            self._cut_short.append(f"{cell.id}: it crashed Python")
        except (FaultError, ValueError) as error:
            found = broken(f"it could not be judged: {error}")
        place.close()
        return checked(found)

    def _opened(self, lesson: str) -> Sandbox:
        if not (self._judge and self._judge.alive):
            self._judge, self._judging = Sandbox(self._image), None
        if self._judging != lesson:
            self._judge.call(self._openings[lesson])
            self._judging = lesson
        return self._judge

"""Check: blanks, then syntax and the run, then values, on each of the exercise's sets of inputs."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from lab_runtime.checking import mistakes, variables
from lab_runtime.checking.attempts import Attempt, attempt
from lab_runtime.checking.authors_checker import run_checker
from lab_runtime.checking.comparison import first_difference
from lab_runtime.checking.diagnosis import diagnose
from lab_runtime.checking.values import PLOTS
from lab_runtime.checking.verdicts import NOT_CHECKED, broken, checked, verdict
from lab_runtime.output.markup import listing, sentence
from lab_runtime.output.origins import LessonError
from lab_runtime.running.lesson import Lesson
from lab_runtime.running.ownership import not_passed, notes_on_ownership
from lab_runtime.source import blanks, names, parsed

if TYPE_CHECKING:
    from lab_runtime.protocol import Check, Checked, ExercisePlan, Node, Observed

Runner = Callable[[int], AbstractContextManager[Attempt]]
"""Runs the answer on a trial's inputs: in this interpreter or, in regrading, in another."""

FIRST, RETEST, RESAMPLED = range(3)


def check_here(lesson: Lesson, request: Check) -> Checked:
    cell, code = lesson.exercise(request["cell"]), request["code"]

    def runner(trial: int) -> AbstractContextManager[Attempt]:
        return attempt(lesson, cell, code, trial, trial == FIRST and not request.get("unseen"))

    reply = check(lesson, cell, code, runner)
    edited = request.get("edited", ())
    reply["output"] += notes_on_ownership(lesson, cell["id"], code, edited, reply.get("error"))
    return reply


def check(lesson: Lesson, cell: ExercisePlan, code: str, runner: Runner) -> Checked:
    checking = _Check(lesson, cell, code, runner)
    try:
        if reminder := blanks.reminder(code, cell["starter"]):
            return checking.with_share(checked(verdict("blank", reminder)))
        return checking.with_share(checking.reply())
    except LessonError as error:
        return checked(broken(str(error)))


class _Check:
    def __init__(self, lesson: Lesson, cell: ExercisePlan, code: str, runner: Runner) -> None:
        self.lesson, self.cell, self.code, self.runner = lesson, cell, code, runner
        self.reads = names.reads(parsed(code)).union(cell["borrows"])
        self.seen: dict[int, Observed] = {}
        self.checker_said: dict[int, list[Node]] = {}

    def reply(self) -> Checked:
        found = self._judge(FIRST)
        doubtful = not_passed(self.lesson, self.reads)
        if found["verdict"] == "correct":
            found = self._retest(found)
        if found["verdict"] == "correct" and (error := found.get("error")):
            text = f"The error comes from line {error['line']}, after your answer was computed."
            found["feedback"].append(sentence(text))
        if doubtful:
            found["rests_on"] = list(doubtful)
        if found["verdict"] == "correct" or "restart" in found:
            return found
        if "lacks" in found:
            found = {**found, **verdict("blank", found["lacks"])}
            found.pop("cause", None)
        elif found["verdict"] != "broken":
            # A wrong value may come from the earlier answer, and then shows no mistake in this one.
            observe = None if doubtful else self._observe
            found["mistake"] = mistakes.recognise(self.cell, self.code, observe)
            if found["mistake"] is not None:
                found["feedback"] = []
            elif found["verdict"] == "wrong":
                found["feedback"] += map(
                    sentence, variables.strays(self.lesson, self.cell, self.code)
                )
        found["feedback"] += map(sentence, () if "lacks" in found else doubtful.values())
        return found

    def with_share(self, found: Checked) -> Checked:
        """A value earns its own points if it is right on each set of inputs."""
        shares, trials = self.cell["shares"], len(self.cell["trials"])
        is_tried = self.code.strip() != self.cell["starter"].strip() and "restart" not in found
        if not (shares and is_tried) or found["verdict"] in ("correct", "broken"):
            return found
        right = self._right(FIRST, list(shares))
        if trials > RETEST and (held := self._right(RETEST, right)) != right:
            if not self._reaches_first_data():
                right = held
            elif trials > RESAMPLED:
                right = held + self._right(RESAMPLED, [x for x in right if x not in held])
            else:
                found["untested"] = True
        if right:
            earned, worth = sum(shares[name] for name in right), sum(shares.values())
            found["share"] = earned / worth
            are = "are" if right[1:] else "is"
            named = listing(["plot" if name in PLOTS else name for name in right])
            text = f"{named} {are} right, which earns {earned:g} of the {worth:g} points."
            said = [each for each in found["feedback"] if each != sentence(NOT_CHECKED)]
            found["feedback"] = [*said, sentence(text)]
        return found

    def _right(self, trial: int, among: list[str]) -> list[str]:
        values = self._observe(trial)["values"] if among else {}
        key, standard = self.cell["trials"][trial]["values"], self.cell["standard"]
        return [
            x for x in among if x in values and not first_difference(x, values[x], key[x], standard)
        ]

    def _reaches_first_data(self) -> bool:
        earlier = (each["code"] for each in self.lesson.answers_in(self.reads).values())
        return variables.reaches_first_data(self.lesson, self.cell, self.code, earlier)

    def _retest(self, passed: Checked) -> Checked:
        """An answer that takes the first data by another road cannot follow the retest, so it is
        tried on a resampling of the data at their source, where the build could make one."""
        trial, trials = RETEST, len(self.cell["trials"])
        if trials <= RETEST:
            return passed
        found = self._judge(RETEST)
        if found["verdict"] == "correct" and not self._stood_still(RETEST):
            return passed
        if found["verdict"] == "correct" or (self._reaches_first_data() and "restart" not in found):
            trial = RESAMPLED
            if trials <= RESAMPLED:
                return {**passed, "untested": True}
            if (found := self._judge(RESAMPLED))["verdict"] == "correct":
                return {**passed, "untested": True} if self._stood_still(RESAMPLED) else passed
        if found["verdict"] == "broken" or "restart" in found:
            return found
        said = self.checker_said.get(trial, [])
        told = verdict(
            "wrong", variables.other_inputs(self.lesson, self.cell, self.code, trial, not said)
        )
        told["feedback"] += said
        if parts := self.lesson.answers_in(self.reads):
            where = " and ".join(self.lesson.starts[each]["caption"] for each in parts)
            told["feedback"].append(sentence(f"Your code in {where} is run on those data too."))
        if found["verdict"] == "error":
            told["feedback"].append(sentence(f"There it raises {found['error']['text']}"))
        return checked(told, self.seen[FIRST]["ran"])

    def _stood_still(self, trial: int) -> bool:
        """A checker that goes by an earlier answer tests nothing if that ignores the new data."""
        values, key = self.seen[trial]["values"], self.cell["trials"]
        is_same = values == self.seen[FIRST]["values"]
        return (
            bool(self.cell["borrows"]) and is_same and key[trial]["values"] != key[FIRST]["values"]
        )

    def _judge(self, trial: int) -> Checked:
        cell, key = self.cell, self.cell["trials"][trial]["values"]
        with self.runner(trial) as made:
            observed = self.seen[trial] = made.observed
            ran, values = observed["ran"], observed["values"]
            if not observed["judged"]:
                return checked(verdict("error", NOT_CHECKED), ran)
            found = (
                first_difference(x, values[x], key[x], cell["standard"]) for x in cell["check"]
            )
            differences = [each for each in found if each]
            # After an error, a value is undefined, or a plot unfinished, as the code stopped short.
            for pair in differences:
                if "error" not in ran or pair.got["kind"] not in ("undefined", "drawing"):
                    text = diagnose(pair, cell["standard"], observed["first_nan"])
                    return checked(verdict("wrong", text), ran)
            if differences:
                return checked(verdict("error", NOT_CHECKED), ran)
            if cell["checker"]:
                reply = run_checker(self.lesson, cell, cell["checker"], self.code, made, trial)
                if reply["verdict"] == "wrong":
                    self.checker_said[trial] = reply["feedback"]
                return reply
            return checked(verdict("correct"), ran)

    def _observe(self, trial: int) -> Observed:
        if trial not in self.seen:
            with self.runner(trial) as made:
                self.seen[trial] = made.observed
        return self.seen[trial]

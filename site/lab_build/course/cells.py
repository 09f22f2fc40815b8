"""The kinds of cell: each one's keys, and what must hold between them."""

import json
from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, ClassVar, NamedTuple, get_args

from pydantic import Discriminator, Field, Tag

from lab_build.course.controls import Control, Handle, Slider, Turn
from lab_build.course.fields import (
    Id,
    Located,
    Model,
    Number,
    Plot,
    Points,
    Seconds,
    Slack,
    Text,
    Texts,
)
from lab_build.locations import digest
from lab_build.problems import Place, Problem, counted, suggestion
from lab_core.text.numbers import plain_number
from lab_runtime.protocol import CellKind, ControlValue
from lab_runtime.source import blanks

Shares = Annotated[
    Annotated[Points, Tag("points")] | Annotated[dict[str, Points], Tag("shares")],
    Discriminator(lambda given: "shares" if isinstance(given, dict) else "points"),
]


class Listed(NamedTuple):
    """A wrong answer that the author foresaw, for the class report."""

    path: tuple[str, int]  # to it, among the cell's keys
    code: str | None  # a choice has prose instead


def _key(text: str) -> str:
    return digest([text])[:8]


class BaseCell(Located):
    kind: ClassVar[CellKind]
    """The key that opens the cell, and whose value is its id."""
    caption: ClassVar[str]

    @property
    def id(self) -> str:
        return str(getattr(self, self.kind))

    @classmethod
    def label(cls, id: object) -> str:
        """How the text of a problem with such a cell opens."""
        return f"{cls.kind} `{id}`: "

    def broken_rules(self) -> Iterator[Problem]:
        yield from ()

    def revision(self) -> str:
        """Changes when a correction could make a student's answer out of date; not for prose."""
        judged = self.model_dump(include={"code", "solution", "check", "checker", "retest"})
        judged |= self.model_dump(include={"plot"}, exclude_defaults=True)
        return _key(json.dumps(judged, sort_keys=True))


class Prose(BaseCell):
    kind = "text"
    caption = ""
    text: Text
    """Markdown, with $TeX$."""

    @property
    def id(self) -> str:
        return ""

    @classmethod
    def label(cls, id: object) -> str:
        return ""


class _Interactive(BaseCell):
    title: Text = ""
    prompt: Text = ""
    """Markdown, shown above the cell."""


class _Code(_Interactive):
    code: Text = ""
    time_limit: Seconds | None = None
    """Seconds that one run may take, in place of the course's limit."""
    alt: Texts = []
    """What each figure shows, for those who cannot see it."""
    builds_on: Texts = []
    """Earlier exercises whose answers it takes from the student, and not from their solutions."""


class Demo(_Code):
    kind = "demo"
    caption = "Example"
    demo: Id
    """The id of a cell whose output is already in the page."""
    warns: bool = False
    """Its warnings are meant, and belong in its output."""
    fold: Text = ""
    """Plotting code that runs after `code`, and is folded away in the page."""
    fold_heading: ClassVar[str] = "# Plotting code"

    def model_post_init(self, _: object) -> None:
        """From here on `code` is the whole program, and only the page's editor folds it."""
        if self.fold.strip():
            self.code = "\n".join(filter(None, [self.code.rstrip(), self.fold_heading, self.fold]))

    def place(self, *path: str | int, line: int | None = None) -> Place:
        if path == ("code",) and self.fold.strip():
            above = self.code.removesuffix(self.fold).count("\n")
            if line and line > above:
                return super().place("fold", line=line - above)
            if above == 1:
                return super().place("fold")
        return super().place(*path, line=line)

    def broken_rules(self) -> Iterator[Problem]:
        if not (self.fold.strip() or "code" in self.model_fields_set):
            yield Problem(self.place(), "`code` is missing or empty", "add it")


class Scratch(_Code):
    kind = "scratch"
    caption = "Scratchpad"
    scratch: Id
    """The id of a cell that keeps its variables between runs."""


class Mistake(Model):
    answer: Texts
    """What fills the blanks. It is recognised by the value that it gives."""
    feedback: Text
    as_typed: bool = False
    """Its value is too common to tell it by, so its feedback is only for this very code."""

    @property
    def key(self) -> str:
        """Names it in saved work, whatever its position or feedback."""
        return _key(repr(self.answer))


class Exercise(_Code):
    kind = "exercise"
    caption = "Exercise"
    exercise: Id
    """The id that saved work and grades hang on."""
    code: Text
    """The starter, with ______ for each blank."""
    solution: Texts
    """What fills the blank; a list for several."""
    check: Texts = []
    """Names or expressions, compared by value with the solution's."""
    plot: Plot = False
    """Compare what is drawn with what the solution draws. `labelled` compares the labels too."""
    checker: Text = ""
    """Python that calls correct(), wrong(message) or require(condition, message)."""
    retest: Text = ""
    """Code that changes the inputs, so that a pasted number fails."""
    secret_retest: Text = ""
    """Another retest, which only `grade` runs. Nothing of it is in the site."""
    points: Shares = 1.0
    """In all, or for each value in `check` and for `plot`."""
    tolerance: Slack = 0
    relative_tolerance: Slack | None = None
    """A share of each number. By default 1e-6, and whole numbers must be exact."""
    hints: Texts = []
    mistakes: list[Mistake] = []
    alternatives: list[Texts] = []
    """Other answers that must pass."""
    explanation: Text = ""
    """Shown once the answer is right."""

    @property
    def shares(self) -> dict[str, float]:
        return self.points if isinstance(self.points, dict) else {}

    @property
    def checked(self) -> list[str]:
        """What can have a share of the points."""
        return self.check + ["plot"] * bool(self.plot)

    @property
    def worth(self) -> float:
        return sum(self.points.values()) if isinstance(self.points, dict) else self.points

    def filled(self, answer: list[str]) -> str:
        return blanks.fill(self.code, answer)

    def listed(self) -> dict[str, Listed]:
        numbered = enumerate(self.mistakes)
        return {x.key: Listed(("mistakes", i), " · ".join(x.answer)) for i, x in numbered}

    def broken_rules(self) -> Iterator[Problem]:
        if not (self.check or self.plot or self.checker):
            remedy = "add `check: [NAME]`, `plot: true` or a `checker`"
            yield Problem(self.place(), "nothing is checked", remedy)
        if isinstance(self.points, dict):
            yield from self._faults_in_shares()
        gaps = len(blanks.find(self.code))
        answers = [(self.place("solution"), self.solution)]
        answers += [(self.place("mistakes", i), x.answer) for i, x in enumerate(self.mistakes)]
        answers += [(self.place("alternatives", i), x) for i, x in enumerate(self.alternatives)]
        for place, answer in answers:
            if len(answer) != max(gaps, 1):
                given = counted(len(answer), "answer")
                what = f"the code has {counted(gaps, 'blank')} but this gives {given}"
                yield Problem(place, what, "give a list with one answer for each blank")
            elif any(blanks.find(each, in_strings=False) for each in answer):
                yield Problem(place, "this answer holds a blank itself", "give only what fills it")

    def _faults_in_shares(self) -> Iterator[Problem]:
        place = self.place("points")
        if self.checker:
            what = "points cannot be shared out where a checker judges the whole"
            yield Problem(place, what, "give one number, or split the exercise")
        elif unknown := [name for name in self.shares if name not in self.checked]:
            remedy = suggestion(unknown[0], self.checked, "name each as `check` does")
            yield Problem(place, f"`{unknown[0]}` is not in `check`", remedy)
        elif left := [name for name in self.checked if name not in self.shares]:
            yield Problem(place, f"`{left[0]}` has no points", "give it some, or 0")
        elif not self.worth:
            yield Problem(place, "every share is 0", "write `points: 0`")


class Choice(Model):
    text: Text
    correct: bool = False
    feedback: Text = ""

    @property
    def key(self) -> str:
        return _key(self.text)


class NumberMistake(Model):
    answer: Number
    tolerance: Slack | None = None
    feedback: Text

    @property
    def key(self) -> str:
        return _key(repr(self.answer))


class _Asked(_Interactive):
    prompt: Text
    points: Points = 1
    hints: Texts = []

    @property
    def worth(self) -> float:
        return self.points


class Written(_Asked):
    kind = "written"
    caption = "Written answer"
    written: Id
    """The id of a question that is answered in prose, and marked by the instructor."""
    model_answer: Text = ""
    """Shown to the marker and, where solutions are shown, to a student who has answered."""

    def listed(self) -> dict[str, Listed]:
        return {}


class Question(_Asked):
    kind = "question"
    caption = "Question"
    question: Id
    """The id that saved work and grades hang on."""
    choices: list[Choice] = []
    answer: Number | None = None
    """The right number, in place of `choices`."""
    compute: Text = ""
    """Python that gives the right number. With `answer` too, the two must agree."""
    tolerance: Slack = 0
    unit: Text = ""
    mistakes: list[NumberMistake] = []
    explanation: Text = ""

    def revision(self) -> str:
        choices = sorted((each.text, each.correct) for each in self.choices)
        return _key(repr((choices, (self.compute or None) if self.answer is None else self.answer)))

    def wording(self) -> dict[str, str]:
        return {each.key: each.text for each in self.choices}

    def listed(self) -> dict[str, Listed]:
        found = {
            x.key: Listed(("mistakes", i), f"{x.answer:g}") for i, x in enumerate(self.mistakes)
        }
        wrong = ((i, x) for i, x in enumerate(self.choices) if not x.correct)
        return found | {x.key: Listed(("choices", i), None) for i, x in wrong}

    def broken_rules(self) -> Iterator[Problem]:
        if not self.choices:
            if self.answer is None and not self.compute:
                what, remedy = "there is nothing to answer", "add `choices`, `answer` or `compute`"
                yield Problem(self.place(), what, remedy)
            return
        place = self.place("choices")
        if self.answer is not None or self.compute or self.mistakes:
            what = "`choices` does not go with `answer`, `compute` or `mistakes`"
            yield Problem(place, what, "mark the right choice with `correct: true`")
        elif not any(choice.correct for choice in self.choices):
            yield Problem(place, "no choice is right", "give one `correct: true`")
        if len(self.choices) < 2:
            yield Problem(place, "there is only one choice", "add another")
        for (_, first), (number, second) in combinations(enumerate(self.choices), 2):
            if first.text == second.text:
                what = "two choices read the same"
                yield Problem(self.place("choices", number), what, "remove one")


class Explore(_Interactive):
    kind = "explore"
    caption = "Explore"
    explore: Id
    """The id of a figure that is driven by controls."""
    alt: Text
    """What the figure shows, for those who cannot see it."""
    code: Text
    """Makes one figure, and defines draw(), which takes the controls and returns a sentence."""
    controls: Annotated[dict[str, Control], Field(min_length=1)]
    handles: list[Handle] = []
    turn: Turn | None = None
    time_limit: Seconds | None = None

    def start(self) -> dict[str, ControlValue]:
        return {name: control.start() for name, control in self.controls.items()}

    def sliders(self) -> dict[str, Slider]:
        return {name: each for name, each in self.controls.items() if isinstance(each, Slider)}

    def broken_rules(self) -> Iterator[Problem]:
        sliders = self.sliders()
        for name in self.controls:
            if not name.isidentifier():
                what = f"`{name}` cannot be an argument of draw"
                yield Problem(self.place("controls", name), what, "use letters, digits and _")
        for name, slider in sliders.items():
            place, steps = self.place("controls", name), (slider.value - slider.min) / slider.step
            if not slider.min <= slider.value <= slider.max or slider.min == slider.max:
                yield Problem(place, f"`{name}` starts outside its range", "keep min ≤ value ≤ max")
            elif abs(steps - round(steps)) > 1e-6:
                what = f"`{name}` starts between two of its steps"
                yield Problem(place, what, "make `value` a whole number of `step`s from `min`")
        bound = [
            (self.place("handles", number), name)
            for number, handle in enumerate(self.handles)
            for name in (handle.x, handle.y)
            if plain_number(name) is None
        ]
        if self.turn:
            bound += [(self.place("turn"), name) for name in (self.turn.x, self.turn.y)]
        for place, name in bound:
            if name not in sliders:
                remedy = suggestion(name, sliders, "name one")
                yield Problem(place, f"`{name}` is not a slider", remedy)


Graded = Exercise | Question | Written
Cell = Demo | Scratch | Exercise | Question | Written | Explore | Prose
KINDS: dict[str, type[Cell]] = {each.kind: each for each in get_args(Cell)}

"""The course files' format. The descriptions reach an author's editor through the JSON Schema."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from lab_build.problems import Place

FORMAT = 1


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


_SCALAR = {"type": ["string", "number", "boolean"]}
Text = Annotated[str, WithJsonSchema(_SCALAR)]
Texts = Annotated[
    list[str],
    BeforeValidator(_listed),
    WithJsonSchema({"anyOf": [_SCALAR, {"type": "array"}]}),
]
Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=80)]
Number = Annotated[float, Field(allow_inf_nan=False)]
Slack = Annotated[Number, Field(ge=0)]
Seconds = Annotated[Number, Field(gt=0, le=3600)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Located(Model):
    """Knows where in its file each of its keys was written."""

    _places: dict[tuple[str | int, ...], Place]

    def place(self, *path: str | int, line: int | None = None) -> Place:
        """Where a value is or, given `line`, where that line of it is."""
        while path not in self._places:
            path, line = path[:-1], None
        if line and (first := self._places.get((*path, "|"))):
            return first._replace(line=first.line + line - 1)
        return self._places[path]


class BaseCell(Located):
    kind: ClassVar[str]

    @property
    def id(self) -> str:
        return "" if self.kind == "text" else str(getattr(self, self.kind))


class Prose(BaseCell):
    kind = "text"
    text: Text
    """Markdown, with $TeX$."""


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


class Demo(_Code):
    kind = "demo"
    demo: Id
    """The id of a cell whose output is already in the page."""
    code: Text


class Scratch(_Code):
    kind = "scratch"
    scratch: Id
    """The id of a cell that keeps its variables between runs."""


class Mistake(Model):
    answer: Texts
    """What fills the blanks. It is recognised by the value that it gives."""
    feedback: Text


class Exercise(_Code):
    kind = "exercise"
    exercise: Id
    """The id that saved work and grades hang on."""
    code: Text
    """The starter, with ______ for each blank."""
    solution: Texts
    """What fills the blank; a list for several."""
    check: Texts = []
    """Names or expressions, compared by value with the solution's."""
    checker: Text = ""
    """Python that calls correct(), wrong(message) or require(condition, message)."""
    retest: Text = ""
    """Code that changes the inputs, so that a pasted number fails."""
    tolerance: Slack = 0
    relative_tolerance: Slack = 1e-6
    hints: Texts = []
    mistakes: list[Mistake] = []
    alternatives: list[Texts] = []
    """Other answers that must pass."""
    explanation: Text = ""
    """Shown once the answer is right."""


class Choice(Model):
    text: Text
    correct: bool = False
    feedback: Text = ""


class NumberMistake(Model):
    answer: Number
    tolerance: Slack | None = None
    feedback: Text


class Question(_Interactive):
    kind = "question"
    question: Id
    """The id that saved work and grades hang on."""
    prompt: Text
    choices: list[Choice] = []
    answer: Number | None = None
    """The right number, in place of `choices`."""
    tolerance: Slack = 0
    unit: Text = ""
    mistakes: list[NumberMistake] = []
    hints: Texts = []
    explanation: Text = ""


class Slider(Model):
    kind: ClassVar[str] = "slider"
    label: Text
    min: Number
    max: Number
    step: Annotated[Number, Field(gt=0)] = 1.0
    value: Number


class Switch(Model):
    kind: ClassVar[str] = "switch"
    label: Text
    value: bool = False


class Options(Model):
    kind: ClassVar[str] = "options"
    label: Text
    options: Annotated[list[Text], Field(min_length=2)]


class Button(Model):
    kind: ClassVar[str] = "button"
    label: Text
    button: bool


Control = Slider | Switch | Options | Button


class Handle(Model):
    label: Text
    x: Text
    """A slider's name, or a fixed number."""
    y: Text
    axes: Annotated[int, Field(ge=0)] = 0


class Turn(Model):
    x: str
    y: str


class Explore(_Interactive):
    kind = "explore"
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


Cell = Prose | Demo | Scratch | Exercise | Question | Explore
KINDS: dict[str, type[Cell]] = {
    each.kind: each for each in (Demo, Scratch, Exercise, Question, Explore, Prose)
}


class Lesson(Located):
    title: Text
    aim: Text = ""
    """One sentence for the index page."""
    minutes: Annotated[int, Field(gt=0)] | None = None
    setup: Text = ""
    """Python that every cell builds on."""
    cells: list[Cell]

    def graded(self) -> list[Exercise | Question]:
        return [cell for cell in self.cells if isinstance(cell, Exercise | Question)]


class Settings(Located):
    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    id: Id | None = None
    """What saved work is filed under. Set it once and keep it."""
    title: Text
    description: Text = ""
    lessons: Annotated[Texts, Field(min_length=1)]
    """In order. NAME.yaml becomes NAME.html."""
    solutions: Literal["after-attempt", "always", "never"] = "after-attempt"
    time_limit: Seconds = 30
    """Seconds that one run may take."""
    packages: Texts = []
    """Names from Pyodide's lock, or pure-Python packages as NAME==VERSION."""

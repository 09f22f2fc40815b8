"""What must hold between the keys of one cell."""

from collections.abc import Iterator
from itertools import combinations

from lab_build.problems import Problem
from lab_build.schema import Cell, Exercise, Explore, Question, Slider
from lab_build.validation import suggestion
from lab_runtime import blanks


def broken_rules(cell: Cell) -> Iterator[Problem]:
    if isinstance(cell, Exercise):
        yield from _exercise(cell)
    elif isinstance(cell, Question):
        yield from _choices(cell) if cell.choices else _number(cell)
    elif isinstance(cell, Explore):
        yield from _explore(cell)


def _exercise(cell: Exercise) -> Iterator[Problem]:
    if not (cell.check or cell.checker):
        yield Problem(cell.place(), "nothing is checked", "add `check: [NAME]` or a `checker`")
    gaps = len(blanks.find(cell.code))
    answers = [(cell.place("solution"), cell.solution)]
    answers += [(cell.place("mistakes", i), each.answer) for i, each in enumerate(cell.mistakes)]
    answers += [(cell.place("alternatives", i), each) for i, each in enumerate(cell.alternatives)]
    for place, answer in answers:
        if len(answer) != max(gaps, 1):
            given = _count(len(answer), "answer")
            what = f"the code has {_count(gaps, 'blank')} but this gives {given}"
            yield Problem(place, what, "give a list with one answer for each blank")
        elif any(blanks.find(each, in_strings=False) for each in answer):
            yield Problem(place, "this answer holds a blank itself", "give only what fills it")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _choices(cell: Question) -> Iterator[Problem]:
    if cell.answer is not None or cell.mistakes:
        what = "`choices` does not go with `answer` or `mistakes`"
        yield Problem(cell.place("choices"), what, "mark the right choice with `correct: true`")
    elif not any(choice.correct for choice in cell.choices):
        yield Problem(cell.place("choices"), "no choice is right", "give one `correct: true`")
    if len(cell.choices) < 2:
        yield Problem(cell.place("choices"), "there is only one choice", "add another")
    for (_, first), (number, second) in combinations(enumerate(cell.choices), 2):
        if first.text == second.text:
            yield Problem(cell.place("choices", number), "two choices read the same", "remove one")


def _number(cell: Question) -> Iterator[Problem]:
    if cell.answer is None:
        yield Problem(cell.place(), "there is nothing to answer", "add `choices` or an `answer`")


def _explore(cell: Explore) -> Iterator[Problem]:
    sliders = {name: each for name, each in cell.controls.items() if isinstance(each, Slider)}
    for name in cell.controls:
        if not name.isidentifier():
            what = f"`{name}` cannot be an argument of draw"
            yield Problem(cell.place("controls", name), what, "use letters, digits and _")
    for name, slider in sliders.items():
        place, steps = cell.place("controls", name), (slider.value - slider.min) / slider.step
        if not slider.min <= slider.value <= slider.max or slider.min == slider.max:
            yield Problem(place, f"`{name}` starts outside its range", "keep min ≤ value ≤ max")
        elif abs(steps - round(steps)) > 1e-6:
            what = f"`{name}` starts between two of its steps"
            yield Problem(place, what, "make `value` a whole number of `step`s from `min`")
    bound = [
        (cell.place("handles", number), name)
        for number, handle in enumerate(cell.handles)
        for name in (handle.x, handle.y)
        if not _is_number(name)
    ]
    bound += (
        [(cell.place("turn"), name) for name in (cell.turn.x, cell.turn.y)] if cell.turn else []
    )
    for place, name in bound:
        if name not in sliders:
            yield Problem(place, f"`{name}` is not a slider", suggestion(name, sliders, "name one"))


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True

"""A lesson as the build prepared it: its authored statements, and what each cell needs of them."""

from collections.abc import Iterable
from typing import Any, TypedDict

from lab_runtime.names import EVERYTHING

Namespace = dict[str, Any]
Cell = dict[str, Any]
"""`id`, `kind`, `after` (how many steps come before it), and what its kind needs to be judged."""


class Step(TypedDict):
    """One top-level statement of the setup, a demo or a solution."""

    id: str  # a digest of the code and of all that it depends on
    cell: str  # seeds its randomness
    code: str  # marshalled, in base64
    writes: list[str]  # names that it binds or whose values it changes
    needs: list[str]  # steps that must have run
    late: list[str]  # names that the functions among its values look up when called
    always: bool  # has an effect that no name stands for
    pure: bool  # has no effect but on `writes`, so that its result can be kept


class Lesson:
    def __init__(self, steps: list[Step], cells: dict[str, Cell]) -> None:
        self.steps = steps
        self.cells = cells
        self.scratch: dict[str, Any] = {}

    def writers(self, cell: Cell) -> dict[str, Step]:
        """Each name that the cell can see, with the last step to write it."""
        return {name: step for step in self.steps[: cell["after"]] for name in step["writes"]}

    def needed(self, cell: Cell, names: Iterable[str]) -> list[Step]:
        """The steps, in order, that give these names the values that the cell should see."""
        visible = self.steps[: cell["after"]]
        wanted = {step["id"] for step in sources(self.writers(cell), names)}
        chosen = []
        for step in reversed(visible):
            if step["always"] or step["id"] in wanted:
                wanted.update(step["needs"])
                chosen.append(step)
        return chosen[::-1]


def sources(writers: dict[str, Step], names: Iterable[str]) -> list[Step]:
    """The last writers of these names, and of the names that their functions will look up."""
    waiting = set(names)
    if EVERYTHING in waiting:
        waiting = set(writers)
    found: dict[str, Step] = {}
    while waiting:
        step = writers.get(waiting.pop())
        if step and step["id"] not in found:
            found[step["id"]] = step
            waiting.update(step["late"])
    return list(found.values())

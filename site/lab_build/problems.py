"""What stops a build, said so that an editor can jump to it and its author can mend it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Place(NamedTuple):
    file: Path
    line: int = 1
    column: int = 1


class Problem(NamedTuple):
    place: Place
    what: str
    remedy: str

    def __str__(self) -> str:
        file, line, column = self.place
        return " ".join(f"{file}:{line}:{column}: {self.what}; {self.remedy}".splitlines())


class BuildError(Exception):
    """A failure that the person running the command can mend. Shown without a traceback."""


class CourseError(BuildError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))

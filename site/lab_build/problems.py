"""What stops a build, said so that an editor can jump to it and its author can mend it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lab_core.text.spelling import nearest


class Place(NamedTuple):
    file: Path
    line: int = 1
    column: int = 1


class Problem(NamedTuple):
    place: Place
    what: str
    remedy: str
    is_advice: bool = False  # and so does not stop the build

    def __str__(self) -> str:
        file, line, column = self.place
        what = self.what if self.what.endswith("...") else self.what.removesuffix(".")
        text = f"{file}:{line}:{column}: {'advice: ' * self.is_advice}{what}; {self.remedy}"
        return " ".join(text.splitlines())


class BuildError(Exception):
    """A failure that the person running the command can mend. Shown without a traceback."""


class CourseError(BuildError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))


def suggestion(word: str, choices: Iterable[str], otherwise: str) -> str:
    meant = nearest(word, choices)
    return f"did you mean `{meant}`?" if meant else otherwise


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"

"""Reads a hand-in file, believing nothing in it but the answers."""

import json
import unicodedata
from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

from lab_build.course.hand_in_format import FORMAT, VERSION, rules
from lab_build.course.loading import Course
from lab_build.grading import answers
from lab_build.grading.answers import Offered
from lab_build.grading.lms.downloads import File
from lab_build.locations import digest


@dataclass
class HandIn:
    file: str
    student: str = ""
    saved: str = ""
    digest: str = ""  # of the file's bytes
    answers: dict[str, list[Offered]] = field(default_factory=dict)
    """By cell: the answers that the page had passed, newest first, then the one that was left."""
    met: dict[str, set[str]] = field(default_factory=dict)
    """By cell: the mistakes that the page noted on the way. For the report only."""
    notes: list[str] = field(default_factory=list)
    usable: bool = True
    refusal: str = ""

    def refuse(self, why: str) -> None:
        self.usable, self.refusal = False, why
        self.notes.append(f"not graded: {why}")


class _RefusedError(Exception):
    pass


def read(file: File, course: Course, graded: Set[str]) -> HandIn:
    """Of the whole course's cells, only those in `graded` are read."""
    hand_in = HandIn(file.name, digest=digest([file.content]))
    try:
        if file.fault:
            raise _RefusedError(file.fault)
        _fill(hand_in, file.content, course, graded)
    except _RefusedError as error:
        hand_in.refuse(str(error))
    return hand_in


def _fill(hand_in: HandIn, content: bytes, course: Course, graded: Set[str]) -> None:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        if FORMAT.encode() in content or hand_in.file.lower().endswith(".json"):
            raise _RefusedError("the file is damaged (it is not JSON)") from None
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise _RefusedError("not a file from Download my work")
    hand_in.student, hand_in.saved = _text(data.get("student")), _text(data.get("saved"))
    if data.get("version") not in range(1, VERSION + 1):
        raise _RefusedError("it comes from a newer version; upgrade regression-lab")
    cells, theirs = data.get("cells"), data.get("course")
    if not isinstance(cells, dict) or not isinstance(theirs, dict):
        raise _RefusedError("the file is damaged (it lacks its cells or its course)")
    known = set(course.cell_ids())
    traits = {
        f"id {theirs.get('id')}",
        f"title {theirs.get('title')}",
        *(f"cell {x}" for x in cells),
    }
    if traits.isdisjoint(rules(course)["kinship"]["with_id" if theirs.get("id") else "without_id"]):
        their_id = f", with the id {_text(theirs['id'])}" if theirs.get("id") else ""
        raise _RefusedError(f"it is work on another course, {_text(theirs.get('title'))}{their_id}")
    if not hand_in.student:
        hand_in.notes.append("no name was given")
    is_whole_course = len(graded) == len(course.graded())
    # Under --lesson, such work matters only if it may be that of a cell which has been renamed.
    gone = [_text(name) for name in cells if name not in known]
    if gone and (is_whole_course or graded - cells.keys()):
        hand_in.notes.append(f"has work on cells that the course lacks: {', '.join(gone[:5])}")
    if not is_whole_course and graded.isdisjoint(cells):
        hand_in.notes.append("has no work on the lessons being graded")

    for name in sorted(graded & cells.keys()):
        hand_in.answers[name], hand_in.met[name], is_damaged = answers.read(cells[name])
        if is_damaged:
            hand_in.notes.append(f"{name}: the answer is damaged")


def _text(value: Any) -> str:
    text = value[:200] if isinstance(value, str) else ""
    shown = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join("".join(shown).split())

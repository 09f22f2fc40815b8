"""The page on which the instructor marks. `page/marking/data.ts` has the types of its data."""

import base64
import hashlib
import json
from collections import Counter

from markupsafe import Markup

from lab_build.course.cells import Exercise, Graded, Written
from lab_build.course.loading import Course
from lab_build.course.schema import Lesson
from lab_build.grading.by_hand import gathering, marks_file
from lab_build.grading.pages.parts import Render
from lab_build.grading.scores import Result
from lab_build.grading.sheets import as_number, as_text
from lab_build.grading.students import folded
from lab_build.sandbox import toolchain
from lab_runtime.output.markup import TAGS

MOST_OUTPUT = 1_000_000
"""Characters shown of what one answer printed and drew."""


def as_html(
    course: Course, results: list[Result], given: gathering.ByHand, file: str, render: Render
) -> bytes:
    """`file` is the name under which the page saves its marks."""
    results = [each for each in results if each.student.hand_in.usable or each.student.sender]
    outputs: dict[str, int] = {}  # most of a class draws the same figure
    data = {
        "course": course.settings.id or course.settings.title,
        "file": file,
        "columns": marks_file.COLUMNS,
        "formula": marks_file.FORMULA,
        "no_mark": marks_file.NO_MARK,
        "spare": [marks_file.as_cells(row) for row in (*given.unmatched, *given.spare)],
        "students": _students(results),
        "cells": [
            {
                "id": cell.id,
                "worth": cell.worth,
                "beside": _beside(lesson, cell),
                "work": [_work(each, cell, outputs) for each in results],
            }
            for lesson in course.lessons.values()
            for cell in lesson.graded()
        ],
        "outputs": list(outputs),
    }
    script = toolchain.bundle("marking/main.ts").read_text("utf-8").strip()
    return render(
        "marking.html",
        results=results,
        data=data,
        config={"tags": TAGS},
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _students(results: list[Result]) -> list[dict[str, object]]:
    """`key` and `alias` are what the browser keeps a student's marks under. They outlast a
    resubmission, unless another student shares them."""
    students = [each.student for each in results]
    ids = Counter(each.sender.key for each in students if each.sender)
    names = Counter(folded(each.hand_in.student) for each in students)
    found: list[dict[str, object]] = []
    for each in students:
        name = folded(each.hand_in.student)
        id = each.sender.key if each.sender and ids[each.sender.key] == 1 else None
        found.append(
            {
                "label": f"{each.name or each.file} ({each.id or each.file})",
                "file": as_text(each.file),
                "name": as_text(each.name),
                "key": id or f"file {each.file}",
                "alias": f"name {name}" if name and names[name] == 1 and not id else None,
                "notes": each.hand_in.notes,
            }
        )
    return found


def _beside(lesson: Lesson, cell: Graded) -> list[str]:
    """The exercises that a written answer may speak of: those above it, the nearest first."""
    cells = lesson.graded()
    above = cells[: cells.index(cell)][::-1] if isinstance(cell, Written) else []
    return [each.id for each in above if isinstance(each, Exercise)]


def _work(result: Result, cell: Graded, outputs: dict[str, int]) -> dict[str, object]:
    mark, given, answer = result.scores[cell.id]
    output = json.dumps(mark.output if mark else [])
    if len(output) > MOST_OUTPUT:
        output = json.dumps(["The output is too large to show."])
    return {
        "answer": answer,
        "automatic": as_number(mark.points if mark else 0),
        "output": outputs.setdefault(output, len(outputs)),
        "given": given
        and {
            "points": as_number(given.points),
            "comment": given.comment,
            "answer": given.answer or answer,
            "edit": given.edit,
        },
    }

"""Writes a lesson as a notebook: all that its page shows at first, and no answer."""

import functools
import hashlib
from collections.abc import Iterator
from typing import Any, assert_never

from lab_build.course import cells, schema
from lab_build.course.loading import Course
from lab_build.notebook.prose import ForJupyter, escaped
from lab_build.prose.book import Book
from lab_build.prose.scanning import without_comments
from lab_runtime.source import blanks, names, parsed

_HOW_TO = (
    "*Run the cells from the top, with Shift+Enter: here they share their variables. "
    "To end one that runs for ever, press the stop button. "
    "Answers are checked, and handed in, on the lesson's own page.*"
)
_OWN_DATA = (
    "*To use your own CSV, open the file browser (the folder at the left edge) and press Upload "
    "Files (the upward arrow). Then run* `from lab_core import read_csv` *and* "
    '`mine = read_csv("mine.csv")`*, with your file\'s name. It stays in your browser.*'
)
_YOUR_ANSWER = "*Your answer.*"
_NO_CONTROLS = (
    "*A notebook has no controls: change the values at the cell's end, and run it again.*"
)


def notebook(course: Course, name: str, book: Book | None = None) -> dict[str, Any]:
    prose = ForJupyter(book or Book(course), name)
    written = [
        cell | {"id": f"cell-{number}"}
        for number, cell in enumerate(_cells(course.lessons[name], prose))
    ]
    # plugin.js takes the same digest of a saved copy, to see whether its student has edited it.
    text = "\0".join(cell["source"] for cell in written if cell["source"])
    revision = hashlib.sha256(text.encode()).hexdigest()
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": kernel,
            "language_info": {"name": "python"},
            "lab_revision": revision,
        },
        "cells": written,
    }


def _cells(lesson: schema.Lesson, prose: ForJupyter) -> Iterator[dict[str, Any]]:
    title, aim = prose.inline(lesson, "title"), prose.block(lesson, "aim")
    yield _markdown_cell(f"# {title}", aim, _HOW_TO, _OWN_DATA)
    if lesson.setup.strip():
        yield _code_cell(lesson.setup, {})
    # Each name so far, with the exercises that must be solved for it to have its value.
    rests_on: dict[str, set[int]] = {name: set() for name in _binds(lesson.setup)}

    def needs(code: str) -> set[int]:
        return {number for name in _reads(code) for number in rests_on.get(name, ())}

    def opening(label: str) -> str:
        """The cell's heading and its prompt."""
        heading = ": ".join(filter(None, [label, prose.inline(cell, "title")]))
        anchor = prose.anchor(f"cell-{cell.id}")
        return _paragraphs(heading and f"### {heading}", anchor, prose.block(cell, "prompt"))

    def pair(above: str, solved: str, code: str) -> Iterator[dict[str, Any]]:
        if text := _paragraphs(above, _reminder(needs(solved))):
            yield _markdown_cell(text)
        yield _code_cell(code, {"lab_id": cell.id})

    exercises = 0
    for cell in lesson.cells:
        match cell:
            case cells.Prose():
                if text := prose.block(cell, "text"):
                    yield _markdown_cell(text)
            case cells.Question():
                texts = (prose.inline(cell, "choices", i, "text") for i in range(len(cell.choices)))
                choices = "\n".join(f"- {each}" for each in texts)
                unit = cell.unit and escaped(f"Answer in {cell.unit}.")
                question = _markdown_cell(opening(cell.caption), choices, unit)
                yield question | {"metadata": {"lab_id": cell.id}}
            case cells.Written():
                yield _markdown_cell(opening(cell.caption))
                yield _markdown_cell(_YOUR_ANSWER) | {"metadata": {"lab_written": cell.id}}
            case cells.Demo():
                yield from pair(opening(""), cell.code, cell.code)
                rests_on |= dict.fromkeys(_binds(cell.code), needs(cell.code))
            case cells.Scratch():
                yield from pair(opening(""), cell.code, cell.code)
            case cells.Exercise():
                exercises += 1
                solved = cell.filled(cell.solution)
                yield from pair(opening(f"{cell.caption} {exercises}"), solved, _starter(cell.code))
                rests_on |= {name: {exercises} for name in _binds(solved)}
            case cells.Explore():
                code = _explorable(cell, _binds(cell.code) & rests_on.keys())
                yield from pair(_paragraphs(opening(cell.caption), _NO_CONTROLS), cell.code, code)
            case _:
                assert_never(cell)


def _markdown_cell(*texts: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": _paragraphs(*texts)}


def _code_cell(code: str, metadata: dict[str, str]) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": code.rstrip(), **unrun}


@functools.lru_cache(4096)  # `serve` writes every notebook again after each edit
def _reads(code: str) -> set[str]:
    return names.reads(parsed(code))


@functools.lru_cache(4096)
def _binds(code: str) -> set[str]:
    return names.binds(parsed(code))


def _starter(code: str) -> str:
    """With six underscores in every blank: in IPython, three are the name of an earlier output."""
    count = len(blanks.find(code))
    return blanks.fill(code, [blanks.BLANK] * count) if count else code


def _explorable(cell: cells.Explore, overwritten: set[str]) -> str:
    labels = {
        x: " ".join(without_comments(each.label).split()) for x, each in cell.controls.items()
    }
    arguments = "".join(
        f"    {name}={each.start()!r},  # {labels[name]}: {each.in_words()}\n"
        for name, each in cell.controls.items()
    )
    code = f"{cell.code.rstrip()}\n\nprint(draw(\n{arguments}))"
    if not overwritten:
        return code
    listed = ", ".join(sorted(overwritten))
    return f"_kept = {listed}  # put back at the end, for later cells\n{code}\n{listed} = _kept"


def _reminder(exercises: set[int]) -> str:
    listed = " and ".join(f"exercise {number}" for number in sorted(exercises))
    return listed and f"*The next cell builds on {listed}: solve and run that first.*"


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text.rstrip() for text in texts if text.strip())

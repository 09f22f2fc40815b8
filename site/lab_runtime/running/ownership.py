"""Says whose variable it is: the lesson's, or one from the student's answer to an earlier part."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from lab_runtime.output.markup import listing, sentence
from lab_runtime.running.lesson import Lesson
from lab_runtime.source import names, parsed

if TYPE_CHECKING:
    from lab_runtime.protocol import Edited, Node, Raised, Ran

_APART = "What you type in one cell does not reach another."
_HANDED_ON = "An answer hands on only what its exercise asks for, and names that are new."


def note_lack(ran: Ran, lacks: dict[str, str]) -> bool:
    """If the code reads what an earlier answer did not give, that replaces the NameError."""
    if not lacks:
        return False
    missed = ran["error"]["name"] if "error" in ran else None
    name = missed if missed in lacks else next(iter(lacks))
    if name == missed:
        ran["output"] = []
    ran["lacks"] = f"This needs `{name}`, which builds on your own work above. {lacks[name or '']}"
    return True


def not_passed(lesson: Lesson, read: Iterable[str]) -> dict[str, str]:
    """A sentence on each earlier answer that the names rest on and that has not passed."""
    return {
        part: f"This builds on your answer to {lesson.starts[part]['caption']}, "
        "which has not passed its check as it now stands."
        for part, given in lesson.answers_in(read).items()
        if not given["passed"]
    }


def notes_on_ownership(
    lesson: Lesson, cell: str, code: str, edited: Sequence[Edited], error: Raised | None
) -> list[Node]:
    if not edited:
        return []
    own = lesson.scratch[cell].own if cell in lesson.scratch else set()
    writers = lesson.writers(cell)
    read = (names.reads(parsed(code)) & writers.keys()) - own
    parts = lesson.starts[cell]["own"]
    notes = []
    missing = error and error["name"] not in writers and error["name"]
    for other in edited:
        if other["cell"] != cell and missing in names.binds(parsed(other["code"])):
            where = lesson.starts[other["cell"]]["caption"]
            why = _HANDED_ON if other["cell"] in parts else _APART
            notes = [sentence(f"You made `{missing}` in {where}. {why}", "note")]
    for other in edited:
        if other["cell"] != cell and (found := sorted(_set_otherwise(lesson, cell, other, read))):
            read -= set(found)
            where = lesson.starts[other["cell"]]["caption"]
            are = "are" if found[1:] else "is"
            whose = "the lesson's own"
            if any(writers[name]["cell"] in parts for name in found):
                whose = "from an earlier exercise"
            why = _HANDED_ON if other["cell"] in parts else _APART
            text = f"Here {listing(found)} {are} {whose}, not yours from {where}. {why}"
            notes.append(sentence(text, "note"))
    return notes


def _set_otherwise(lesson: Lesson, cell: str, other: Edited, read: set[str]) -> Iterator[str]:
    theirs, original = parsed(other["code"]), parsed(other["starter"])
    body = [x for x in theirs.body if not isinstance(x, ast.Import | ast.ImportFrom)]
    writers, parts = lesson.writers(cell), lesson.starts[cell]["own"]
    for name in read & (names.binds(ast.Module(body, [])) | names.alters(theirs)):
        if (writer := writers[name]["cell"]) in parts and other["cell"] not in (
            parts[parts.index(writer) + 1 :]
        ):
            continue  # it is the student's own, and no answer since has set it otherwise
        if other["passed"] and writers[name]["cell"] == other["cell"]:
            continue  # the check found it to be the same
        # A name that the starter sets just so is not the student's doing.
        if ast.dump(names.feeding(theirs, {name})) != ast.dump(names.feeding(original, {name})):
            yield name

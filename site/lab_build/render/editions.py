"""Which version of each cell a site holds. The page stamps work with it, and `grade` compares."""

import json
from typing import NamedTuple

from lab_build.course.cells import Demo, Question
from lab_build.course.schema import Lesson
from lab_build.locations import digest
from lab_build.python.packing import HOME, Runtime
from lab_build.verify.proved import Verified


class Edition(NamedTuple):
    revision: str  # changes with what is asked
    keyless: str  # a question's while it is homework, since its key could be read off `revision`
    key: str  # changes with anything that could change a verdict in the page


def editions(lesson: Lesson, verified: Verified, runtime: Runtime) -> dict[str, Edition]:
    data = (x for x in sorted(verified.read) if x.startswith(f"{HOME}data/"))
    # A homework's answer is never checked, so only this shows that it was right when it was given.
    shown = [lesson.setup, *(str(runtime.image.pack_holding(path)) for path in data)]
    found, parts = {}, lesson.own_parts()
    for cell in lesson.cells:
        shown += [cell.code] if isinstance(cell, Demo) else []
        revision = keyless = cell.revision()
        if isinstance(cell, Question):
            keyless = digest([*shown, cell.prompt, cell.unit, *sorted(cell.wording())])[:8]
        proved, own = verified.cells.get(cell.id), [each.id for each in parts[cell.id]]
        judged_by = json.dumps([proved and proved.plan, own], sort_keys=True)
        found[cell.id] = Edition(revision, keyless, digest([judged_by, revision])[:8])
    return found

"""The one entry point: a request in plain data, a reply in plain data.

Each operation imports its module when first asked for, so that a first Run waits for no other.
"""

from collections.abc import Callable
from typing import Any

from lab_runtime import libraries
from lab_runtime.lesson import Lesson

_lesson = Lesson([], {})


def handle(request: dict[str, Any], on_text: Callable[[str], None] | None = None) -> dict[str, Any]:
    """Carry out `request["op"]` on the lesson last opened. `on_text` hears each printed line."""
    global _lesson
    match request:
        case {"op": "open", "steps": steps, "cells": cells}:
            libraries.adapt()
            _lesson = Lesson(steps, cells)
            return {}
        case {"op": "execute", "code": code}:
            scope = {"result": None}
            exec(code, scope)
            return {"result": scope["result"]}
        case {"op": "run", "cell": cell, "code": code}:
            from lab_runtime.running import run

            return run(_lesson, _lesson.cells[cell], code, on_text)
        case {"op": "forget", "cell": cell}:
            _lesson.scratch.pop(cell, None)
            return {}
        case {"op": "check", "cell": cell, "code": code}:
            from lab_runtime.grader import check

            return check(_lesson, _lesson.cells[cell], code)
        case {"op": "answer", "cell": cell, "answer": answer}:
            from lab_runtime.questions import mark

            return mark(_lesson.cells[cell], answer)
        case {"op": "draw", "cell": cell, "values": values, "width": width}:
            from lab_runtime.explore import frame

            return frame(_lesson, _lesson.cells[cell], values, width)
        case {"op": "assist", "cell": cell, "code": code, "position": position}:
            from lab_runtime.assist import assist

            return assist(_lesson, _lesson.cells[cell], code, position)
        case {"op": "try", "source": source}:
            from lab_runtime.preparing import try_out

            return try_out(_lesson, source)
        case {"op": "prepare", "source": source}:
            from lab_runtime.preparing import prepare

            return prepare(_lesson, source)
    raise ValueError(f"Not a request that the runtime knows: {sorted(request)}")

"""The one entry point: a request in plain data, a reply in plain data.

Each operation imports its module when first asked for, so that a first Run waits for no other.
"""

import gc
import json
from collections.abc import Callable
from typing import Any

from lab_runtime import libraries
from lab_runtime.lesson import Lesson

_lesson = Lesson([], {})


def handle(request: dict[str, Any], tell: Callable[[str], Any] | None = None) -> dict[str, Any]:
    """Carry out `request["op"]` on the lesson last opened.

    `tell` reaches the caller meanwhile: with each printed line, or with a question in regrading.
    """
    global _lesson
    match request:
        case {"op": "open", "steps": steps, "cells": cells}:
            libraries.adapt()
            _lesson = Lesson(steps, cells)
            return {}
        case {"op": "execute", "code": code}:
            scope = {"result": None}
            gc.disable()  # mostly imports, which make many objects and little garbage
            try:
                exec(code, scope)
            finally:
                gc.enable()
            return {"result": scope["result"]}
        case {"op": "run", "cell": cell, "code": code}:
            from lab_runtime.running import run

            return run(_lesson, _lesson.cells[cell], code, tell)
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
        case {"op": "regrade", "cell": cell, "code": code} if tell:
            from lab_runtime.remote import regrade

            def ask(question: dict[str, Any]) -> Any:
                return json.loads(tell(json.dumps(question)))

            return regrade(_lesson, _lesson.cells[cell], code, ask)
        case {"op": "attempt", "cell": cell, "code": code, "retest": retest}:
            from lab_runtime.remote import begin

            return begin(_lesson, _lesson.cells[cell], code, retest)
        case {"op": "use", "action": action, "arguments": arguments, "keywords": keywords}:
            from lab_runtime.remote import use

            return use(action, arguments, keywords)
        case {"op": "try", "source": source}:
            from lab_runtime.preparing import try_out

            return try_out(_lesson, source)
        case {"op": "prepare", "source": source}:
            from lab_runtime.preparing import prepare

            return prepare(_lesson, source)
    raise ValueError(f"Not a request that the runtime knows: {sorted(request)}")

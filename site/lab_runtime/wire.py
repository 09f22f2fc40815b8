"""`handle`, for a JavaScript caller: JSON text each way, and a frame's pixels beside it."""

import json
from collections.abc import Callable

from lab_runtime.session import handle


def call(request: str, on_text: Callable[[str], None] | None) -> tuple[str, memoryview | None]:
    reply = handle(json.loads(request), on_text)
    pixels = reply.pop("pixels", None)
    return json.dumps(reply), pixels

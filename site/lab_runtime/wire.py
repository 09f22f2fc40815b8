"""`handle`, for a JavaScript caller: JSON text each way, and a frame's pixels beside it."""

import json
from collections.abc import Callable

from lab_runtime.session import handle


def call(request: str, tell: Callable[[str], object] | None) -> tuple[str, memoryview | None]:
    reply = handle(json.loads(request), tell)
    pixels = reply.pop("pixels", None)
    return json.dumps(reply), pixels

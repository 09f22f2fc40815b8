"""An interpreter for students' code, which keeps nothing of one student for the next."""

import contextlib

from lab_build.python.packs import Image
from lab_build.sandbox.interpreter import PATIENCE, Sandbox
from lab_build.sandbox.process import DiedError, TooSlowError
from lab_build.verify import relay
from lab_build.verify.proved import IMPORT_SECONDS

HEADROOM_BYTES = 64_000_000
"""Claimed before the mark, since an interpreter whose memory has grown is not rewound."""
_OURS = (
    "import lab_runtime.regrading.student, lab_runtime.checking.exercises, "
    "lab_runtime.output.advice, lab_runtime.own_answers, lab_runtime.authoring.requests"
)


class Rewinding:
    def __init__(self, image: Image, imports: list[str]) -> None:
        self._image, self._imports = image, imports
        self._sandbox: Sandbox | None = None

    def sandbox(self) -> Sandbox:
        """It starts with libraries imported, but none of the course's code run."""
        if not self._sandbox:
            self._sandbox = relay.student_sandbox(self._image)
            for code in [_OURS, *self._imports, f"bytearray({HEADROOM_BYTES})"]:
                self._sandbox.execute(code)
            self._sandbox.ask("mark", PATIENCE)
        return self._sandbox

    def forget(self) -> None:
        with contextlib.suppress(TooSlowError, DiedError, ValueError):
            if self._sandbox and self._sandbox.ask("rewind", IMPORT_SECONDS) == {"rewound": True}:
                return
        self.close()

    def close(self) -> None:
        if self._sandbox:
            self._sandbox.close()
        self._sandbox = None

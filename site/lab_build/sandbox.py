"""The Pyodide that a site ships, run under Deno with no access to this machine."""

import base64
import json
from pathlib import Path
from typing import Any, NamedTuple

from lab_build.packs import Image
from lab_build.process import Process

PATIENCE = 300.0
"""Seconds allowed to work that is ours and not the course's, on the slowest machine."""


class Trace(NamedTuple):
    modules: list[str]  # asked for, whether or not they were loaded already
    packs: list[str]  # read


class Sandbox(Process):
    def __init__(self, image: Image, entry: str = "tools/sandbox.ts", max_line: int = -1) -> None:
        super().__init__(entry, sorted({path.parent for path in image.packs.values()}), max_line)
        paths = {name: str(path) for name, path in image.packs.items()}
        self.send({"boot": image.boot, "paths": paths})
        self.read: dict[str, str] = {}
        """Every file read since the last `trace`, in order, with its pack."""

    def call(self, request: dict[str, Any], seconds: float = PATIENCE) -> dict[str, Any]:
        """Pass a request to `lab_runtime.handle`."""
        answer = self.ask(request, seconds)
        self.read.update(answer["read"])
        reply: dict[str, Any] = json.loads(answer["reply"])
        if "pixels" in answer:
            reply["pixels"] = base64.b64decode(answer["pixels"])
        return reply

    def execute(self, code: str, seconds: float = PATIENCE) -> Any:
        """Run our own code there, and return what it leaves in `result`."""
        return self.call({"op": "execute", "code": code}, seconds)["result"]

    def run_guest(self, name: str, call: str) -> Any:
        """Load a module of `guest/` there, and return the value of a call into it."""
        source = (Path(__file__).parent / "guest" / f"{name}.py").read_text(encoding="utf-8")
        return self.execute(f"{source}\nresult = {call}")

    def trace(self) -> Trace:
        """What the code has used since the last call."""
        used = Trace(self.run_guest("tracer", "take()"), list(dict.fromkeys(self.read.values())))
        self.read.clear()
        return used

"""Works out from a lesson's traces what its page fetches and imports, and in what order."""

from dataclasses import dataclass, field
from typing import Any

from lab_build import layers
from lab_build.layers import BOOT, HELP, LAYERS, Layer
from lab_build.runtime import Runtime
from lab_build.sandbox import Trace
from lab_build.verify import SETUP, Verified

_IN_LAYERS = {module for layer in LAYERS for module in layer.modules} - {"lab_core"}


@dataclass
class Schedule:
    stages: list[dict[str, Any]] = field(default_factory=list)
    of_cell: dict[str, list[int]] = field(default_factory=dict)
    """The stages that each cell waits for. Whatever else it reads is fetched on demand."""

    def number(self, stage: dict[str, Any]) -> int:
        if stage not in self.stages:
            self.stages.append(stage)
        return self.stages.index(stage)


def schedule(runtime: Runtime, lesson: Verified) -> Schedule:
    def of_layer(layer: Layer) -> dict[str, Any]:
        return {
            "name": layer.name,
            "packs": runtime.layers[layer.name],
            "imports": layer.imports,
            "rehearsal": layer.rehearsal,
        }

    brought_by: dict[str, dict[str, Any]] = {}

    def beyond_layers(trace: Trace) -> dict[str, Any]:
        """What this trace read that its layers do not hold, and the modules that it first used."""
        held = {
            x
            for layer in (BOOT, *layers.needed_by(trace.modules))
            for x in runtime.layers[layer.name]
        }
        new = [
            module
            for module in trace.modules
            if module not in _IN_LAYERS
            and module not in brought_by
            and not any(part.startswith(("_", "lab_runtime")) for part in module.split("."))
        ]
        stage = {
            "name": new[0].partition(".")[0] if new else "the lesson's files",
            "packs": [pack for pack in trace.packs if pack not in held],
            "imports": ["".join(f"try: import {x}\nexcept Exception: pass\n" for x in new)]
            if new
            else [],
            "rehearsal": [],
        }
        brought_by.update(dict.fromkeys(new, stage))
        return stage

    made = Schedule([of_layer(BOOT)])
    for name, cell in lesson.cells.items():
        if name == SETUP:
            for trace in cell.traces:
                beyond_layers(trace)
            continue
        needed = [of_layer(HELP)] if cell.plan["kind"] == "question" else []
        for trace in cell.traces:
            grader = ["lab_runtime.grader"] if cell.plan["kind"] == "exercise" else []
            needed += map(of_layer, layers.needed_by(trace.modules + grader))
            needed += [brought_by[module] for module in trace.modules if module in brought_by]
            needed.append(beyond_layers(trace))
        useful = (stage for stage in needed if stage["packs"] or stage["imports"])
        made.of_cell[name] = list(dict.fromkeys(map(made.number, useful)))
        made.number(of_layer(HELP))  # right after the first cell's needs: it may be run with a slip
    return made

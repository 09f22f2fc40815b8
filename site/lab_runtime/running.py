"""Run: a cell's code on fresh inputs, or a scratch cell's on the variables that it has kept."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lab_runtime import blanks, inputs, randomness
from lab_runtime.isolation import isolated, new_namespace
from lab_runtime.lesson import Cell, Lesson, Namespace
from lab_runtime.markup import sentence
from lab_runtime.output import Output
from lab_runtime.program import Program


def run(
    lesson: Lesson, cell: Cell, code: str, on_text: Callable[[str], None] | None = None
) -> dict[str, Any]:
    if reminder := blanks_reminder(cell, code):
        return {"output": [sentence(reminder, "note")]}
    output = Output(on_text, draws=True)
    namespace: Namespace = {}
    error: BaseException | None
    with isolated():
        try:
            program = Program(code)
            if cell["kind"] == "scratch":
                namespace, error = _run_scratch(lesson, cell, program, output)
            else:
                namespace = inputs.build(lesson, cell, program.reads)
                error = program.run(namespace, output)
        except (SyntaxError, inputs.LessonError) as raised:
            error = raised
        if error is None and "^" not in code:
            return {"output": output.nodes()}

        from lab_runtime.errors import report

        return report(error, code, output, [*lesson.writers(cell), *namespace])


def blanks_reminder(cell: Cell, code: str) -> str | None:
    lines = blanks.lines_left(code, cell["starter"]) if cell["kind"] == "exercise" else []
    if len(lines) > 1:
        listed = ", ".join(map(str, lines[:-1]))
        return f"Fill in the blanks on lines {listed} and {lines[-1]}."
    return f"Fill in the blank on line {lines[0]}." if lines else None


def _run_scratch(
    lesson: Lesson, cell: Cell, program: Program, output: Output
) -> tuple[Namespace, BaseException | None]:
    namespace, files, runs = lesson.scratch.get(cell["id"]) or (new_namespace(), {}, 0)
    given = inputs.build(lesson, cell, program.reads - namespace.keys())
    namespace.update({name: value for name, value in given.items() if name not in namespace})
    if runs:  # free play should draw new numbers each time
        randomness.seed(f"{cell['id']} {runs}")
    folder = Path.cwd()
    before = set(folder.rglob("*"))
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    error = program.run(namespace, output)
    files = {path: path.read_bytes() for path in set(folder.rglob("*")) - before if path.is_file()}
    lesson.scratch[cell["id"]] = namespace, files, runs + 1
    return namespace, error


def rehearse(code: str) -> None:
    """Run code for no one to see, so that the libraries that it uses are quick next time."""
    with isolated():
        if error := Program(code).run(new_namespace(), Output(draws=True)):
            raise error

"""Runs an answer on an exercise's inputs and gathers what it gave. Knows nothing of the key."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from lab_runtime import errors, inputs, names
from lab_runtime.isolation import isolated
from lab_runtime.lesson import Cell, Lesson, Namespace
from lab_runtime.output import Output
from lab_runtime.program import Program
from lab_runtime.values import MISSING, Value, plain


class Attempt(NamedTuple):
    reply: dict[str, Any]  # as Run would give it
    values: dict[str, Value]  # of each of the cell's `watch` expressions
    names: Mapping[str, Any]  # live, for a checker


@contextmanager
def attempt(
    lesson: Lesson, cell: Cell, code: str, retest: bool, draws: bool = True
) -> Iterator[Attempt]:
    """Raises LessonError if the inputs cannot be built."""
    output = Output(draws=draws and not retest)
    namespace: Namespace = {}
    values: dict[str, Value] = {}
    error: BaseException | None
    with isolated():
        try:
            program = Program(code)
        except SyntaxError as raised:
            error = raised
        else:
            # The answer's own names are never handed to it unasked: they must come from its code.
            watched = set().union(*(names.reads(ast.parse(each)) for each in cell["watch"]))
            wanted = program.reads | (watched - set(cell["assigns"]))
            namespace = inputs.build(lesson, cell, wanted, retest)
            error = program.run(namespace, output) or _gather(cell, namespace, values)
        reply = errors.report(error, code, output, [*lesson.writers(cell), *namespace])
        yield Attempt(reply, values, namespace)


def _gather(cell: Cell, namespace: Namespace, values: dict[str, Value]) -> BaseException | None:
    with Output().capturing():
        for expression in cell["watch"]:
            try:
                values[expression] = plain(eval(expression, namespace))
            except BaseException as error:
                if isinstance(error, NameError) and not errors.learner_lines(error):
                    values[expression] = MISSING | {"name": error.name}
                else:
                    return error
    return None

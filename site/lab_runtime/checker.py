"""Runs an author's `checker`, and gives it its verbs."""

import ast
from types import CodeType
from typing import Any, NoReturn

import numpy as np

from lab_runtime import errors, inputs, names
from lab_runtime.attempts import Attempt
from lab_runtime.compare import Tolerance, difference
from lab_runtime.lesson import Cell, Lesson
from lab_runtime.output import Output
from lab_runtime.values import plain
from lab_runtime.verdicts import Verdict, broken, verdict

FILENAME = "<checker>"


class _Decided(BaseException):
    """Not an Exception, so that a checker's own `except Exception` lets it through."""


class AnswerError(Exception):
    """A call into an answer that runs in another process raised this."""


def compile_checker(source: str) -> CodeType:
    """Make the checker the body of a function, so that it may `return`. Its names stay global."""
    body = ast.parse(source, FILENAME).body
    if body and isinstance(last := body[-1], ast.Expr):
        body[-1] = ast.copy_location(ast.Return(last.value), last)
    bound = sorted(names.binds(ast.Module(body, [])))
    function = ast.parse("def __checker__(): pass")
    function.body[0].body += [ast.Global(bound)] * bool(bound) + body  # type: ignore[attr-defined]
    return compile(ast.fix_missing_locations(function), FILENAME, "exec")


def run_checker(lesson: Lesson, cell: Cell, code: str, made: Attempt, retest: bool) -> Verdict:
    checker = cell["checker"]
    theirs = set(cell["assigns"])
    scope = inputs.build(lesson, cell, set(checker["reads"]) - theirs, retest)
    scope["__builtins__"].update(_verbs(Tolerance(*cell["tolerance"])))
    for name in checker["reads"]:
        if name in theirs:
            scope.pop(name, None)
        taken = name not in theirs and (name in scope or name in scope["__builtins__"])
        if not taken and name in made.names:
            scope[name] = made.names[name]
    try:
        with Output().capturing():
            exec(inputs.unpack(checker["code"]), scope)
            result = scope["__checker__"]()
    except _Decided as decided:
        return dict(decided.args[0])
    except BaseException as error:
        if errors.learner_lines(error) or isinstance(error, AnswerError):
            reply = errors.report(error, code, Output(), list(made.names))
            return verdict("error", "Your code raised an error when the check used it.") | reply
        if isinstance(error, NameError) and error.name in theirs:
            return verdict("wrong", f"Your code does not define `{error.name}`.")
        return broken(f"its checker raised {errors.headline(error)}")
    if isinstance(result, bool | np.bool_):
        return verdict("correct") if result else verdict("wrong", "That is not right yet.")
    return broken("its checker gave no verdict")


def _verbs(tolerance: Tolerance) -> dict[str, Any]:
    def correct(message: object = "") -> NoReturn:
        raise _Decided(verdict("correct", str(message)))

    def wrong(message: object = "That is not right yet.") -> NoReturn:
        raise _Decided(verdict("wrong", str(message)))

    def require(condition: object, message: object) -> None:
        if not condition:
            wrong(message)

    def close(got: object, expected: object) -> bool:
        want = plain(expected)
        if want["kind"] == "other" or want.get("data", "") is None:
            raise TypeError(f"close() cannot compare with this {type(expected).__name__}")
        return difference("", plain(got), want, tolerance) is None

    return {verb.__name__: verb for verb in (correct, wrong, require, close)}

"""What can be told from code without running it. The build uses this too."""

import ast
import contextlib

from lab_runtime.source import names


def parse(code: str, filename: str = "<unknown>") -> ast.Module:
    """A cell's code, with Jupyter's own lines put into Python. Lines keep their numbers."""
    while True:
        try:
            return ast.parse(code, filename)
        except SyntaxError as error:
            # Only a line that Python refuses is changed, so never one inside a string.
            from lab_runtime.source.magics import translated

            if (mended := translated(code, error.lineno or 0)) is None:
                raise
            code = mended


def parsed(code: str) -> ast.Module:
    """Empty if the code cannot be read, which running it will report."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        tree = parse(code)
        names.reads(tree)  # it may parse, and yet be too deep to walk
        return tree
    return ast.Module([], [])


def is_inert(statement: ast.stmt) -> bool:
    """Whether it is one that `parse` makes of Jupyter's lines, none of which changes a value."""
    match statement:
        case ast.Pass() | ast.Expr(value=ast.Call(func=ast.Name(id="__explain__"))):
            return True
    return False

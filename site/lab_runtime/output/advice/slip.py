"""An error, with what can be learnt of the code that raised it without running that again."""

import ast
import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from lab_runtime.output.origins import learner_lines
from lab_runtime.source import parsed
from lab_runtime.source.blanks import STRING

TEXT = re.compile(f"(#.*|{STRING})")


class Slip:
    def __init__(self, error: BaseException, code: str, known: Iterable[str], file: str) -> None:
        self.error = error
        self.message = error.msg if isinstance(error, SyntaxError) else str(error)
        self.number = next(reversed(learner_lines(error, file)), 0)
        self.line = "".join(code.split("\n")[self.number - 1 : self.number])
        self.bare = TEXT.sub(lambda text: "" if text[0][0] == "#" else '""', self.line)
        """The line without its comment, and with its strings emptied."""
        self.tree = parsed(code)

        self.scope: dict[str, Any] = {}
        place = None
        trace = error.__traceback__
        while trace:
            frame = trace.tb_frame
            if frame.f_code.co_filename == file:
                self.scope = {**frame.f_globals, **frame.f_locals}
                place = next(islice(frame.f_code.co_positions(), trace.tb_lasti // 2, None))
            trace = trace.tb_next
        self.known = {*known, *self.scope}
        found = [each for each in ast.walk(self.tree) if _place(each) == place]
        self.node = found[-1] if found else None
        """The call, operation or lookup that failed."""

    def value(self, node: ast.AST | None) -> Any:
        """That of a constant, a variable or its attribute. Otherwise None."""
        match node:
            case ast.Constant(value=value):
                return value
            case ast.Name(id=name):
                return self.scope.get(name)
            case ast.Attribute(value=owner, attr=name):
                return getattr(self.value(owner), name, None)
        return None

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.message)


def quoted(node: ast.AST) -> str:
    text = ast.unparse(node)
    return f"`{text if len(text) <= 60 else text[:60] + '…'}`"


def _place(node: ast.AST) -> tuple[int | None, ...]:
    parts = "lineno", "end_lineno", "col_offset", "end_col_offset"
    return tuple(getattr(node, each, None) for each in parts)

"""Reads YAML as its author typed it: every scalar as text, and the place of every key."""

import ast
import functools
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from lab_build.problems import CourseError, Place, Problem
from lab_runtime.source import blanks

MAX_BYTES = 2_000_000
MAX_VALUES = 200_000

KeyPath = tuple[str | int, ...]

_PROSE = {"text", "title", "prompt", "aim", "description", "feedback", "explanation", "label"}
_PROSE |= {"model_answer"}
_PROSE_LISTS = {"hints", "alt", "options"}
_CODE = {"code", "fold", "setup", "retest", "secret_retest", "checker", "compute"}
# What becomes of \beta, \frac, \times, \rho, \nu and their like.
_EATEN_TEX = r"[\a\x08\f\v\r\t\x1b\u2028\u2029][a-z]|\n(u|eq?|abla)\b"
_QUOTE = "put the whole value in single quotes, or under a `|`"
_REMEDIES = {
    r"character '\\t'": "indent with spaces, not tabs",
    r"mapping values are not allowed": f"if a value holds `: `, {_QUOTE}; else check the indent",
    r"unknown escape|escape sequence": "a backslash is special in double quotes: use single quotes",
    r"single document": "remove the line of `---`",
    r"cannot start any token|alias|anchor|flow |<scalar>|tag": f"{_QUOTE}; else check the indent",
}
PROSE = _PROSE | _PROSE_LISTS


class Document(NamedTuple):
    data: Any
    places: dict[KeyPath, Place]  # a path that ends in "|" is the first line of a block of text
    problems: list[Problem]


def read(file: Path, adapt: Callable[[str], str] = str) -> Document:
    """Raises CourseError if the file cannot be read at all."""
    if file.stat().st_size > MAX_BYTES:
        what = f"the file is larger than {MAX_BYTES // 1_000_000} MB"
        raise CourseError([Problem(Place(file), what, "move data to data/, or split the lesson")])
    try:
        text = adapt(file.read_text(encoding="utf-8-sig"))
        root, reader = _composed(text), _Reader(file, text)
        data = reader.value(root, (), None) if root else {}
    except UnicodeDecodeError as error:
        place = Place(file, error.object.count(b"\n", 0, error.start) + 1)
        raise CourseError([Problem(place, "this is not UTF-8", "save it as UTF-8")]) from None
    except MarkedYAMLError as error:
        raise CourseError([_syntax_problem(file, text, error)]) from None
    except (YAMLError, RecursionError) as error:
        what = f"this is not YAML ({str(error).splitlines()[0]})"
        raise CourseError([Problem(Place(file), what, "save it as plain UTF-8 text")]) from None
    return Document(data, {(): Place(file)} | reader.places, reader.problems)


@functools.lru_cache(200)  # `serve` reads every lesson again after each edit
def _composed(text: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return YAML(typ="base", pure=True).compose(text)


def _syntax_problem(file: Path, text: str, error: MarkedYAMLError) -> Problem:
    unclosed = "quoted scalar" in (error.context or "") or "simple key" in (error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    what = ", ".join(filter(None, [error.context, error.problem]))
    remedies = (remedy for pattern, remedy in _REMEDIES.items() if re.search(pattern, what))
    remedy = next(remedies, "check the indent, and that quotes and brackets are closed")
    if odd := re.search("^ *(- )?(\\w+:|-)?[\u00a0\u2000-\u200b]", text, re.MULTILINE):
        line = text.count("\n", 0, odd.start()) + 1
        remedy = f"line {line} has a non-breaking space: type an ordinary one"
    elif text.lstrip().startswith("```"):
        remedy = "remove the lines of ``` around it"
    return Problem(
        Place(file, mark.line + 1, mark.column + 1), f"this is not YAML ({what})", remedy
    )


class _Reader:
    def __init__(self, file: Path, text: str) -> None:
        self.file, self.text = file, text
        self.places: dict[KeyPath, Place] = {}
        self.problems: list[Problem] = []

    def value(self, node: Node, path: KeyPath, gaps: int | None) -> Any:
        """`gaps` is the number of blanks in the exercise that this node is part of."""
        self.places.setdefault(path, self._place(node))
        if len(self.places) > MAX_VALUES:
            raise CourseError([Problem(Place(self.file), "too many values", "split the lesson")])
        if isinstance(node, ScalarNode):
            return self._scalar(node, path)
        key, parent = ("", "", *path)[-1], ("", "", *path)[-2]
        in_controls = parent == "controls"  # where the keys are the author's own names
        if not in_controls and (key in _PROSE | _CODE or parent in _PROSE_LISTS):
            return self._typed(node)  # `- Recall: a mean` is a sentence, and `[a, b]` is code
        if path[:-1] == ("macros",):
            return self._typed(node)  # TeX in braces
        is_answer = key in ("solution", "answer") or parent == "alternatives"
        bracketed = gaps is not None and getattr(node, "flow_style", False)
        if bracketed and (is_answer or key == "check"):
            return self._python_list(node, gaps if is_answer else None)
        if bracketed and parent in ("solution", "answer", "check"):
            return self._typed(node)
        if isinstance(node, SequenceNode):
            return [self.value(item, (*path, i), gaps) for i, item in enumerate(node.value)]
        return self._mapping(node, path, gaps)

    def _mapping(self, node: Node, path: KeyPath, gaps: int | None) -> dict[str, Any]:
        pairs = [(str(key.value) if key.id == "scalar" else self._typed(key), key, value)
                 for key, value in node.value]  # fmt: skip
        by_name = {name: value for name, _, value in pairs}
        if "exercise" in by_name and isinstance(by_name.get("code"), ScalarNode):
            gaps = len(blanks.find(by_name["code"].value))
        found: dict[str, Any] = {}
        for name, key, value in pairs:
            if (*path, name) in self.places:
                first = self.places[*path, name].line
                self._report(key, f"`{name}` is repeated (first on line {first})", "keep one")
                continue
            self.places[*path, name] = self._place(key)
            if value.value != "" or value.style:
                found[name] = self.value(value, (*path, name), gaps)
            elif getattr(node, "flow_style", False) and self.text[key.end_mark.index] != ":":
                self._report(key, f"a comma split `{name}` off the value before it", _QUOTE)
        return found

    def _scalar(self, node: ScalarNode, path: KeyPath) -> str:
        typed = self._typed(node)
        key = next((each for each in reversed(path) if isinstance(each, str)), "")
        is_tex = path[:1] == ("macros",)
        if node.style in ("|", ">"):
            start = node.start_mark
            line = self.text.split("\n", start.line + 2)[start.line + 1 :][:1] or [""]
            indent = len(line[0]) - len(line[0].lstrip())
            self.places[*path, "|"] = Place(self.file, start.line + 2, indent + 1)
        if typed.startswith("!") and not typed.startswith("!!str "):
            self._report(node, "YAML takes a leading `!` for a tag and drops the word", _QUOTE)
        elif (
            node.style == '"'
            and (is_tex or re.search(r"\$|\\[(\[]", typed))
            and re.search(_EATEN_TEX, node.value)
        ):
            what = "in double quotes, YAML eats the backslashes of TeX"
            self._report(node, what, "use single quotes")
        elif not node.style and (is_tex or key in PROSE):
            if re.match(r" #[^\s#]", self.text[node.end_mark.index : node.end_mark.index + 3]):
                self._report(node, "YAML takes ` #` for a comment and drops the rest", _QUOTE)
        elif key in _CODE and node.style in (None, ">") and typed.count("\n") > bool(node.style):
            self._report(node, "YAML joins these lines into one", "put a `|` after the key")
        return str(node.value)

    def _python_list(self, node: Node, gaps: int | None) -> Any:
        """Brackets hold one answer for each blank or, with one blank, are part of the answer."""
        typed = self._typed(node)
        if isinstance(node, MappingNode):
            return typed
        items = [each.value if each.id == "scalar" else self._typed(each) for each in node.value]
        if gaps is not None and gaps <= 1:
            lone = len(items) == 1 and node.value[0].id == "scalar"
            return items if lone and (_parsed(items[0]) or not _parsed(typed)) else typed
        # YAML splits at every comma, even the one in `np.dot(a, b)`.
        quoted = any(getattr(each, "style", None) for each in node.value)
        if not quoted and isinstance(tree := _parsed(typed), ast.List):
            return [ast.get_source_segment(typed, each) for each in tree.elts]
        return items

    def _typed(self, node: Node) -> str:
        return self.text[node.start_mark.index : node.end_mark.index].strip()

    def _place(self, node: Node) -> Place:
        return Place(self.file, node.start_mark.line + 1, node.start_mark.column + 1)

    def _report(self, node: Node, what: str, remedy: str) -> None:
        self.problems.append(Problem(self._place(node), what, remedy))


def _parsed(code: str) -> ast.expr | None:
    try:
        return ast.parse(code, mode="eval").body
    except SyntaxError:
        return None

"""The marks by which nbgrader and Otter keep parts of a cell from students."""

import ast
import re
from textwrap import dedent
from typing import NamedTuple

from lab_build.importing.markdown import CALLOUT, LITERAL, unseen
from lab_build.problems import BuildError
from lab_runtime.source import blanks, parsed

SOLUTION, HIDDEN_TESTS, MARK_SCHEME = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"
STUB = re.compile(
    r"^([ \t]*)(?:#+ *YOUR CODE HERE.*\n\1raise NotImplementedError.*|#+ *YOUR CODE HERE.*)$",
    re.MULTILINE | re.IGNORECASE,
)
"""What stands for the solution in the copy that students get."""
_LINE = re.compile(r"#+ ?SOLUTION\b( NO PROMPT)?.*")
_PROMPT = re.compile(r"""\s*(?:\w *= *)?(?:"{3}|'{3});? *# *(BEGIN|END) PROMPT\s*""")
_SEED = re.compile(r"\s*# SEED\s*$", re.MULTILINE)

_WORDS = (
    r"(?i:(?:(?:model|sample|suggested|example|correct|possible)[ ])?"
    r"(?:solutions?|answers?|soln|ans)(?:[ ]key|[ ](?:to[ ]|for[ ])?(?:[a-z]+[ ]?)?\d[\w.]*?)?)"
)
_OPENS = r"(?:[*_]{1,3}|<[A-Za-z][^<>]*>[ ]*)"
_CLOSES = r"(?:[*_]{1,3}|</\w+>)"
_LABEL = re.compile(
    rf"""(?mx) (?<![\w*]){_OPENS}{{1,5}}{_WORDS}{_CLOSES}*:
    | ^[ >]*(?:[-*+][ ])?{_OPENS}{{1,5}}{_WORDS}{_CLOSES}*(?:\.|[ ]*$|[ ]*[—–]|[ ]-)
    | ^[ >]*(?:[-*+][ ])?(?=[A-Z]){_WORDS}:
    | (?:\A|(?<=\n\n))(?=[A-Z]){_WORDS}\.[ ]
    | (?:\*\*|<strong>|<b>)(?:Solution|SOLUTION)(?:\*\*|</strong>|</b>)"""
)
SOLUTION_HEADING = re.compile(
    rf"(?m)^(?:#+ +|<h\d[^<>]*>)\W*{_WORDS}(?:[^\w\n]*(?:</h\d>)?$|:)|^{_WORDS}:?\n[=-]{{2,}}$"
)
_BARE_LABEL = re.compile(
    rf"""(?x)\A(?P<tags>(?:\s|<[^<>]*>)*?)
    (?: (?P<marks>[*_]{{1,3}}){_WORDS}[:.]?(?P=marks)[:.]?
    | <(?P<tag>\w+)>{_WORDS}[:.]?</(?P=tag)>[:.]?
    | \#+[ ]+{_WORDS}(?::|\.?(?=\n|\Z)) | {_WORDS}(?::?\n[=-]{{2,}}|[:.]) )\s*"""
)


class Run(NamedTuple):
    """Neighbouring lines that are all inside a region, or all outside."""

    opening: str | None  # the line that began the region
    text: str


class Split(NamedTuple):
    starter: str
    solution: list[str]
    solved: str


def _mark(edge: str, name: str) -> re.Pattern[str]:
    """In capitals it counts anywhere, as for nbgrader. Otherwise it must be the line's whole."""
    words = f"{edge}[ _]+{name.replace(' ', '[ _]+').removesuffix('S')}S?"
    return re.compile(rf"{words}\b|(?i:^\W*{words}( NO PROMPT)?\W*$)", re.MULTILINE)


def has(text: str, name: str) -> bool:
    return any(_mark(edge, name).search(text) for edge in ("BEGIN", "END"))


def has_solution(code: str) -> bool:
    return has(code, SOLUTION) or bool(_LINE.search(code))


def runs(text: str, name: str) -> list[Run]:
    begin, end = _mark("BEGIN", name), _mark("END", name)
    found: list[tuple[str | None, list[str]]] = [(None, [])]
    for line in text.split("\n"):
        is_inside = found[-1][0] is not None
        opens, closes = begin.search(line), end.search(line)
        if (opens and is_inside) or (closes and not is_inside):
            raise BuildError(f"its BEGIN {name} and END {name} do not pair up")
        if mark := opens or closes:
            # Code may share the mark's line, and is then part of the region.
            code = line[: mark.start()].rpartition("#")[0].rstrip("# \t")
            found[-1][1].extend([code] if code and closes else [])
            found.append((line, [code] if code else []) if opens else (None, []))
        else:
            found[-1][1].append(line)
    if found[-1][0] is not None:
        raise BuildError(f"it has BEGIN {name} and no END {name}")
    return [Run(opening, "\n".join(lines)) for opening, lines in found if lines]


def parted(text: str, name: str) -> tuple[str, str]:
    """What lies outside the regions of this name, and what lies inside."""
    found = runs(text, name)
    outside = "\n".join(run.text for run in found if run.opening is None)
    return outside, "\n".join(run.text for run in found if run.opening is not None)


def answer_start(markdown: str, by_heading: bool) -> int | None:
    """Where a label such as **Answer:** is, or the callout that holds it."""
    text = LITERAL.sub(lambda found: "\0" * len(found[0]), markdown)
    hidden = list(unseen(text))
    found = [*_LABEL.finditer(text), *(SOLUTION_HEADING.finditer(text) if by_heading else ())]
    starts = [x.start() for x in found if not any(x.end() - 1 in span for span in hidden)]
    if not starts:
        return None
    around = (x.start() for x in CALLOUT.finditer(text) if x.start() < min(starts) < x.end())
    return next(around, min(starts))


def without_label(answer: str) -> str:
    return _BARE_LABEL.sub(r"\g<tags>", answer)


def without_ignored(code: str) -> str:
    """Otter drops these lines from every copy, so they are for the author alone."""
    lines = parted(code, "IGNORE")[0].split("\n")
    return _SEED.sub("", "\n".join(x for x in lines if not x.rstrip().endswith("# IGNORE")))


def split(code: str) -> Split:
    """A cell's starter and solution. With no mark, all of it is the solution."""
    if not has_solution(code):
        code = f"# BEGIN SOLUTION\n{code}\n# END SOLUTION"
    starter: list[str] = []
    solved: list[str] = []
    answers: list[str] = []
    is_prompt = False
    for opening, text in runs(_lines_as_regions(code), SOLUTION):
        if opening is None:
            for line in text.split("\n"):
                if mark := _PROMPT.fullmatch(line):
                    is_prompt = mark[1] == "BEGIN"
                else:
                    starter.append(line)
                    solved += [line] * (not is_prompt)
        elif text.strip():
            solved.append(text)
            if "NO PROMPT" not in opening.upper():
                given, answer = _blanked(text)
                starter.append(given + blanks.BLANK)
                answers.append(answer)
    found = Split("\n".join(starter).strip("\n"), answers, "\n".join(solved).strip("\n"))
    gaps = len(blanks.find(found.starter))
    if 0 < gaps == len(answers) and _same(blanks.fill(found.starter, answers), found.solved):
        return found
    # Filling blanks would not give the solution, so the starter has none.
    plain = blanks.fill(found.starter, ["..."] * gaps) if gaps else found.starter
    return Split(plain.strip("\n") or "...", [found.solved], found.solved)


def _lines_as_regions(code: str) -> str:
    """Otter's `# SOLUTION`. At either end of a statement of several lines, it hides them all."""
    statements = [x for x in ast.walk(parsed(code)) if isinstance(x, ast.stmt)]
    spans = [(x.lineno - 1, x.end_lineno or 0) for x in statements if not hasattr(x, "body")]
    lines, in_region = code.split("\n"), False
    hidden: dict[tuple[int, int], str] = {}
    for number, line in enumerate(lines):
        in_region ^= has(line, SOLUTION)
        if mark := _LINE.search(line):
            lines[number] = line[: mark.start()].rstrip()
            if not (in_region or lines[number]):  # alone on its line, it hides all that follows
                hidden[number, len(lines)], in_region = "", True
            elif not in_region:
                ends = (x for x in spans if number in (x[0], x[1] - 1))
                hidden[next(ends, (number, number + 1))] = mark[1] or ""
    for start, end in hidden:
        if not any(a <= start and end <= b for a, b in hidden.keys() - {(start, end)}):
            lines[start] = f"# BEGIN SOLUTION{hidden[start, end]}\n{lines[start]}"
            lines[end - 1] += "\n# END SOLUTION"
    return "\n".join(lines)


def _blanked(region: str) -> tuple[str, str]:
    """What the student is given before the blank, and what fills it."""
    code = dedent(region).strip("\n").rstrip()
    indent = re.findall(r"(?m)^[ \t]*(?=\S)", region)[0]
    match parsed(code).body:
        case [ast.Assign(lineno=1) | ast.Return(lineno=1)]:
            if given := re.match(r"return +|[^=#(\n]+= *", code):
                return indent + given[0], code[given.end() :]
    return indent, code


def _same(first: str, second: str) -> bool:
    return ast.dump(parsed(first)) == ast.dump(parsed(second))

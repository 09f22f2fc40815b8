"""Finds and fills the blanks in an exercise's code, which need not be valid Python."""

import re

_TOKEN = re.compile(
    r"""
    (?P<comment>\#.*)
    | (?P<string>\"{3}[\s\S]*?\"{3} | '{3}[\s\S]*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*')
    | (?P<blank>\b_{3,}\b)
    """,
    re.VERBOSE,
)
_IN_STRING = re.compile(r"\b_{6}\b")
_USED_AS_NAME = re.compile(r"\b___\b[\w, )]*(=(?!=)|\bin\b)")


def find(code: str, in_strings: bool = True) -> list[tuple[int, int]]:
    spans = []
    for token in _TOKEN.finditer(code):
        if token["blank"]:
            spans.append(token.span())
        elif token["string"] and in_strings:
            spans += [blank.span() for blank in _IN_STRING.finditer(code, *token.span())]
    return spans


def lines_left(code: str, starter: str) -> list[int]:
    """The lines that still hold a blank, going by the kinds of blank that the starter had."""
    spans = find(code, in_strings=find(starter) != find(starter, in_strings=False))
    if _USED_AS_NAME.search(code) and not _USED_AS_NAME.search(starter):
        spans = [(start, end) for start, end in spans if end - start > 3]
    return sorted({code.count("\n", 0, start) + 1 for start, _ in spans})


def fill(starter: str, answers: list[str]) -> str:
    """Put the answers in the blanks. Where there is none, the one answer is the whole code."""
    spans = find(starter)
    if not spans:
        return answers[0]
    code = starter
    for (start, end), answer in reversed(list(zip(spans, answers, strict=True))):
        line = code[code.rfind("\n", 0, start) + 1 : start]
        indent = line[: len(line) - len(line.lstrip())]
        code = code[:start] + answer.strip().replace("\n", "\n" + indent) + code[end:]
    return code

"""Rewrites a lesson's Markdown so that Jupyter shows it as the lesson's page does."""

import base64
import mimetypes
import re
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lab_build.course import Course
from lab_build.locations import digest

_BLOCKS = MarkdownIt("js-default").use(dollarmath_plugin).disable("inline")
_INLINE = re.compile(
    r"""
    (?P<dollar>\\\$)
    | \\. | (`+).+?\2 | \$\$.+?\$\$ | \$(?:\\.|[^$\\])+\$  # escapes, code and TeX stay as they are
    | <[A-Za-z][\w+.-]+:[^\s<>]*>                          # and so does a link in angle brackets
    | (?P<opening>\]\(\s*|^\[[^]\n]+\]:[ ]*) (?P<target><[^<>\n]+>|(?:[^\s()]|\([^\s()]*\))+)
    | (?P<tag><)(?=[A-Za-z/!?])
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def markdown_cell(text: str, course: Course) -> dict[str, Any]:
    """Its images are attached, so that they travel with a downloaded notebook."""
    attachments = {}

    def rewrite(match: re.Match[str]) -> str:
        if match["dollar"]:  # MathJax pairs dollar signs, but never across elements
            return r"<span>\$</span>"
        if match["tag"]:
            return "&lt;"
        if not match["target"]:
            return match[0]
        target = PurePosixPath(unquote(match["target"].strip("<>").partition("#")[0]))
        if target.suffix == ".html" and str(target.with_suffix("")) in course.lessons:
            return match["opening"] + match["target"].replace(".html", ".ipynb")
        kind = mimetypes.guess_type(target.name)[0] or ""
        file = (course.folder / target).resolve()
        if kind.startswith("image/") and file.is_relative_to(course.folder.resolve()):
            if file.is_file():
                name = digest([str(target)]) + target.suffix
                attachments[name] = {kind: base64.b64encode(file.read_bytes()).decode()}
                return f"{match['opening']}attachment:{name}"
        return match[0]

    lines = [f"{line}\n" for line in text.split("\n")]
    literal = ("fence", "code_block", "math_block")
    blocks = [each.map for each in _BLOCKS.parse(text) if each.type in literal and each.map]
    source, done = "", 0
    for start, end in [*blocks, [len(lines), len(lines)]]:
        source += _INLINE.sub(rewrite, "".join(lines[done:start])) + "".join(lines[start:end])
        done = end
    cell = {"cell_type": "markdown", "metadata": {}, "source": source.rstrip()}
    return cell | ({"attachments": attachments} if attachments else {})

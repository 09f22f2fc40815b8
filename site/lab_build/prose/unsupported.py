"""What other tools render and we do not. It is sought outside code, maths, comments and escapes."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lab_build.problems import Place, Problem
from lab_build.prose.markdown import QUARTO_LABEL

CITATION = "there is no bibliography to look it up in", "write the citation out, or in a footnote"
INLINE_CODE = "code in prose is not run", "write its value, or show it in a demo"
# What shows that a line which starts with % is not one of MyST's comments.
AFTER_PERCENT = r"(?:of|in|per|is|change|increase|decrease|difference)\b"
HIDING = (
    r"""(?:(?<=\s)hidden(?=[\s=/>])(?=(?:[^<>"']|"[^"]*"|'[^']*')*>)"""
    r"|display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:opacity|font-size)\s*:\s*0(?!\.?\d*[1-9]))"
)
"""What in an HTML tag keeps its element from view."""
_TAGS = (
    r"(?:a|audio|b|blockquote|br|button|center|code|details|div|em|embed|figure|font|h\d|hr|i"
    r"|iframe|img|input|kbd|mark|object|ol|p|pre|s|script|section|small|span|strong|style|svg"
    r"|table|tt|u|ul|li|video)"
)
# An address in a tag is not searched, and may have taken the tag's end along.
_TAG_END = r"""(?: +(?:open|controls))*(?:\s+[\w-]+ *=(?:[^<>]*>| *["'][^<>\s]*)| */?>)"""
_TABLE = "write it with bars, as `| a | b |` above `|---|---|`, with as many cells in each"


class _Rule(NamedTuple):
    pattern: str
    what: str
    remedy: str
    is_advice: bool = False


_RULES = (
    _Rule(r"<!--", "this comment never ends", "close it with `-->`"),
    _Rule(
        r"^[ >]*\$\$(?!\$)|\$\$(?=[^\n$]*[\\^_=])|\$ ?\\[A-Za-z]+|\\[(\[]",
        "this formula never ends",
        r"close it in the same paragraph, or write a plain dollar sign as \$",
    ),
    _Rule(
        rf"(?<![\d\0]\n)^ *%(?! {AFTER_PERCENT})[^|\n]*(?=\n)",
        "this could be a comment or text",
        r"put a comment between `<!--` and `-->`, or write a percent sign as \%",
    ),
    _Rule(r"^[ >]*:{3,}.*", "this belongs to no block", "open and close a block in one `text`"),
    _Rule(rf"\[-?@(?!{QUARTO_LABEL})[A-Za-z][^]\n]*\]|\\cite\w*\{{[^}}]*\}}", *CITATION),
    _Rule(rf"(?<![^\s(\[])@(?!{QUARTO_LABEL})[A-Za-z][\w:-]*(?:19|20)\d\d\w*", *CITATION),
    _Rule(r"\{\{<.*?>\}\}", "shortcodes are not expanded", "write out what it stands for"),
    _Rule(
        r"\\(?!(?:eq)?ref\b)[A-Za-z]+\*?\{[^}\n]*\}?",
        "this is LaTeX outside a formula",
        "write it in Markdown, or between dollar signs if it is maths",
    ),
    _Rule(
        r"\A\s*---\n[\w-]+:.*(?=\n(?:.*\n)*?---$)",
        "front matter is not read",
        "remove it; the title goes in `title`, and macros in course.yaml",
    ),
    _Rule(r"^ *\{[#.][A-Za-z][^{}\n]*\} *$", "these attributes belong to nothing", "remove them"),
    _Rule(r"^ *(?:#\.|\(@[\w-]*\)) ", "this kind of list is not supported", "number it with `1.`"),
    _Rule(r"^ *\+(?:[-=:]{3,}\+)+ *$", "grid tables are not supported", _TABLE),
    _Rule(r"^ *-{3,}(?: +-{3,})+ *(?=\n *\S)", "tables without bars are not supported", _TABLE),
    _Rule(
        rf"(?i)<{_TAGS}\s[^<>]*?{HIDING}[^<>]*>",
        "HTML is shown as text, so what this hides would be seen",
        "put it between `<!--` and `-->`, or in `::: {.solution}`",
    ),
    _Rule(
        rf"(?i)<details{_TAG_END}",
        "HTML is shown as text, so what this folds away would be seen",
        "write `::: {.solution}` around an answer, or else `:::{dropdown}`",
    ),
    _Rule(
        r"(?<![^\s(])\\(?!(?:eq)?ref\b)[A-Za-z]{2,}",
        "this is shown as it is typed",
        "put maths between dollar signs, and code between backticks",
        is_advice=True,
    ),
    _Rule(
        rf"(?i)<{_TAGS}{_TAG_END}",
        "HTML is shown as text",
        "write it in Markdown",
        is_advice=True,
    ),
)


def found_in(plain: str, at: Callable[[int], Place]) -> Iterator[Problem]:
    """One fault a line is enough. Advice names each different thing in a line that has none."""
    faulty, advised = set(), set()
    for rule in _RULES:
        for found in re.finditer(rule.pattern, plain, re.MULTILINE):
            line = plain.count("\n", 0, found.end())
            quoted = " ".join(found[0].replace("\0", "").split())[:60]
            if line not in faulty and (line, quoted) not in advised:
                yield Problem(at(line), f"`{quoted}`: {rule.what}", rule.remedy, rule.is_advice)
                advised.add((line, quoted))
                faulty |= set() if rule.is_advice else {line}


def is_broken_table(paragraph: str) -> tuple[str, str] | None:
    if re.search(r"^(?=.*\|)\|? *:?-{2,}:? *(?:[|+] *:?-+:? *)*\|? *$", paragraph, re.MULTILINE):
        return "this cannot be read as a table", _TABLE
    return None

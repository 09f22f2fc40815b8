"""Tells where a formula begins and ends, and when a dollar sign or a bracket is just that."""

import re
from typing import NamedTuple

from lab_build.prose.macros import definition_at

_ENVIRONMENT = re.compile(
    r"""\\begin\{((?:equation|multline|gather(?:ed)?|(?:fl)?align(?:ed)?(?:at)?|eqnarray|split
    |displaymath|array|[dr]?cases|[pbBvV]?matrix)\*?)\}.*?\\end\{\1\}""",
    re.VERBOSE | re.DOTALL,
)
_WORDS_IN_TEX = r"\\(?:text\w*|[mh]box)\s*\{[^{}]*\}"
_SAME_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
# An atomic group, since Python 3.11.2 (Debian 12's) gets `++` wrong here.
_SINGLE = re.compile(rf"\$((?>(?:{_WORDS_IN_TEX}|\\.|(?![$\\]){_SAME_PARAGRAPH})+))\$", re.DOTALL)
_DOUBLE = re.compile(r"\$\$((?:\\.|[^\\])+?)\$\$", re.DOTALL)
# Jupyter doubles the backslash.
_ROUND = re.compile(rf"(\\\\?)\(({_SAME_PARAGRAPH}+?)\1\)")
_SQUARE = re.compile(r"(\\\\?)\[(.+?)\1\]", re.DOTALL)
_LABEL = re.compile(r"\s*\{\s*#([^\s{}]+)[^{}\n]*\}|[ \t]*\(([A-Za-z][\w:.-]*)\)(?=[ \t]*$)", re.M)

_COMMAND = re.compile(r"\\[A-Za-z]")
_SIGN = re.compile(r"[\\^_={}]")
_WORD = r"(?!(?:log|ln|exp|sin|cos|max|min|mod)\b)[^\W\d_]{2,}"
_SENTENCE = re.compile(rf"(?:^|[\w,.;:)%*])\s+{_WORD}[,.]?\s+(?:$|[\w(\[\"']|\*\S|\*$)")
_NEW_BLOCK = re.compile(r"\n\s*(?:[-+*#]|\d+[.)])\s|\n\s*\|")


class Formula(NamedTuple):
    tex: str
    end: int
    display: bool = False
    label: str = ""


def formula_at(text: str, start: int, limit: int) -> Formula | None:
    before = text[start - 1 : start]
    opens_line = not text[text.rfind("\n", 0, start) + 1 : start].strip(" \t>")
    if found := _DOUBLE.match(text, start, limit):
        is_spread = re.search(r"\n[ \t>]*\n", found[1])
        is_prose = _reads_as_words(found[1]) and (is_spread or not _SIGN.search(found[1]))
        if opens_line or not is_prose:
            return _display(found[1], text, found.end())
    elif found := _SINGLE.match(text, start, limit):
        if re.fullmatch(r"`[^`]+`", found[1]):  # GitHub's form
            return Formula(found[1][1:-1], found.end())
        if _dollars_hold_maths(found[1], before, text[found.end() : found.end() + 1]):
            return Formula(found[1], found.end())
    elif found := _ROUND.match(text, start, limit):
        if _SIGN.search(found[2]) or not re.search(rf"{_WORD}\s+{_WORD}", found[2]):
            return Formula(found[2], found.end())
    elif found := _SQUARE.match(text, start, limit):
        # In plain Markdown these are escaped brackets, as in \[1\] and x\[i\].
        is_set_apart = found[2][0].isspace() and found[2][-1].isspace()
        has_signs = re.search(r"\\[A-Za-z]|(?<!\\)[\^_=+]", found[2]) and not before.isalnum()
        if is_set_apart or _COMMAND.search(found[2]) or (has_signs and '"' not in found[2]):
            return _display(found[2], text, found.end())
    elif found := _ENVIRONMENT.match(text, start, limit):
        return _display(found[0], text, found.end())
    elif definition := definition_at(text[:limit], start):
        return Formula(text[start : definition.end], definition.end)
    return None


def _display(tex: str, text: str, end: int) -> Formula:
    label = _LABEL.match(text, end)
    # MyST's label, and not a remark such as (OLS), follows a line of its own or is no plain word.
    if not label or not (label[1] or re.search(r"\n[ >]*\Z", tex) or not label[2].isalpha()):
        return Formula(tex, end, True)
    return Formula(tex, label.end(), True, label[1] or label[2])


def _reads_as_words(tex: str) -> bool:
    return bool(_SENTENCE.search(re.sub(rf"{_WORDS_IN_TEX}|\\[A-Za-z]+", "x", tex)))


def _dollars_hold_maths(tex: str, before: str, after: str) -> bool:
    """Pandoc's rule is that no space is just inside either sign and no digit follows the second.
    What is plainly TeX may break it, and what is plainly not is text although it keeps it."""
    has_command, has_signs = bool(_COMMAND.search(tex)), bool(_SIGN.search(tex))
    is_amount, is_words = tex.strip()[:1].isdigit(), _reads_as_words(tex)
    if tex.count("`") % 2 or (is_amount and re.search(r"<!--|(?<!\\)\\[(\[]", tex)):
        return False  # the second is in code, or beyond a comment or another formula
    if re.match(r"[.)]+[\s|,.;:]", tex):  # price ($) and wage ($)
        return False
    if tex != tex.strip() or _NEW_BLOCK.search(tex):  # Jupyter's $ x^2 $
        if tex[-1].isspace() and re.match(r"[\w\\$]", after):  # the second opens something
            return False
        if has_command:
            return not is_words or (tex[0].isspace() and tex[-1].isspace())
        is_letters = re.search("[A-Za-z]", tex) and not re.search(r"[a-z]{2}|\n", tex)
        return bool(has_signs or is_letters) and not (is_amount or is_words or " | " in tex[:3])
    if after.isdigit():  # 2$\times$2 and p$<$0.05, but not $5-$10
        is_operator = has_command or re.fullmatch(r"[-+<>=]+|[\^_]\S+", tex)
        return bool(is_operator) and not (is_amount or is_words)
    if has_command:
        return True
    is_unbalanced = tex.count("|") % 2 or tex.count("(") > tex.count(")") + tex.count("]")
    ordinary = (
        is_words and (is_amount or before.isalnum() or after.isalnum()),  # $5, or 5$
        before.isalpha() and after.isalpha() and re.fullmatch(r"[^\W\d_].+\w", tex),  # d$y ~ d$x
        is_amount and re.search(r"\s", tex) and re.match(r"[\w\\]", after),  # $5 for **$x$**
        not has_signs and before.isdigit() and tex[-1].isdigit(),  # 5$-10$
        is_amount and is_unbalanced and (" | " in tex or not has_signs),  # $5 (US$)
        not has_signs and re.match(r"(?s)[)\],;].|/[^(]", tex),  # $/kg or US$
    )
    return not any(ordinary)

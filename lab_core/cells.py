"""From the text of a file's cells to columns of numbers, truth values or text."""

import re
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from .arrays import Column

MISSING = frozenset({"", "NA", "#N/A"})
# Among numbers these can only mean "missing"; among words they may be real values.
MISSING_NUMBER = frozenset({"na", "n/a", "n.a.", "nan", "null", "none", "<na>", "."})
_TRUTH = {"true": True, "false": False}
_PLAIN = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
# With more kinds of word than this among its numbers, a column is taken for labels.
MAX_STRAY_WORDS = 5


@cache
def _formatted(decimal: str) -> re.Pattern[str]:
    """A number as a spreadsheet shows it: with grouped thousands, a currency or a per cent sign."""
    group = rf"[{',' if decimal == '.' else '.'}'’\s]"
    return re.compile(
        rf"""(?P<sign>[-+(]?) (?:[$€£¥₹]\s?)? (?P<inner>[-(]?) (?=[{decimal}]?[0-9])
        (?P<whole>[1-9][0-9]{{0,2}} (?:(?:,[0-9]{{2}})+(?=,))? (?:{group}[0-9]{{3}})+ | [0-9]*)
        (?:[{decimal}](?P<fraction>[0-9]*))? (?:[eE](?P<power>[-+]?[0-9]{{1,4}}))?
        \s? (?P<unit>[%$€£¥₹]?) (?P<close>\)?)""",
        re.VERBOSE,
    )


def to_number(cell: str, decimal: str) -> float | None:
    """The number in a cell, given the decimal mark, or None if it holds none."""
    if decimal == "." and _PLAIN.fullmatch(cell):
        return float(cell)
    cell = cell.replace("−", "-")
    if cell.lower().lstrip("+-") == "inf":
        return -np.inf if cell[0] == "-" else np.inf
    if not (any(map(str.isdigit, cell)) and (match := _formatted(decimal).fullmatch(cell))):
        return None
    sign = match["sign"] + match["inner"]
    if len(sign) > 1 or (sign == "(") != bool(match["close"]):
        return None
    whole = "".join(filter(str.isdigit, match["whole"]))
    power = int(match["power"] or 0) - 2 * (match["unit"] == "%")
    return float(f"{'-' * (sign in ('-', '('))}0{whole}.{match['fraction'] or 0}e{power}")


def reads_as_number(cell: str) -> bool:
    return any(to_number(cell.strip(), mark) is not None for mark in ".,")


def decimal_marks(cells: Collection[str]) -> set[str]:
    """The decimal marks that cells prove: 1,5 proves the comma, but 1,500 proves nothing."""
    proven: set[str] = set()
    has_comma = any("," in cell for cell in cells)
    for cell in cells:
        if "." in cell or "," in cell:
            marks = [mark for mark in ".," if to_number(cell, mark) is not None]
            proven.update(marks if len(marks) == 1 else [])
            if len(proven) == 2 or (proven == {"."} and not has_comma):
                break
    return proven


def to_text(cells: Sequence[str], missing: Collection[str]) -> Column:
    return np.array([None if cell in missing else cell for cell in cells], dtype=object)


def to_column(
    name: str, cells: Sequence[str], lines: Sequence[int], marks: str, missing: Collection[str]
) -> Column:
    """Numbers if the cells hold numbers, else truth values or text.

    `marks` holds the decimal marks still possible. If they give different values, that is an error.
    """
    filled = {c for c in cells if c not in missing and c.lower() not in MISSING_NUMBER}
    if filled and all(cell.lower() in _TRUTH for cell in filled):
        return np.array([_TRUTH.get(cell.lower()) for cell in cells])
    numbers = {cell: to_number(cell, marks[0]) for cell in filled}
    words = {cell for cell, value in numbers.items() if value is None}
    if words:
        mixed = len(marks) > 1 and all(map(reads_as_number, words))
        n_words = sum(cell in words for cell in cells)
        mostly_numbers = 2 * n_words <= sum(cell in filled for cell in cells)
        if not (mixed or (mostly_numbers and len(words) <= MAX_STRAY_WORDS)):
            return to_text(cells, missing)
        line, word = next((n, c) for n, c in zip(lines, cells, strict=True) if c in words)
        if mixed:
            raise ValueError(
                f"line {line}: column {name!r} mixes decimal points with decimal commas, as in "
                f"{word!r}. Use one kind throughout."
            )
        raise ValueError(
            f"line {line}: column {name!r} holds numbers, but this line has {word!r}. Correct the "
            f"cell; or pass missing=[{word!r}] if it marks a missing value, or text=[{name!r}] "
            "if the column holds labels."
        )
    long = [numbers[cell] for cell in filled if len(cell) > 15 and cell.isdigit()]
    if len(set(long)) < len(long):  # identifiers, which float64 could not tell apart
        return to_text(cells, missing)
    if len(marks) > 1:
        for line, cell in zip(lines, cells, strict=True):
            if cell in filled and (other := to_number(cell, marks[1])) != numbers[cell]:
                raise ValueError(
                    f"line {line}: {cell!r} in column {name!r} could mean {numbers[cell]:.15g} "
                    f"or {other:.15g}. Pass decimal='.' or decimal=','."
                )
    return np.array([numbers.get(cell, np.nan) for cell in cells], dtype=np.float64)

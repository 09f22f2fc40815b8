"""Marks a question: a set of choices, or a number as a person types it."""

import math
import re

from lab_runtime.lesson import Cell
from lab_runtime.verdicts import Verdict, verdict

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def mark(cell: Cell, answer: str | list[str]) -> Verdict:
    """A choice is named by its key, which outlasts a reordering."""
    if not answer or (isinstance(answer, str) and not answer.strip()):
        return verdict("blank", "Choose an answer." if "choices" in cell else "Type a number.")
    if "choices" in cell:
        return _choices(cell, set(answer))
    return _number(cell, str(answer))


def _choices(cell: Cell, chosen: set[str]) -> Verdict:
    right = {key for key, correct in cell["choices"].items() if correct}
    if chosen == right:
        return verdict("correct")
    if chosen < right:
        return verdict("wrong", "Right so far, but there is more to tick.")
    return verdict("wrong", "At least one of these does not hold." if len(right) > 1 else "")


def _number(cell: Cell, typed: str) -> Verdict:
    text = typed.strip().removesuffix(cell["unit"])
    text = re.sub(r"\s", "", text).replace("−", "-").replace("–", "-")
    readings = []
    if _GROUPED.fullmatch(text):
        readings.append(text.replace(",", ""))
    if _NUMBER.fullmatch(text.replace(",", ".")):
        readings.append(text.replace(",", "."))
    if not readings:
        return verdict("blank", "Type a number alone, such as 12.5 or -0.03.")
    if len(readings) > 1:
        either = " or ".join(f"`{each}`" for each in readings)
        return verdict("blank", f"That comma could mean {either}. Type the one that you mean.")

    def near(target: dict[str, float], number: float = float(readings[0])) -> bool:
        slack = target["tolerance"] * (1 + 1e-9)  # 0.4 - 0.3 is a shade over 0.1
        return math.isclose(number, target["answer"], rel_tol=1e-9, abs_tol=slack)

    if near(cell):
        return verdict("correct")
    for number, mistake in enumerate(cell["mistakes"]):
        if near(mistake):
            return verdict("wrong", mistake=number)
    return verdict("wrong", "Check the sign." if near(cell, -float(readings[0])) else "")

"""The shape of the reply to a check."""

from typing import Any, Literal

from lab_runtime.markup import sentence, shortened

Verdict = dict[str, Any]


def verdict(
    kind: Literal["correct", "wrong", "blank", "error", "broken"],
    message: str = "",
    mistake: int | None = None,
) -> Verdict:
    """`mistake` numbers one of the cell's listed mistakes, whose feedback the page holds."""
    feedback = [sentence(shortened(message, 2000))] if message else []
    return {"verdict": kind, "feedback": feedback, "mistake": mistake}


def broken(cause: str) -> Verdict:
    text = "This exercise is faulty, which is not your doing. Please tell your instructor:"
    return verdict("broken", f"{text} {cause}") | {"cause": cause}

"""The rule of marks: which of a cell's answers count, and what it earns by their verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lab_build.course.cells import Exercise, Graded, Written
from lab_build.grading.answers import Offered
from lab_build.grading.hand_ins import HandIn
from lab_build.render.editions import Edition
from lab_runtime.protocol import Answer, Node, Verdict

Standing = Literal["passed", "wrong", "unfinished", "by hand"]


class Mark(NamedTuple):
    standing: Standing
    points: float | None  # None where they are the instructor's to give
    note: str = ""
    mistakes: frozenset[str] = frozenset()  # the keys of those that were handed in
    answer: Answer = ""  # the one that was marked
    feedback: list[Node] = []  # noqa: RUF012  (never changed)
    mistake: int | None = None
    output: list[Node] = []  # noqa: RUF012
    saw_solution: bool = False  # before passing


@dataclass
class Marked:
    hand_in: HandIn
    marks: dict[str, Mark] = field(default_factory=dict)  # by cell; absent if it was not tried


def counted(
    hand_in: HandIn, cell: Graded, edition: Edition, parts: list[Exercise], is_judged_in_page: bool
) -> Iterator[tuple[Offered, dict[str, str]]]:
    """Each with the code of the earlier parts that it is judged on."""
    own = {x.id: _left_in(hand_in, x) for x in parts if isinstance(cell, Exercise)}
    for offered in hand_in.answers.get(cell.id, []):
        text = offered.answer.strip() if isinstance(offered.answer, str) else offered.answer
        is_tried = text not in ([], "", getattr(cell, "code", "").strip())
        # Where the page gives no verdict, a file could offer every choice as a pass.
        if is_tried and not (offered.was_reset if is_judged_in_page else offered.is_pass):
            is_current = (
                offered.revision in (None, edition.revision, edition.keyless)
                and offered.key in (None, edition.key)
                and (offered.given is None or offered.given.keys() == own.keys())
            )
            yield offered._replace(is_outdated=not is_current), own | (offered.given or {})


def _left_in(hand_in: HandIn, part: Exercise) -> str:
    """As in the page, a part that is back at its start goes by its pass."""
    offered = hand_in.answers.get(part.id, [])
    left = [x.answer for x in offered if not (x.is_pass or x.was_reset)]
    found = (*left, *(x.answer for x in offered if x.verdict == "correct"))
    return str(next((x for x in found if x != part.code.rstrip()), part.code))


def share_of(found: Verdict) -> float:
    return 1 if found["verdict"] == "correct" else found.get("share", 0)


def mark(cell: Graded, judged: Sequence[tuple[Offered, Verdict]]) -> Mark:
    """A cell earns what the best of its answers earns now. If that is less than all, and the
    failure may be ours or a correction's, the instructor decides."""
    offered, found = max(reversed(judged), key=lambda each: share_of(each[1]))
    if isinstance(cell, Written):
        return Mark("by hand", None, answer=offered.answer, saw_solution=offered.saw_solution)
    points = round(cell.worth * share_of(found), 6)
    made = Mark("wrong", points, answer=offered.answer, feedback=found["feedback"])
    if found["verdict"] == "correct":
        passed = (x for x, each in judged if each["verdict"] == "correct")
        return made._replace(standing="passed", saw_solution=all(x.saw_solution for x in passed))
    for each, result in judged:
        if why := _doubt(each, result):
            note, said = f"mark by hand, as {why}", result["feedback"]
            return Mark("by hand", None, note, answer=each.answer, feedback=said)
    if any(each.verdict == "correct" for each, _ in judged):
        made = made._replace(note="the file says that it passed, but it does not")
    if found["verdict"] == "blank":
        return made._replace(standing="unfinished")
    if found["mistake"] is not None:
        met = frozenset({cell.mistakes[found["mistake"]].key})
        return made._replace(mistakes=met, mistake=found["mistake"])
    ticked = found.get("ticked", offered.answer if isinstance(offered.answer, list) else [])
    return made._replace(mistakes=frozenset(ticked))


def _doubt(offered: Offered, found: Verdict) -> str | None:
    if "cause" in found:
        return found["cause"][:200]
    if not offered.is_outdated:
        return None
    if offered.verdict == "correct" or (offered.is_pass and not share_of(found)):
        return "it passed an earlier version but fails this one"
    if offered.verdict is None and found["verdict"] != "blank":
        return "it answers an earlier version but fails this one"
    return None

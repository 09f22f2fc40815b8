"""Reads one cell's record in a hand-in, of either version, for the answers in it."""

from typing import Any, NamedTuple, TypeGuard

from lab_runtime.protocol import Answer

MOST_PASSES = 10
Record = dict[str, Any]


class Offered(NamedTuple):
    """An answer, with what the file says of it."""

    answer: Answer
    revision: str | None  # of the cell that it was given to
    wording: dict[str, str]  # of that cell's choices
    verdict: object  # that the page gave it then
    given: dict[str, str] | None  # for a pass, the earlier answers that it was built on
    saw_solution: bool  # before it was given
    was_reset: bool = False  # and nothing has been typed since
    key: str | None = None  # for a pass, the last that it held on
    is_outdated: bool = False  # the cell has been corrected since, as `marks.counted` finds

    @property
    def is_pass(self) -> bool:
        """Whole or in part. The other kind is the answer that was left in the cell."""
        return self.given is not None


class CellRecord(NamedTuple):
    answers: list[Offered]  # those that the page had passed, newest first, then the one left
    mistakes: set[str]  # that the page noted on the way
    is_damaged: bool


def read(work: object) -> CellRecord:
    if not isinstance(work, dict):
        return CellRecord([], set(), True)
    drafts = _records([work, *(each.get("work") for each in _records(work.get("shelf")))])
    passes = _records(work.get("passes"))[::-1]
    passes += [{"answer": x.get("passed"), "revision": x.get("revision")} for x in drafts]  # v. 1
    passes = [each for each in passes if each.get("answer") is not None][:MOST_PASSES]
    (told,) = _records([work.get("told")]) or [work]  # version 1 had only the `verdict`
    found = [
        _offered(x, "in part" if "share" in x else "correct", _texts_by_key(x.get("given")))
        for x in passes
    ]
    if work.get("answer") is not None:
        verdict = told.get("verdict") if told.get("answer") == work["answer"] else None
        found.append(_offered(work, verdict, None))
    elif (shelf := _records(work.get("shelf"))) and shelf[-1].get("reason") == "reset":
        found += [
            _offered(each, None, None, was_reset=True)
            for each in _records([shelf[-1].get("work")])
            if each.get("answer") is not None
        ]
    met = (each.get("mistakes") for each in drafts)
    mistakes = {key for keys in met if _is_texts(keys) for key in keys}
    return CellRecord([each for each in found if each], mistakes, None in found)


def _offered(
    record: Record, verdict: object, given: dict[str, str] | None, was_reset: bool = False
) -> Offered | None:
    answer, revision = record["answer"], record.get("revision")
    if not (isinstance(answer, str) or _is_texts(answer)):
        return None
    revision = revision if isinstance(revision, str) else None
    wording, peeked = _texts_by_key(record.get("wording")), record.get("peeked") is True
    key = record.get("key") if isinstance(record.get("key"), str) else None
    key = "" if record.get("lapsed") is True else key  # it names one that the answer failed
    return Offered(answer, revision, wording, verdict, given, peeked, was_reset, key)


def _records(value: Any) -> list[Record]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _texts_by_key(value: Any) -> dict[str, str]:
    return value if isinstance(value, dict) and _is_texts(list(value.values())) else {}


def _is_texts(value: Any) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)

"""Says how an answer differs from the key: only what can be seen, and never the key's value."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from lab_runtime.checking.alignment import Pair, texts_in
from lab_runtime.checking.comparison import allowance, matches, within
from lab_runtime.checking.values import DATE, DURATION, TEXT, Floats, numbers_in

if TYPE_CHECKING:
    from lab_runtime.protocol import Grid, Standard, Value

_TAGS = {TEXT: "text", DATE: "a date", DURATION: "a duration"}


def diagnose(pair: Pair, standard: Standard, first_nan: tuple[str, int] | None = None) -> str:
    name, got, expected = pair.name, pair.got, pair.expected
    if got["kind"] == "undefined" and "raised" in got:
        return f"The check looks at `{name}`, which after your code raises {got['raised']}"
    if got["kind"] == "undefined":
        where = "which is where the check looks for the answer"
        return f"Your code does not define `{got['name']}`, {where}."
    if pair.mismatch:
        return pair.mismatch
    if got["kind"] == "grid" and expected["kind"] == "grid":
        if got["shape"] != expected["shape"]:
            more = _about_shapes(got, expected, standard)
            return f"`{name}` should be {_kind(expected)}, but it is {_kind(got)}.{more}"
        with np.errstate(all="ignore"):
            return _elements(pair, got, expected, standard, first_nan)
    if got["kind"] == "drawing" and expected["kind"] == "drawing":
        from lab_runtime.checking.plots.difference import difference

        return difference(got, expected, standard) or ""
    if got["kind"] == expected["kind"]:
        return f"`{name}` is not right yet."
    return f"`{name}` should be {_kind(expected)}, but it is {_kind(got)}."


def _kind(value: Value) -> str:
    if value["kind"] == "other":
        uncalled = "a function, which is called by putting brackets after it"
        return uncalled if value["type"] == "function" else f"a `{value['type']}`"
    if value["kind"] != "grid":
        return "`None`" if value["kind"] == "none" else f"a {value['kind']}"
    shape = tuple(value["shape"])
    if not shape:
        return (
            "`True` or `False`" if value["holds"] == "truth" else _element(texts_in(value).item())
        )
    noun = "table" if value["form"] == "table" else "array"
    return (
        f"an empty {noun}"
        if 0 in shape
        else f"{'an' if noun == 'array' else 'a'} {noun} of shape `{shape}`"
    )


def _element(text: str | None) -> str:
    return _TAGS.get((text or " ")[0], "a single number")


def _about_shapes(got: Grid, expected: Grid, standard: Standard) -> str:
    if not (got["numbers"] and expected["numbers"]) or got["texts"] or expected["texts"]:
        return ""
    have, want, allowed = numbers_in(got), numbers_in(expected), allowance(expected, standard)
    if have.T.shape == want.shape and want.ndim == 2 and within(have.T, want, allowed).all():
        return " Its transpose is right."
    if have.size == want.size and within(have.reshape(want.shape), want, allowed).all():
        how = ".item()" if not want.ndim else ".ravel()" if want.ndim == 1 else ".reshape()"
        return " It has the right numbers" + (
            f", and `{how}` changes an array's shape." if got["form"] == "array" else "."
        )
    if want.ndim == 1 and have.shape == want.shape * 2 and len(want) > 2 and np.ptp(have) > 0:
        with np.errstate(all="ignore"):
            is_outer = np.allclose(
                have + have[0, 0], have[:, :1] + have[:1], atol=1e-9 * np.ptp(have)
            )
        if is_outer:
            return (
                " That is what a column `(n, 1)` plus or minus a flat `(n,)` array broadcasts to."
            )
    return ""


def _elements(
    pair: Pair, got: Grid, expected: Grid, standard: Standard, first_nan: tuple[str, int] | None
) -> str:
    name, right = pair.name, matches(got, expected, standard)
    have, want = numbers_in(got), numbers_in(expected)
    mine, theirs = texts_in(got)[~right], texts_in(expected)[~right]
    is_text = np.not_equal(mine, np.array(None))
    if (np.isnan(have[~right]) & ~is_text).any():
        verb = "holds" if have.ndim else "is"
        if not np.isfinite(want).all() or expected["texts"]:
            return f"`{name}` {verb} NaN or a missing value where it should not."
        first = ""
        if first_nan:
            where = "" if first_nan[0] == name else f", in `{first_nan[0]}`"
            first = f" The first NaN is made on line {first_nan[1]}{where}."
        return f"`{name}` {verb} NaN, which stands for “not a number”.{first}"
    for own, other in zip(map(_element, mine), map(_element, theirs), strict=True):
        if own != other and have.ndim:
            return f"`{name}` holds {own} where it should hold {other}.".replace(" single", "")
        if own != other:
            return f"`{name}` should be {_kind(expected)}, but it is {own}."
    if np.isinf(have[~right]).any() and not got["texts"]:
        return f"`{name}` holds an infinite value." if have.ndim else f"`{name}` is infinite."
    if got["holds"] == "truth" != expected["holds"] and not have.ndim:
        return f"`{name}` should be a number, but it is `{bool(have)}`."
    if expected["holds"] == "truth" and not np.isin(have, (0, 1)).all():
        return f"`{name}` should hold only `True` and `False`, or 1 and 0, but holds other numbers."
    allowed = allowance(expected, standard)
    if _is_reordered(got, expected, allowed):
        labelled = got["labels"][0] and expected["labels"][0]
        where = "under the wrong labels" if labelled else "in the wrong order"
        return f"`{name}` has the right values, but {where}."
    finite = np.isfinite(want)
    has_pattern = expected["holds"] != "truth" and right[~finite].all() and finite.any()
    if has_pattern and (fact := _pattern(have[finite], want[finite], allowed[finite])):
        return f"`{name}` {fact}."
    count = int(right.sum())
    some = f" {count} of its {right.size} elements {'are' if count > 1 else 'is'} right."
    return f"`{name}` is not right yet.{some if count else ''}"


def _is_reordered(got: Grid, expected: Grid, allowed: Floats) -> bool:
    if not got["shape"] or got["holds"] == "truth":
        return False

    def rows(grid: Grid) -> tuple[Floats, list[str], np.ndarray[tuple[int], np.dtype[np.intp]]]:
        numbers = numbers_in(grid).reshape(grid["shape"][0], -1)
        texts = list(map(str, texts_in(grid).reshape(numbers.shape).tolist()))
        order = np.lexsort([*numbers.astype(np.float32).T, texts])
        return numbers[order], sorted(texts), order

    (have, my_texts, _), (want, texts, order) = rows(got), rows(expected)
    return my_texts == texts and bool(within(have, want, allowed.reshape(want.shape)[order]).all())


def _pattern(have: Floats, want: Floats, allowed: Floats) -> str | None:
    """How finite numbers that are not all right stand to the right ones."""

    def gives(candidate: Floats, target: Floats = want) -> bool:
        return bool(
            within(candidate, target, np.minimum(allowed, 0.01 * np.abs(want)) + zero).all()
        )

    zero = np.where(np.abs(want) <= allowed, allowed, 0)
    if zero.all():
        return None
    if gives(-have):
        return "has the right size, but the opposite sign"
    is_rounded = any((np.round(want, digits) == have).all() for digits in range(15))
    if is_rounded and np.abs(have - want).max() <= 0.005 * np.abs(want).max():
        return "equals the right value rounded, which is not close enough"
    factor = float(have @ want / (want @ want))
    if factor and math.isfinite(factor) and gives(have / factor):
        if np.ptp(want) > 0 and np.count_nonzero(zero == 0) > 1:
            return "has the right pattern, but every element is off by a constant factor"
        power = math.log10(abs(factor))
        if factor > 0 and round(power) and math.isclose(power, round(power), abs_tol=1e-7):
            return f"is too {'large' if power > 0 else 'small'} by a power of ten"
    if len(want) > 2 and np.ptp(want) > 0 and gives(have - np.mean(have - want)):
        return "has the right pattern, but every element is off by the same amount"
    if within(have, want, 0.01 * np.abs(want) + zero).all():
        return "is within 1% of the right value, but is not the right value"
    return None

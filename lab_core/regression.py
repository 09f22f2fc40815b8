"""Fitting a regression, from a formula or from arrays."""

import sys
from collections import ChainMap
from collections.abc import Sequence
from typing import Any

import numpy as np

from .arrays import Flags, Floats, Positions, as_numbers, flat, is_missing, require_finite
from .basis import constant_column
from .design import ArrayDesign, FormulaDesign, build, complete_rows
from .factors import borrow
from .fit import Fit
from .formula import parse
from .problems import listing, name_rows, warn_undefined
from .robust import classical
from .solver import solve
from .summary import aliasing_note
from .table import Table

MAX_COLUMNS = 5000


def ols(formula: str, data: Any, weights: Any = None) -> Fit:
    """Fit a formula such as "log(wage) ~ educ + exper" to a Table, dict or DataFrame.

    `weights` is a column's name or one number a row, proportional to 1/variance. Rows with a
    missing value in a column that the model uses are dropped, and counted in the summary.
    """
    if not isinstance(formula, str):
        raise ValueError(
            "ols takes a formula and then the data, as in ols('y ~ x', data). "
            "For arrays, use least_squares(X, y)."
        )
    table = Table(data)
    parsed = parse(formula, tuple(table))
    caller = sys._getframe(1)
    borrowed = borrow(parsed, ChainMap(caller.f_locals, caller.f_globals), table)
    names = tuple(name for name, _ in parsed.columns)
    complete = complete_rows(table, names)
    if len(table) and (empty := [name for name in names if is_missing(table[name]).all()]):
        raise ValueError(f"No rows are left to fit: {listing(empty)} is missing in every row.")
    weights_column = weights if isinstance(weights, str) else None
    rows, w, dropped = _select_rows(complete, table[weights] if weights_column else weights)
    design, X, y = build(parsed, table, borrowed, rows)
    require_finite(X, "An interaction", rows)
    return _fit(design, () in parsed.terms, X, y, w, rows, dropped, table, weights_column)


def least_squares(X: Any, y: Any, weights: Any = None, names: Sequence[str] | None = None) -> Fit:
    """Fit y on the columns of X, as they are: for an intercept, include a column of ones.

    The terms take their names from `names` or from a table's columns, and otherwise are
    Intercept, x1, x2 and so on. Rows with NaN are dropped, and counted in the summary.
    """
    if hasattr(X, "items") and getattr(X, "ndim", 2) == 2:
        table = Table(X)
        names = table.columns if names is None else names
        X = np.array([as_numbers(column, name) for name, column in table.items()]).T
    X, y = as_numbers(X, "X"), flat(as_numbers(y, "y"), "y")
    X = X[:, None] if X.ndim == 1 else X
    if X.ndim != 2 or len(X) != len(y) or X.shape[1] == 0:
        raise ValueError(
            f"X needs a row for each of the {len(y)} values of y and a column for each term, "
            f"but its shape is {X.shape}. np.column_stack([...]) builds such a matrix."
        )
    clean = np.isfinite(X).all()
    complete = ~np.isnan(y) if clean else ~(np.isnan(y) | np.isnan(X).any(axis=1))
    rows, w, dropped = _select_rows(complete, weights)
    if len(rows) < len(y):
        X, y = X[rows], y[rows]
    if not clean:
        require_finite(X, "X", rows)
    require_finite(y, "y", rows)
    j = constant_column(X)
    design = ArrayDesign(_term_names(names, X.shape[1], j), j, 1.0 if j is None else X[0, j])
    return _fit(design, j is not None, X, y, w, rows, dropped, Table({}), None)


def _term_names(names: Sequence[str] | None, k: int, intercept: int | None) -> tuple[str, ...]:
    if names is None:
        slopes = [f"x{j + 1}" for j in range(k - (intercept is not None))]
        if intercept is not None:
            slopes.insert(intercept, "Intercept")
        return tuple(slopes)
    if len(names) != k or len(set(names)) != k:
        raise ValueError(f"X has {k} columns, so it needs {k} different names. Got {names!r}.")
    return tuple(map(str, names))


def _select_rows(complete: Flags, weights: Any) -> tuple[Positions, Floats | None, tuple[int, int]]:
    """The rows to fit, their weights, and the numbers left out as missing and as weightless."""
    keep, w = complete, None
    if weights is not None:
        w = flat(as_numbers(weights, "weights"), "weights")
        if len(w) != len(complete):
            raise ValueError(f"There are {len(w)} weights for {len(complete)} rows.")
        if (bad := (w < 0) | np.isinf(w)).any():
            raise ValueError(
                f"The weight is negative or infinite in {name_rows(bad.nonzero()[0])}."
            )
        complete = complete & ~np.isnan(w)
        keep = complete & (w > 0)
    rows = np.flatnonzero(keep)
    if len(rows) == 0:
        why = "each has a missing value or zero weight" if len(keep) else "the data are empty"
        raise ValueError(f"No rows are left to fit: {why}.")
    n_complete = int(np.count_nonzero(complete))
    return rows, None if w is None else w[rows], (len(keep) - n_complete, n_complete - len(rows))


def _fit(
    design: ArrayDesign | FormulaDesign,
    has_intercept: bool,
    X: Floats,
    y: Floats,
    weights: Floats | None,
    rows: Positions,
    dropped: tuple[int, int],
    data: Table,
    weights_column: str | None,
) -> Fit:
    if X.shape[1] > MAX_COLUMNS:
        raise ValueError(f"The model has {X.shape[1]:,} columns; the limit is {MAX_COLUMNS:,}.")
    solution = solve(X, y, weights)
    covariance = classical(solution)
    fit = Fit(
        design.terms,
        has_intercept,
        solution,
        covariance,
        rows,
        design,
        data,
        weights_column,
        *dropped,
    )
    if fit.aliased:
        warn_undefined(aliasing_note(fit.aliased))
    return fit

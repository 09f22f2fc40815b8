"""Least squares in rational arithmetic: the right answer for the very floats given."""

from fractions import Fraction
from math import sqrt

import numpy as np


def exact_fit(X, y, weights=None):
    """Coefficients, classical standard errors and HC0 standard errors."""
    rational = np.vectorize(lambda value: Fraction(float(value)), otypes=[object])
    n, k = np.shape(X)
    X, y, w = rational(X), rational(y), rational(np.ones(n) if weights is None else weights)
    system = np.hstack([(X.T * w) @ X, rational(np.eye(k))])
    for j in range(k):
        system[j] = system[j] / system[j, j]
        for i in set(range(k)) - {j}:
            system[i] = system[i] - system[i, j] * system[j]
    inverse = system[:, k:]
    b = inverse @ ((X.T * w) @ y)
    e = y - X @ b
    variance = (w * e * e).sum() / (n - k)
    se = [sqrt(variance * inverse[j, j]) for j in range(k)]
    hc0 = [sqrt((row * row).sum()) for row in inverse @ (X.T * w * e)]
    return b.astype(float), np.array(se), np.array(hc0)


def correct_digits(values, truth):
    """The fewest correct digits among the values, from 0 to 15; absolute where the truth is 0."""
    truth = np.asarray(truth, dtype=float)
    error = np.abs(np.asarray(values) - truth) / np.where(truth == 0, 1, np.abs(truth))
    return float(-np.log10(np.clip(np.nan_to_num(error, nan=1), 1e-15, 1).max()))

"""Least squares: project y on the basis, and refine where rounding would otherwise show."""

from dataclasses import dataclass

import numpy as np

from . import compensated
from .arrays import Floats
from .basis import (
    EPS,
    LARGEST,
    SMALLEST,
    Basis,
    length,
    orthonormal_basis,
    require_moderate,
    sum_of_squares,
    times,
)

# When the terms of Xb are this many times the residuals, y − Xb cancels enough digits to refine.
MAX_CANCELLATION = 200
MAX_REFINEMENTS = 5


@dataclass(frozen=True)
class Solution:
    X: Floats
    y: Floats
    weights: Floats | None
    basis: Basis
    coef: Floats  # 0 for a redundant column
    residuals: Floats  # exactly 0 for a perfect fit

    def weigh(self, values: Floats) -> Floats:
        """√w·values: the scale on which a weighted fit is an ordinary one."""
        return values if self.weights is None else values * np.sqrt(self.weights)


def solve(X: Floats, y: Floats, weights: Floats | None = None) -> Solution:
    """The b that minimises Σw(y − Xb)², for finite X and y and positive weights."""
    basis = orthonormal_basis(X, weights)
    root_w = np.float64(1) if weights is None else np.sqrt(weights)
    with np.errstate(all="ignore"):  # extreme values are refused below
        left, effects = y * root_w, np.zeros(1)
        for _ in range(2):  # the second pass removes what rounding left of the first
            step = times(basis.Q.mT, left)
            left, effects = left - times(basis.Q, step), effects + step
        coef = times(basis.to_coef, effects)
        size = length(left)
        cancels = length(coef * basis.sizes) > MAX_CANCELLATION * size
        plain = (~cancels & (size > SMALLEST) & (size < LARGEST)).all()
    solution = Solution(X, y, weights, basis, coef, left / root_w)
    if basis.well_conditioned and plain:
        return solution
    require_moderate(y, "The outcome", axis=-1)
    return _settle_perfect_fit(_refine(solution))


def _refine(s: Solution) -> Solution:
    """Björck's iterative refinement of e + Xb = y and XᵀWe = 0.

    Each step measures how far both equations are from holding, in doubled precision, and solves
    for the correction with the same basis.
    """
    Q, T = s.basis.Q, s.basis.to_coef
    w = np.ones(1) if s.weights is None else s.weights
    b, e = s.coef, s.residuals
    for _ in range(1 if s.basis.well_conditioned else MAX_REFINEMENTS):
        gap = compensated.misfit(s.X, b, s.y, e)
        step = times(Q.mT, s.weigh(gap)) + times(T.mT, compensated.cross_product(s.X, w * e))
        change = times(T, step)
        b, e = b + change, e + (gap - times(Q, step) / np.sqrt(w))
        if (np.abs(change) <= 1e-12 * np.abs(b)).all():
            break
    return Solution(s.X, s.y, s.weights, s.basis, b, e)


def _settle_perfect_fit(s: Solution) -> Solution:
    """Set to exactly 0 what is only rounding, so that no statistic is a ratio of such errors."""
    size, left = length(s.weigh(s.y)), length(s.weigh(s.residuals))
    terms = np.abs(s.coef) * s.basis.sizes
    spread = length(s.weigh(deviations(s.y, s.weights)))
    # Rounding comes from storing y, or from adding up the terms that made it.
    rounding = np.maximum(EPS * size, np.minimum(32 * EPS * terms.sum(axis=-1), 1e-9 * spread))
    perfect = ((left <= rounding) | (s.y.shape[-1] == (~s.basis.aliased).sum(axis=-1)))[..., None]
    doubt = np.maximum(4 * left, EPS * size)[..., None] * length(s.basis.to_coef)
    vanishes = perfect & (np.abs(s.coef) <= doubt) & (terms <= 1e-12 * size[..., None])
    coef, residuals = np.where(vanishes, 0.0, s.coef), np.where(perfect, 0.0, s.residuals)
    return Solution(s.X, s.y, s.weights, s.basis, coef, residuals)


def deviations(y: Floats, weights: Floats | None) -> Floats:
    """y − ȳ, exactly 0 for a y that is constant apart from rounding."""
    centred = y
    for _ in range(2):
        centred = centred - np.average(centred, axis=-1, weights=weights, keepdims=True)
    varies = sum_of_squares(centred) > EPS**2 * sum_of_squares(y)
    return np.where(varies[..., None], centred, 0.0)

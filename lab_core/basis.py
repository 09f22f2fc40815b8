"""An orthonormal basis for the columns of X, and the decision on which columns are redundant.

With Z = √w·(X − centre), this finds Q and T such that ZT = Q and QᵀQ = I. It is the QR
factorisation, with T = R⁻¹. Everything else follows without inverting XᵀX. Centring and
scale-free tests keep the rank independent of a column's offset and units.

Arrays may have a leading axis of data sets, so that a simulation runs the code of a single fit.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Flags, Floats

EPS = float(np.finfo(np.float64).eps)
# Cholesky loses about log₁₀(VIF) digits, so it is trusted only up to this VIF.
CHOLESKY_MAX_VIF = 1e3
# A column is redundant when the others reproduce it to this fraction of the spreads involved,
SPREAD_TOLERANCE = 1e-12
# or to within the rounding of the stored values, offsets included.
STORAGE_TOLERANCE = 4 * EPS
# Beyond these sizes a sum of squares would overflow or underflow.
SMALLEST, LARGEST = 1e-140, 1e140


@dataclass(frozen=True)
class Basis:
    Q: Floats  # n × k; a redundant column is all zeros, here and in the two maps
    centred_map: Floats  # T: (X − centre)·T = Q/√w
    to_coef: Floats  # X·to_coef = Q/√w, so (XᵀWX)⁻¹ = to_coef·to_coefᵀ
    centre: Floats
    sizes: Floats  # the length of each column of √w·X
    aliased: Flags
    intercept: int | None
    well_conditioned: bool


def times(matrix: Floats, vector: Floats) -> Floats:
    """Matrix times vector, for one data set or a stack of them."""
    product: Floats = (matrix @ vector[..., None])[..., 0]
    return product


def sum_of_squares(vector: Floats) -> Floats:
    total: Floats = np.einsum("...i,...i->...", vector, vector)
    return total


def length(vector: Floats) -> Floats:
    return np.sqrt(sum_of_squares(vector))


def constant_column(X: Floats) -> int | None:
    """The first column that holds one value throughout, other than zero."""
    first, last = X[(0,) * (X.ndim - 1)], X[(-1,) * (X.ndim - 1)]
    for j in np.flatnonzero((first == last) & (first != 0)):
        if (X[..., j] == first[j]).all():
            return int(j)
    return None


def require_moderate(values: Floats, what: str, axis: int) -> None:
    largest = np.abs(values).max(axis=axis)
    extreme = (largest > LARGEST) | ((largest < SMALLEST) & (largest > 0))
    if extreme.any():
        raise ValueError(
            f"{what} has values of size {largest[extreme].flat[0]:.0e}, too extreme to square. "
            f"Change its units so that it lies between {SMALLEST:.0e} and {LARGEST:.0e}."
        )


def orthonormal_basis(X: Floats, weights: Floats | None = None) -> Basis:
    n, k = X.shape[-2:]
    w = np.ones(n) if weights is None else weights
    intercept = constant_column(X)
    with np.errstate(all="ignore"):  # extreme values fail the test in _cholesky
        if intercept is None:
            centre = np.zeros((*X.shape[:-2], k))
        else:
            centre = w @ X / w.sum()
            centre[..., intercept] = 0
        Z = X - centre[..., None, :]
        if weights is not None:
            Z *= np.sqrt(weights)[:, None]
        gram = Z.mT @ Z
        spreads = np.sqrt(gram.diagonal(0, -2, -1))
        sizes = np.hypot(spreads, centre * np.sqrt(w.sum()))
        noise = np.maximum(SPREAD_TOLERANCE * spreads, STORAGE_TOLERANCE * sizes)
        T = _cholesky(gram, spreads, noise)

    well_conditioned = T is not None
    if T is None:
        require_moderate(X, "A predictor", axis=-2)
        Q, T = _gram_schmidt(Z, noise, sorted(range(k), key=lambda j: j != intercept))
    else:
        Q = (T.mT @ Z.mT).mT  # each column contiguous, which the later passes prefer

    to_coef = T.copy()
    if intercept is not None:
        to_coef[..., intercept, :] -= times(T.mT, centre) / X[..., :1, intercept]
    aliased = T.diagonal(0, -2, -1) == 0
    return Basis(Q, T, to_coef, centre, sizes, aliased, intercept, well_conditioned)


def _cholesky(gram: Floats, spreads: Floats, noise: Floats) -> Floats | None:
    """T from ZᵀZ = RᵀR, which is quick. None when that would cost accuracy."""
    if not ((spreads > np.maximum(1e3 * noise, SMALLEST)) & (spreads < LARGEST)).all():
        return None
    correlation = gram / (spreads[..., None] * spreads[..., None, :])
    try:
        T: Floats = np.linalg.inv(np.linalg.cholesky(correlation).mT).astype(np.float64)
    except np.linalg.LinAlgError:
        return None
    return T / spreads[..., None] if sum_of_squares(T).max() <= CHOLESKY_MAX_VIF else None


def _gram_schmidt(Z: Floats, noise: Floats, order: list[int]) -> tuple[Floats, Floats]:
    """Take from each column its part along the earlier ones. If only noise is left, drop it."""
    k = Z.shape[-1]
    Q = np.zeros(Z.mT.shape).mT
    T = np.zeros((*Z.shape[:-2], k, k))
    for j in order:
        done = slice(max(j, order[0] + 1))
        column, recipe = Z[..., j], np.zeros(T.shape[:-1])
        recipe[..., j] = 1
        for _ in range(2):  # the second pass removes what rounding left of the first
            overlap = times(Q[..., done].mT, column)
            column = column - times(Q[..., done], overlap)
            recipe -= times(T[..., done], overlap)
        left = length(column)
        is_new = left > (np.abs(recipe) * noise).sum(axis=-1)
        scale = (is_new / np.where(is_new, left, 1))[..., None]
        Q[..., j], T[..., j] = column * scale, recipe * scale
    return Q, T

"""What must hold for any data, tried on seeded random designs."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lab_core import anova, bread, least_squares, meat, sandwich, vif

KINDS = ["classical", "HC0", "HC1", "HC2", "HC3"]


@pytest.fixture(params=range(12))
def case(request):
    """Odd seeds are collinear enough to take the careful path."""
    rng = np.random.default_rng(request.param)
    n, k = rng.integers(15, 60), rng.integers(2, 6)
    shared = rng.normal(size=(n, 1)) * (100 if request.param % 2 else 0.5)
    X = np.c_[np.ones(n), shared + rng.normal(size=(n, k))]
    return X, X @ rng.normal(size=k + 1) + rng.normal(size=n), rng.uniform(0.2, 5, n), rng


def test_residuals_are_orthogonal_to_the_design(case):
    X, y, w, _ = case
    fit = least_squares(X, y, w)
    assert_allclose(X.T @ (w * fit.residuals), 0, atol=1e-9)
    assert_allclose(fit.fitted, X @ fit.coef, atol=1e-10)
    assert_allclose(fit.predict(), fit.fitted, atol=1e-10)
    assert fit.leverage.sum() == pytest.approx(X.shape[1])


@pytest.mark.parametrize("kind", KINDS)
def test_tests_ignore_scale_shift_and_row_order(case, kind):
    X, y, w, rng = case
    order, scale = rng.permutation(len(y)), 10.0 ** rng.integers(-9, 9, X.shape[1])
    moved = (X + np.r_[0, rng.normal(0, 1e3, X.shape[1] - 1)]) * scale
    a = least_squares(X, y, w).robust(kind)
    b = least_squares(moved[order], 1e5 * (y[order] + 30), 1e-7 * w[order]).robust(kind)
    assert_allclose(b.t[1:], a.t[1:], rtol=1e-8)
    assert_allclose(b.cooks_distance, a.cooks_distance[order], rtol=1e-7)
    assert_allclose([b.r_squared, b.f_test.statistic], [a.r_squared, a.f_test.statistic], 1e-8)
    assert_allclose(vif(b), vif(a), rtol=1e-8)


def test_whole_weights_repeat_rows_and_zero_drops_them(case):
    X, y, _, rng = case
    counts = rng.integers(0, 4, len(y), dtype=np.int32)
    fit = least_squares(X, y, counts)
    assert_allclose(fit.coef, least_squares(X.repeat(counts, 0), y.repeat(counts)).coef, 1e-8)
    assert fit.n == np.count_nonzero(counts)


def test_influence_is_what_leaving_the_row_out_does(case):
    X, y, _, _ = case
    fit, rest = least_squares(X, y), least_squares(X[1:], y[1:])
    shift = np.sum((fit.fitted - rest.predict(X)) ** 2)
    assert fit.cooks_distance[0] == pytest.approx(shift / (fit.rank * fit.sigma**2))
    outside = fit.residuals[0] / (rest.sigma * np.sqrt(1 - fit.leverage[0]))
    assert fit.studentized_residuals[0] == pytest.approx(outside)


def test_the_textbook_sandwich_and_its_special_cases(case):
    X, y, _, _ = case
    fit = least_squares(X, y)
    hc0 = fit.robust("HC0").vcov
    assert_allclose(bread(X) @ X.T @ X, np.eye(X.shape[1]), atol=1e-7)
    assert_allclose(sandwich(bread(X), meat(X, fit.residuals)), hc0, rtol=1e-5)
    assert_allclose(fit.robust("newey-west", lag=0).vcov, hc0, rtol=1e-9)
    assert_allclose(fit.robust("cluster", groups=range(len(y)), adjust=False).vcov, hc0, 1e-9)


@pytest.mark.parametrize("kind", ["classical", "HC3"])
def test_f_for_one_term_is_t_squared(case, kind):
    X, y, w, _ = case
    large = least_squares(X, y, w).robust(kind)
    test = anova(least_squares(X[:, :-1], y, w), large)
    assert (test.f, test.p) == pytest.approx((large.t[-1] ** 2, large.p[-1]))


def test_vif_is_the_auxiliary_regression(case):
    X, y, _, _ = case
    r_squared = least_squares(X[:, :-1], X[:, -1]).r_squared
    assert vif(least_squares(X, y))[-1] == pytest.approx(1 / (1 - r_squared))


@pytest.mark.parametrize("offset", [0, 1e9])
def test_memory_is_a_few_copies_of_the_design(offset):
    rng = np.random.default_rng(0)
    X, y = np.c_[np.ones(20_000), offset + rng.normal(size=(20_000, 3))], rng.normal(size=20_000)
    least_squares(X[:9], y[:9]).summary()  # so that imports are not counted
    tracemalloc.start()
    try:
        fit = least_squares(X, y).robust("HC3")
        fit.summary(), fit.cooks_distance, fit.predict(interval="prediction"), vif(fit)
        fit.robust("newey-west"), fit.robust("cluster", groups=np.arange(20_000) // 2)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20 * X.nbytes

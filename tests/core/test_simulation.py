import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lab_core import UndefinedError, UndefinedWarning, fit_many, ols, rate_of


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("gap", [1, 1e-4])
@pytest.mark.parametrize(
    "options",
    [
        {"kind": "classical"},
        {"kind": "HC1"},
        {"kind": "HC3"},
        {"kind": "newey-west", "lag": 2, "adjust": True},
        {"kind": "cluster", "groups": np.arange(20) % 5},
    ],
)
def test_each_fit_equals_a_single_fit(shared, gap, options):
    rng = np.random.default_rng(0)
    a = rng.normal(size=20 if shared else (4, 20))
    b, y = a + gap * rng.normal(size=a.shape), rng.normal(size=(4, 20))
    fits = fit_many({"a": a, "b": b}, y).robust(**options)
    new = {"a": [0.0, 1.0], "b": 1.0}
    for i in range(4):
        data = {"a": a if shared else a[i], "b": b if shared else b[i], "y": y[i]}
        one = ols("y ~ a + b", data).robust(**options)
        for name in ["coef", "se", "p", "vcov", "sigma", "adj_r_squared", "residuals", "leverage"]:
            assert_allclose(getattr(fits, name)[i], getattr(one, name), rtol=1e-8, err_msg=name)
        assert_allclose(fits.confint()["b"]["lower"][i], one.confint()["b", "lower"], rtol=1e-8)
        upper = fits.predict(new, "prediction")["upper"][i]
        assert_allclose(upper, one.predict(new, "prediction")["upper"], rtol=1e-8)


def test_coverage_under_unequal_variance():
    """Long-run values: 74.5% classical, 92.7% HC0 and 94.0% HC3."""
    rng = np.random.default_rng(1)
    x = rng.normal(size=(4000, 100))
    fits = fit_many(x, 1 + 3 * x + x * rng.normal(size=x.shape))
    for kind, expected in {"classical": 0.745, "HC0": 0.927, "HC3": 0.940}.items():
        rate = fits.robust(kind).coverage("x", 3)
        assert abs(rate - expected) < 3 * rate.mc_error


def test_rejection_is_the_share_of_small_p_values():
    fits = fit_many(np.linspace(0, 10, 10), np.random.default_rng(2).normal(size=(2000, 10)))
    rate = fits.rejection_rate("x", alpha=0.1)
    assert rate == np.mean(fits.p["x"] < 0.1)
    assert abs(rate - 0.1) < 3 * rate.mc_error
    assert fits.rejection_rate("x", null=5) == 1


def test_a_rate_is_a_float_with_its_error():
    rate = rate_of(np.arange(100) < 20)
    for same in (rate, copy.deepcopy(rate), pickle.loads(pickle.dumps(rate))):
        assert (same, same.mc_error, 100 * same) == pytest.approx((0.2, 0.04, 20))
    assert f"{rate:.2f}" == "0.20"
    assert str(rate) == "20.0% (Monte Carlo SE 4.0%)"


def test_a_degenerate_data_set_is_named_and_spoils_no_other():
    x, y = np.random.default_rng(3).normal(size=(2, 5, 12))
    x[2] = 4
    with pytest.warns(UndefinedWarning):
        fits = fit_many(x, y)
    assert np.isnan(fits.coef["x"]).tolist() == [False, False, True, False, False]
    assert fits.se["x"][0] == pytest.approx(ols("y ~ x", {"x": x[0], "y": y[0]}).se["x"])
    with pytest.raises(UndefinedError, match="data set 3"):
        fits.rejection_rate("x")


def test_hc3_with_a_lone_point_is_undefined():
    fits = fit_many(np.arange(10) == 9, np.random.default_rng(4).normal(size=(5, 10)))
    with pytest.raises(UndefinedError, match="row 10"):
        fits.robust("HC3")


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (np.ones(5), np.ones(5), "a row for each data set"),
        (np.ones(5), np.ones((5, 9)), r"must have shape \(9,\)"),
        (np.ones(5), np.full((2, 5), np.nan), "not a finite number"),
    ],
)
def test_bad_input(x, y, message):
    with pytest.raises(ValueError, match=message):
        fit_many(x, y)

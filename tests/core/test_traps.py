"""Mistakes that regression tools are known to make. Values are from R 4.2.2 where R is right."""

import numpy as np
import pytest
from pytest import approx

from lab_core import (
    UndefinedError,
    UndefinedWarning,
    anova,
    breusch_pagan,
    durbin_watson,
    least_squares,
    ols,
    shapiro_wilk,
    t_test,
    vif,
)

x = np.arange(1, 9)
z = np.array([52, 49, 55, 51, 48, 56, 50, 53])
y = np.array([12.1, 13.9, 13.2, 16.8, 15.9, 19.4, 18.1, 22.3])
DATA = {"x": x, "z": z, "y": y, "g": list("aabbccdd")}
BASE = [10.564285714, 1.310714286]


def fit(formula="y ~ x", weights=None, **columns):
    return ols(formula, DATA | columns, weights)


def without_row_3(values):
    return np.where(x == 3, np.nan, values)


@pytest.mark.parametrize("formula", ["y ~ x + z", "y ~ 0 + x + z"])
def test_vif_always_has_a_constant(formula):
    assert vif(fit(formula)) == approx([1.015686275] * 2)


def test_r_squared_without_an_intercept_is_labelled_uncentred():
    assert fit("y ~ 0 + z").r_squared == approx(0.9650302556)
    assert fit("y ~ 0 + g").r_squared == approx(0.9897585516)
    assert "R² (uncentred)" in str(fit("y ~ 0 + z").summary())


def test_a_redundant_column_gets_no_share_of_the_effect():
    with pytest.warns(UndefinedWarning, match=r"I\(2 \* x\)"):
        model = fit("y ~ x + I(2*x)")
    assert model.coef == approx([*BASE, np.nan], nan_ok=True)
    assert np.isnan([model.se[2], model.p[2], model.robust().se[2]]).all()
    assert "perfect collinearity" in str(model.summary())
    with pytest.raises(UndefinedError, match=r"I\(2 \* x\)"):
        vif(model)


def test_a_prediction_that_needs_a_redundant_coefficient_is_undefined():
    with pytest.warns(UndefinedWarning):
        model = fit("y ~ x + twice", twice=2 * x)
    with pytest.warns(UndefinedWarning, match="new row 2"):
        values = model.predict({"x": 10, "twice": [20, 5]})
    assert values == approx([23.67142857, np.nan], nan_ok=True)


def test_cluster_labels_are_dropped_with_their_rows():
    from_arrays = least_squares(np.c_[np.ones(8), x], without_row_3(y))
    for model, groups in [(fit(y=without_row_3(y)), "g"), (from_arrays, DATA["g"])]:
        assert model.n == 7
        assert model.coef == approx([11.015217391, 1.254347826])
        assert model.robust("cluster", groups=groups).se == approx([0.3357782207, 0.0322057944])
        assert "1 row dropped because of missing values" in str(model.summary())


def test_leverage_one_names_the_row():
    model = fit("y ~ x + s", s=1.0 * (x == 8))
    assert model.robust("HC1").se == approx([0.7373737971, 0.2046062136, 1.1259566713])
    for kind in ["HC2", "HC3"]:
        with pytest.raises(UndefinedError, match="row 8"):
            model.robust(kind)
    with pytest.warns(UndefinedWarning, match="row 8"):
        assert np.isnan(model.cooks_distance).tolist() == [False] * 7 + [True]
    assert np.isnan(model.standardized_residuals[7])


def test_rows_are_named_by_their_place_in_the_data():
    with pytest.raises(UndefinedError, match="row 8"):
        fit("y ~ x + s", s=1.0 * (x == 8), y=without_row_3(y)).robust("HC3")


def test_a_robust_standard_error_of_zero_gives_no_test():
    model = fit("y ~ g").robust("cluster", groups="g")
    with pytest.warns(UndefinedWarning, match="standard error is zero"):
        assert np.isnan(model.p).all()
    assert "F-test is undefined" in str(model.summary())


@pytest.mark.parametrize(
    "right", ["x + x**2", "x + x^2", "I(x^2)", "x*x", "x + x:x", "(x)**2", "log(x)**2", "z*x**2"]
)
def test_a_square_is_explained(right):
    with pytest.raises(ValueError, match=r"I\(x\*\*2\)"):
        fit(f"y ~ {right}")


def test_a_square_inside_i():
    assert fit("y ~ x + I(x**2)").coef == approx([11.591071429, 0.694642857, 0.068452381])


@pytest.mark.parametrize("offset", [1_700_000_000, 1.7e12, 1.7e15])
def test_timestamps(offset):
    model = fit(x=offset + x.astype(float))
    assert model.coef == approx([BASE[0] - BASE[1] * offset, BASE[1]], rel=1e-9)
    assert model.se["x"] == approx(0.1982455645, rel=1e-9)
    band = model.predict({"x": offset + 10}, "confidence")
    assert np.asarray(band)[0] == approx([23.67142857, 20.78117478, 26.56168237], rel=1e-9)


@pytest.mark.parametrize("formula", ["y ~ x * late", "y ~ 0 + late + x"])
@pytest.mark.parametrize("offset", [1.7e9, 1.7e12])
def test_timestamps_where_centring_cannot_remove_the_offset(formula, offset):
    plain, moved = (fit(formula, x=x + shift, late=x > 4) for shift in (0.0, offset))
    assert (moved.coef[-1], moved.sigma) == approx((plain.coef[-1], plain.sigma), rel=1e-9)
    assert moved.se[-1] == approx(plain.se[-1], rel=1e-15 * offset)


def test_integer_powers_do_not_overflow():
    model = fit("y ~ I(v**2)", v=(10_000 * x).astype(np.int32))
    assert model.coef == approx([12.84142857, 1.420028011e-9], rel=1e-9, abs=0)


def test_a_column_shaped_outcome_does_not_broadcast():
    assert least_squares(np.c_[np.ones(8), x], y[:, None]).rss == approx(9.903928571)
    assert fit(y=y[:, None]).rss == approx(9.903928571)


def test_a_perfect_fit():
    model = fit("y ~ x + z", y=0.1 + 0.3 * x)
    assert model.coef == approx([0.1, 0.3, 0], rel=1e-13, abs=0)
    assert (model.sigma, model.r_squared) == (0, 1)
    with pytest.warns(UndefinedWarning, match="perfect"):
        assert np.isnan([*model.p, model.f_test.p, model.aic, *model.cooks_distance]).all()
    assert "The fit is perfect" in str(model.summary())
    for test in (breusch_pagan, durbin_watson, shapiro_wilk):
        with pytest.raises(UndefinedError, match="perfect"):
            test(model)


@pytest.mark.parametrize("constant", [0.7, 0.0, -1e9 / 3])
def test_a_constant_outcome(constant):
    model = fit(y=np.full(8, constant))
    assert model.coef == approx([constant, 0], rel=1e-15, abs=0)
    with pytest.warns(UndefinedWarning, match="constant"):
        assert np.isnan(model.r_squared)


def test_as_many_coefficients_as_rows():
    model = ols("y ~ x", {"x": [1, 3], "y": [2, 8]})
    assert model.coef == approx([-1, 3])
    with pytest.warns(UndefinedWarning, match="as many coefficients as rows"):
        assert np.isnan([model.sigma, *model.se, *model.confint()[0]]).all()
    assert "as many coefficients as rows" in str(model.summary())


def test_a_lone_outlier_from_a_perfect_line_has_no_studentised_residual():
    with pytest.warns(UndefinedWarning, match="row 3"):
        assert np.isnan(fit(y=0.3 * x + (x == 3)).studentized_residuals[2])


def test_an_unseen_level():
    with pytest.raises(ValueError, match="g has the level 'e'"):
        fit("y ~ g").predict({"g": "e"})


def test_predicting_a_single_row():
    from_arrays = least_squares(np.c_[np.ones(8), x], y)
    for model, new in [(fit(), {"x": 10}), (from_arrays, [1, 10]), (from_arrays, {"x1": 10})]:
        assert model.predict(new) == approx([23.67142857])
        band = model.predict(new, interval="prediction")
        assert np.asarray(band)[0] == approx([23.67142857, 19.40098827, 27.94186887])


def test_nested_models_in_either_order():
    small, large = fit(), fit("y ~ x + z")
    for test in (anova(small, large), anova(large, small)):
        assert (test.f, test.p) == approx((0.39042, 0.55948), abs=1e-5)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"formula": "y ~ x + z", "z": without_row_3(z)}, "different rows.*row 3"),
        ({"formula": "log(y) ~ x + z"}, "different outcome"),
        ({"formula": "y ~ z + I(z**2)"}, "not nested"),
        ({"formula": "y ~ x + z", "weights": "x"}, "different weights"),
        ({"formula": "y ~ I(2 * x)"}, "same model"),
    ],
)
def test_models_that_cannot_be_compared(other, message):
    with pytest.raises(ValueError, match=message):
        anova(fit(), fit(**other))


def test_newey_west_conventions():
    assert fit().robust("newey-west", lag=1).se["x"] == approx(0.1030954394)
    assert fit().robust("newey-west", lag=1, adjust=True).se["x"] == approx(0.1190443594)
    assert fit().robust("newey-west", lag=0).se["x"] == approx(0.1619521177)


def test_clustered_tests_use_and_print_clusters_minus_one():
    model = fit("y ~ x + z").robust("cluster", groups="g")
    assert (model.t["z"], model.p["z"]) == approx((0.4870752577, 0.6595755735))
    assert "with 3 degrees of freedom" in str(model.summary())


def test_both_breusch_pagan_tests():
    koenker, original = breusch_pagan(fit()), breusch_pagan(fit(), studentize=False)
    assert (koenker.statistic, koenker.p) == approx((4.082803596, 0.04332172127))
    assert (original.statistic, original.p) == approx((0.7578165099, 0.3840127052))
    assert "Koenker" in str(koenker)
    assert breusch_pagan(fit(weights=x)).p == approx(breusch_pagan(fit(weights=10 * x)).p)


def test_pooled_and_welch():
    a, b = [10, 11, 12, 11, 10, 12, 11, 11], [12, 18, 15]
    welch, pooled = t_test(a, b, equal_var=False), t_test(a, b)
    assert (welch.t, welch.df, welch.p) == approx((-2.282389609, 2.096032389, 0.1441381866))
    assert (pooled.t, pooled.df, pooled.p) == approx((-3.779019944, 9, 0.004355575942))
    assert "Welch" in str(welch)
    with pytest.raises(UndefinedError, match="neither sample varies"):
        t_test([0.1] * 3, [0.7] * 3)

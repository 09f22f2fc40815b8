"""The figures that the lessons quote, from the bundled data."""

import numpy as np
import pytest
from pytest import approx

from lab_core import load, ols, t_test


def test_advertising():
    fit = ols("sales ~ budget", load("advertising"))
    assert fit.coef == approx([0.4666771, 2.5726220], abs=1e-7)
    assert fit.se == approx([3.248809, 0.051347], abs=1e-6)
    assert fit.p["budget"] == approx(1.208e-71, rel=1e-3, abs=0)
    assert fit.r_squared == approx(0.9624273, abs=1e-7)
    assert (fit.sigma, fit.log_likelihood) == approx((13.884, -403.955), abs=1e-3)
    mean, one = (fit.predict({"budget": 50}, kind) for kind in ["confidence", "prediction"])
    assert np.asarray(mean)[0] == approx([129.0978, 126.2465, 131.9490], abs=1e-4)
    assert np.asarray(one)[0] == approx([129.0978, 101.3988, 156.7967], abs=1e-4)


def test_mtcars():
    cars = load("mtcars")
    small, large = ols("mpg ~ wt", cars), ols("mpg ~ wt + hp", cars)
    assert small.coef == approx([37.285, -5.344], abs=1e-3)
    assert 2 * (large.log_likelihood - small.log_likelihood) == approx(11.38, abs=0.005)
    automatic, manual = (cars["mpg"][cars["am"] == am] for am in (0, 1))
    assert t_test(automatic, manual).t == approx(-ols("mpg ~ am", cars).t["am"])
    assert t_test(automatic, manual, equal_var=False).t == approx(-3.767, abs=1e-3)


def test_the_parabola_summary():
    text = str(ols("y ~ x", load("quadratic")).summary())
    for figure in ["7.2301", "0.981", "5.578", "5.559e-06", "-0.01020", "-7.268", "11.32"]:
        assert figure in text
    assert "F (1 and 98 df)" in text


def test_wages():
    fit = ols("log(wage) ~ educ + exper", load("wages"))
    assert [*fit.coef, fit.r_squared] == approx([1.5964, 0.0741, 0.0196, 0.6896], abs=1e-4)


def test_a_misspelt_data_set():
    with pytest.raises(ValueError, match="Did you mean 'mtcars'"):
        load("mtcar")

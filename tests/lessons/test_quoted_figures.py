"""Every decimal and percentage in the course's prose is what the code gives.

Each test ends by listing the figures that it has not covered, so a new one cannot go unchecked.
"""

import numpy as np
import pytest
from lessons.designs import autocorrelated, false_alarms, grid, holds, lone_point, normal, skewed
from lessons.quoting import Lesson
from scipy import stats

from lab_core import fit_many, load, ols, rate_of, t_test, vif


def test_the_model():
    lesson = Lesson("the-model")
    beta0, beta1, n = lesson.after("meet-the-class", "beta0", "beta1", "n")
    lesson.says("a class of {}", n)
    lesson.says(r"$\beta_0 = {}$ and $\beta_1 = {}$", beta0, beta1)
    lesson.answers("gap-between-groups", beta1 * (7 - 2))
    lesson.says("errors is near {}", lesson.after("simulate-a-class", "new_errors").std())
    lesson.says("The correlation is about {}", lesson.after("expose-endogeneity", "r"))
    assert abs(np.corrcoef(*lesson.after("hidden-keenness", "x", "residuals"))[0, 1]) < 1e-13

    w, u, slopes = lesson.after("slopes-in-two-worlds", "free_time", "keen", "slopes")
    lesson.says("centre on {}", slopes(w + u).mean())
    lesson.says("centre on the true slope of {}", slopes(w).mean())
    assert np.mean(slopes(w + u) < 2.2) < 0.005
    assert lesson.unchecked() == []


def test_least_squares():
    lesson = Lesson("least-squares")
    fit, extra_units = lesson.after("slope-in-real-units", "fit", "extra_units")
    lesson.says("About {} units per", extra_units)
    interval = "we estimated {}, with a 95% confidence interval from {} to {}"
    lesson.says(interval, fit.coef[0], *fit.confint()["Intercept"])
    lesson.says("$R^2 = {}$: budget accounts for {}%", fit.r_squared, 100 * fit.r_squared)
    claim = 'slope of {} and the $R^2$ of {}, and says: "So we can be {}% sure'
    lesson.says(claim, fit.coef[1], fit.r_squared, 100 * fit.r_squared)
    lesson.says("will sell {} more units", fit.coef[1])
    lesson.says("the slope is about {} units", extra_units)
    lesson.says("sales were made as 5 + 2.5 × budget")
    lesson.answers("r-squared-from-sums", 1 - 200 / 800)
    assert lesson.unchecked() == []


def test_tests_and_intervals():
    lesson = Lesson("tests-and-intervals")
    fit, x, y, s = lesson.after("estimate-the-noise", "fit", "x", "y", "s")
    lesson.says("gave a slope of {}", fit.coef[1])
    lesson.says("A study of a million people reports a slope with $p = 0.001$")
    lesson.says("$s = {}$, so a typical campaign misses the line by about {}", s, s)
    lesson.says("interval for the slope is {} to {}", *fit.confint()["budget"])
    y0, half, margin = lesson.after("interval-for-one", "y0", "half_width", "margin")
    lesson.says(r"$\hat y_0 = {}$", y0)
    lesson.says("between {} and {} thousand", y0 - half, y0 + half)
    lesson.says("here {} to {}, nearly ten times", y0 - margin, y0 + margin)
    lesson.says("the analyst's interval, {} to {}", y0 - half, y0 + half)
    lesson.says("the prediction interval, {} to {}", y0 - margin, y0 + margin)
    short = stats.t.sf((132 - y0) / lesson.after("interval-for-one", "se_new"), 98)
    lesson.says("would run out about {}%", 100 * short)
    assert 9.5 < margin / half < 10
    band = fit.predict(interval="confidence")
    lesson.says("Only {} of these 100", np.sum((band["lower"] < y) & (y < band["upper"])))

    cars, car_fit, t = lesson.after("test-the-slope", "cars", "car_fit", "t")
    lesson.says("goes with {} fewer miles", -car_fit.coef[1])
    lesson.says("error is {}, so the slope is {} standard errors below", car_fit.se[1], -t)
    lesson.says("the `e{}` in $p$", np.floor(np.log10(car_fit.p[1])))
    ci, pi = (car_fit.predict({"wt": [3]}, kind) for kind in ("confidence", "prediction"))
    ends = [*ci["fit"], *ci["lower"], *ci["upper"], *pi["lower"], *pi["upper"]]
    lesson.says("predict {} mpg, with a CI of {} to {} and a PI of {} to {}", *ends)
    lesson.says("mpg = {} − {} ×", car_fit.coef[0], -car_fit.coef[1])
    lesson.answers("predict-a-truck", car_fit.predict({"wt": [8]})[0])
    lesson.says("weight term has $p = {}$", ols("mpg ~ wt + I(wt**2)", cars).p[2])
    plane = lesson.after("cars-in-three-d", "b")
    lesson.says("a slope of {}. In the plane its slope is {}", car_fit.coef[1], plane[1])

    fits, again = (fit_many(x, 5 + 2.5 * x + 15 * normal(seed)) for seed in (1, 2))
    repeats = abs(again.coef["x"] - fits.coef["x"]) < stats.t.ppf(0.975, 98) * fits.se["x"]
    lesson.says("Only about {}% would", rate_of(repeats))
    new = 130 + 15 * normal(3, 1)[:, 0]
    lesson.says("right only about {}% of the time", holds(fits.predict(50, "confidence"), new))
    lesson.says("About {}% of new campaigns", holds(fits.predict(50, "prediction"), new))
    budgets = np.linspace(10, 100, 46)
    whole = holds(fits.predict(budgets, "confidence"), 5 + 2.5 * budgets)
    lesson.says("the entire line in about {}%", whole)
    lesson.says("would cover only {}% of the time", 100 * (1 - 2 * stats.t.sf(1.96, 8)))
    assert lesson.unchecked() == []


def test_assumptions():
    lesson = Lesson("assumptions")
    fit = lesson.after("a-null-result", "straight")
    lesson.says("| Intercept (SE) | {} ({}) |", fit.coef[0], fit.se[0])
    lesson.says("| Slope (SE) | {} ({}) |", fit.coef[1], fit.se[1])
    lesson.says("| $t$, $p$ | {}, {} |", fit.t[1], fit.p[1])
    lesson.says("$s$ | {} |", fit.sigma)
    lesson.says("| $R^2$ | {} |", fit.r_squared)
    lesson.says("| Adjusted $R^2$ | {} |", fit.adj_r_squared)
    lesson.says("| $F(1, {})$ | {} |", fit.df_residual, fit.f_test.statistic)
    lesson.says("What does $p = {}$", fit.p[1])
    lesson.says("span only {} to {}", fit.fitted.min(), fit.fitted.max())
    lesson.says("residuals from {} to {}", fit.residuals.min(), fit.residuals.max())
    lesson.says("leaps to {}", lesson.after("repair-the-curve", "r2"))
    half = lesson.after("half-a-parabola", "half")
    lesson.says("This line has $R^2 = {}$", half.r_squared)
    assert half.coef[0] < 0
    lesson.says("at probability $(i - 0.5)/n$")
    variances = 1 - ols("y ~ x", {"x": grid(10), "y": normal(0, 10)[0]}).leverage
    lesson.says(r"from ${}\sigma^2$ to ${}\sigma^2$", variances.min(), variances.max())

    trend, z, wandering = grid(), normal(1), autocorrelated(2, 0.8)
    lesson.says("| independent | a steady trend | {}% |", false_alarms(trend, z))
    lesson.says(r"$\rho = 0.8$ | a steady trend | **{}%**", false_alarms(trend, wandering))
    lesson.says(r"$\rho = 0.8$ | drawn afresh each day | {}%", false_alarms(z, wandering))
    fresh, raw, cured = lesson.after("subtract-the-memory", "fresh", "raw", "cured")
    lesson.says(r"series with $\rho = 0.8$ and no trend")
    for rate in (cured.rejection_rate(), false_alarms(fresh(trend), fresh(wandering.T).T)):
        lesson.says("The rate is back near {}%", rate)
    lesson.says("a steady trend | **{}%**", raw.rejection_rate())
    lagged = fit_many(wandering[:, :-1], wandering[:, 1:]).coef["x"]
    lesson.says("is estimated at {} on average", lagged.mean())
    alternating = false_alarms(trend, autocorrelated(3, -0.5))
    lesson.says(r"$\rho = -0.5$ | a steady trend | {}%", alternating)
    clustered_x, shared = (normal(seed, 10).repeat(10, axis=1) for seed in (4, 5))
    lesson.says("within a cluster | **{}%**", false_alarms(clustered_x, shared + z))
    for covariance in ("classical", "HC3"):
        rate = false_alarms(trend, wandering, covariance)
        lesson.says("About {}%, and the robust test is no help", rate)

    few, many = skewed(6, 10), skewed(7)
    lesson.says("stays near {}% even with 10 points", false_alarms(grid(10), few))
    lesson.says("evenly spaced points the rate stays near {}%", false_alarms(trend, many))
    lesson.says("About {}% instead of 5%", false_alarms(lone_point(10), few))
    lesson.says("About {}% instead of 5%", 100 * lesson.after("false-alarms-from-skew", "rate"))
    lesson.says("a 1% test rejects {}%", false_alarms(lone_point(10), few, alpha=0.01))
    lesson.says("test is back near {}%", false_alarms(lone_point(100), many))
    for errors in (few, many):
        fits = fit_many(lone_point(errors.shape[1]), errors)
        assert np.mean(fits.t["x"][fits.p["x"] < 0.05] > 0) > 0.95
    band = fit_many(trend, many).predict(5, "prediction", 0.99)
    lesson.says("a 99% PI covers only {}%", holds(band, skewed(8, 1)[:, 0]))

    x = np.linspace(-3, 3, 100)
    rates = [false_alarms(x, np.exp(x) * z, kind) for kind in ("classical", "HC3")]
    lesson.says("About {}%, and the robust test brings it back to {}%", *rates)
    lesson.says(
        "About {}%, nearly four", 100 * lesson.after("false-alarms-from-spread", "alarm_rate")
    )
    lesson.says("does neither, and the rate stays at {}%", false_alarms(trend, trend**0.5 * z))
    assert false_alarms(x, (3 - abs(x)) * z) < 0.002
    assert lesson.unchecked() == []


def test_matrix_lab():
    lesson = Lesson("matrix-lab")
    b, X, r_squared = lesson.after("r-squared-by-hand", "b", "X", "r_squared")
    lesson.says(r"= 1.5 &+ 0.08\,\text{educ} \\ &+ 0.02\,\text{exper} + 0.2z")
    lesson.says("You get {}, {} and {}", *b)
    lesson.says("`educ` is {}", b[1])
    lesson.says("{}% more", 100 * np.expm1(b[1]))
    lesson.says(
        "adding {} multiplies the wage by $e^{{}}$, a rise of about {}%",
        0.02,
        0.02,
        100 * np.expm1(0.02),
    )
    lesson.says("$e^{{}} = {}$", b[1], np.exp(b[1]))
    lesson.says("the true 0.08 means {}%", 100 * np.expm1(0.08))
    lesson.says("{}% of the variation in log wages ($R^2 = {}$)", 100 * r_squared, r_squared)
    rng = np.random.default_rng(1)
    educ, exper = rng.integers(9, 21, (20_000, 50)), rng.integers(0, 31, (20_000, 50))
    logs = 1.5 + 0.08 * educ + 0.02 * exper + 0.2 * normal(2, len(X))
    slopes = fit_many({"educ": educ, "exper": exper}, logs).coef["educ"]
    spread = "We missed 0.08 by ordinary sampling noise. With 50 workers, 95% of estimates fall"
    lesson.says(spread + " between {} and {}", *np.quantile(slopes, [0.025, 0.975]), within=5e-4)
    ways = lesson.after("three-ways-to-solve", "ways")
    inv, solve, lstsq = (abs(found - 1).max() for found in ways.values())
    assert inv > solve > 1000 * lstsq

    robust, classical = lesson.after("sandwich-meat", "robust", "classical")
    errors = np.sqrt([robust[1, 1], classical[1, 1]])
    lesson.says("robust standard error is {}, against the classical {}", *errors)
    for n in (50, 100, 200):
        x = normal(n, n)
        fits = fit_many(x, 1 + 3 * x + x * normal(n + 1, n))
        rates = [fits.robust(kind).coverage("x", truth=3) for kind in ("classical", "HC0", "HC3")]
        lesson.says(f"| {n} | {{}}% | {{}}% | {{}}% |", *rates)
        lesson.says("covers only about {}%", rates[0])
    # The slope's true variance is E[x⁴]/n = 3/n, where the classical formula tends to 1/n.
    lesson.says("tends to {}%", 100 * (1 - 2 * stats.norm.sf(1.96 / np.sqrt(3))))

    w, u, z = normal(3), normal(4), normal(5)
    sds = []
    for r in (0, 0.95):
        x2 = r * w + np.sqrt(1 - r**2) * u
        sds.append(fit_many({"x1": w, "x2": x2}, 1 + w + x2 + z).coef["x1"].std())
    lesson.says("the correlation goes from 0 to 0.95")
    lesson.says("their SD goes from {} to {}", *sds, within=0.003)
    cars, inflation = load("mtcars"), lesson.after("variance-inflation", "vif_disp")
    assert inflation == pytest.approx(vif(ols("mpg ~ disp + wt + hp", cars))["disp"])
    lesson.says("The VIF is {}, so this slope's standard error is {}", inflation, inflation**0.5)

    names = "automatic", "manual", "test", "dummy_fit"
    automatic, manual, test, dummy = lesson.after("t-test-as-regression", *names)
    lesson.says("{} automatic and {} manual", len(automatic), len(manual))
    assert ols("wt ~ am", cars).coef["am"] < 0
    for p in (test.p, dummy.p[1]):
        lesson.says("up to sign: {} and {}, both with $p = {}$", test.t, dummy.t[1], p)
    lesson.says("Welch's test gives {}", t_test(automatic, manual, equal_var=False).t)
    assert lesson.unchecked() == []


def test_maximum_likelihood():
    lesson = Lesson("maximum-likelihood")
    found, sigma = lesson.after("find-the-peak", "found", "sigma_hat")
    lesson.says(r"$\ell = {}$, at $\sigma = {}$", -found.fun, sigma)
    assert found.x[:2] == pytest.approx(lesson.after("same-line-again", "fit").coef, abs=5e-4)
    lesson.says("What is `density(0, 0.1)`")
    assert lesson.after("two-peaks", "density")(0, 0.1) > 1
    sums, size = lesson.after("variance-runs-low", "sums", "size")
    lesson.says("With {} points, RSS/$n$ averages {}", size, sums.mean() / size)
    lr = lesson.after("likelihood-ratio", "lr")
    lesson.says("statistic is {}, far past the 5% cut-off of {}", lr, stats.chi2.ppf(0.95, 1))
    small, big = (ols(f"mpg ~ {terms}", load("mtcars")) for terms in ("wt", "wt + hp"))
    f = (small.rss - big.rss) / big.sigma**2
    lesson.says("$F = {}$ and $p = {}$", f, stats.f.sf(f, 1, big.df_residual))
    assert f == pytest.approx(big.t["hp"] ** 2)

    def rejects(n):
        """The statistic is n·log(1 + t²/(n − 2)), so its rate is a tail of the t distribution."""
        t = np.sqrt((n - 2) * np.expm1(stats.chi2.ppf(0.95, 1) / n))
        return 200 * stats.t.sf(t, n - 2)

    phrase = "about {}% of the time; with 100 points, about {}%"
    lesson.says(phrase, rejects(10), rejects(100))
    assert lesson.unchecked() == []

"""The figures that the last two lessons quote, and their explorables' arithmetic."""

import functools
import re

import numpy as np
import pytest
from lessons.designs import autocorrelated, false_alarms, grid
from lessons.quoting import NUMBER, Lesson

from lab_core import fit_many, least_squares, ols

lesson_named = functools.cache(Lesson)
INFLUENCE, PREDICTION = "influence-and-dependence", "prediction"


def numbers(lesson, cell, **controls):
    """The numbers in the sentence under an explorable's figure."""
    sentence = lesson.after(cell, "draw")(**controls)
    return [float(n.replace(",", "")) for n in re.findall(NUMBER, sentence)]


@functools.cache
def clustered_alarms(clusters):
    """The classical and clustered rates in the fourth lesson's world of ten rows a cluster."""
    rng = np.random.default_rng(clusters)
    studies = max(1000, 100_000 // clusters)
    x, shared = rng.normal(size=(2, studies, clusters)).repeat(10, axis=2)
    fits = fit_many(x, shared + rng.normal(size=x.shape))
    groups = np.arange(clusters).repeat(10)
    return fits.rejection_rate(), fits.robust("cluster", groups=groups).rejection_rate()


def test_influence_and_dependence():
    lesson = lesson_named(INFLUENCE)
    quartet = lesson.after("anscombe-summaries", "quartet")
    lines = [ols("y ~ x", data) for data in quartet.values()]
    for line in lines:
        summary = [*line.coef, line.se[1], line.r_squared]
        assert summary == pytest.approx([3, 0.5, 0.12, 0.67], abs=0.005)
    assert lines[3].leverage.max() == pytest.approx(1)

    fit, households, h, cook = lesson.after(
        "engel-cooks-distance", "fit", "households", "h", "cook"
    )
    richest = households["income"].argmax()
    np.testing.assert_allclose([h, cook], [fit.leverage, fit.cooks_distance])
    lesson.says("`income` of {} Belgian", fit.n)
    lesson.says("here they average {}", h.mean())
    lesson.says("has {}, about {} times", h[richest], h[richest] / h.mean())
    lesson.says("$D = {}$, and the next largest is {}", cook[richest], np.sort(cook)[-2])
    without = ols("foodexp ~ income", households[np.arange(fit.n) != richest])
    lesson.says("the slope goes from {} to {}", fit.coef[1], without.coef[1])
    moves = fit.fitted - without.predict(households)
    assert moves @ moves / (2 * fit.sigma**2) == pytest.approx(cook[richest])

    weighted = lesson.after("engel-weights", "weighted")
    lesson.says("The slope is now {}", weighted.coef[1])
    lesson.says("no household has a Cook's distance above 0.1")
    assert weighted.cooks_distance.max() < 0.1
    assert weighted.weighted_residuals.min() < weighted.weighted_residuals[richest] < 0
    assert ols("foodexp ~ income + I(income**2)", households, weights=weighted.weights).t[2] < -2

    pooled, firm, se = lesson.after("grunfeld-cluster", "pooled", "firm", "cluster_se")
    lesson.says("to {} US firms, each seen in the {} years", len(set(firm)), pooled.n / 11)
    lesson.says("It is {}, against the classical {}. In practice", se, pooled.se[1])
    above = [np.mean(pooled.residuals[firm == name] > 0) for name in set(firm)]
    assert above.count(1) == above.count(0) == 3
    for clusters in (10, 50, 400):
        lesson.says(f"| {clusters} | {{}}% | {{}}% |", *clustered_alarms(clusters))
    lesson.says("ten clusters raised {}% false", clustered_alarms(10)[0])
    lesson.says("classical standard error is 0.6, from")
    copied = ols("foodexp ~ income", households[np.tile(np.arange(fit.n), 9)])
    lesson.answers("grunfeld-copied-rows", 0.6 * copied.se[1] / fit.se[1])

    lesson.says("errors that raised {}% false", false_alarms(grid(), autocorrelated(2, 0.8)))
    short = fit_many(grid(), autocorrelated(2, 0.8)[:4000])
    best = min(short.robust("newey-west", lag=lag).rejection_rate() for lag in (4, 8, 12, 20))
    lesson.says(r"With $\rho = 0.8$ and 100 days, the best lag still leaves about {}%", best)
    outcomes = lesson.after("newey-west-alarms", "outcomes")
    long = fit_many(grid(1000), outcomes(0.8, 1000).T).robust("newey-west", lag=30)
    lesson.says("a lag of 30 they are down to about {}%", 100 * long.rejection_rate())
    trend, se = lesson.after("nile-newey-west", "trend", "nile_se")
    lesson.says("It is {}, against the classical {}, and", se, trend.se[1])
    assert se == pytest.approx(trend.robust("newey-west", lag=4).se[1])

    errors = lesson.after("bootstrap-the-slope", "boot_se"), fit.robust("HC3").se[1], fit.se[1]
    lesson.says("About {}, against {} from HC3 and only {}", *errors)
    lesson.says("HC3 makes that {}", errors[1])
    missing = 100 * (1 - 1 / fit.n) ** fit.n
    lesson.answers("bootstrap-left-out", missing)
    lesson.says("About {}%, and those resamples", missing)
    assert lesson.unchecked() == []


def test_prediction():
    lesson = lesson_named(PREDICTION)
    names = "birds", "train", "test", "rmse", "polynomial", "wiggly"
    birds, train, test, rmse, polynomial, wiggly = lesson.after("overfit-rmse", *names)
    lesson.says("holds the {} that were weighed", len(birds))
    misses = rmse(wiggly, train), rmse(wiggly, test)
    lesson.says("its own birds by {} g, and new ones by {} g", *misses)
    errors = [rmse(ols(polynomial(degree), train), test) for degree in range(7)]
    lesson.says("it is lowest at degree {}", np.argmin(errors))

    lesson.says("About {} g. That estimates", lesson.after("crossval-five-folds", "five_fold"))
    lesson.says("its leverage is 0.25")
    lesson.answers("crossval-one-bird", 4500 - 300 / 0.75)
    loo = lesson.after("crossval-shortcut", "by_degree")
    lesson.says("A line scores {} g and a parabola {} g", loo[1], loo[2])
    assert min(loo) > 0.99 * loo[2]
    X, y = np.vander(birds["f"], 3), birds["mass"]
    refits = [np.linalg.lstsq(np.delete(X, i, 0), np.delete(y, i))[0] for i in range(len(y))]
    assert np.sqrt(np.mean((y - np.sum(X * refits, axis=1)) ** 2)) == pytest.approx(loo[2])

    same, fresh = lesson.after("selection-fresh-data", "same_data", "fresh_data")
    chance = 100 * (1 - 0.95**20)
    lesson.answers("selection-best-of-twenty", chance)
    lesson.says("Here {}% against {}%, which are {}% and 5%", 100 * same, 100 * fresh, chance)

    names = "raw", "tidy", "past", "future", "scores", "candidates", "final"
    raw, tidy, past, future, scores, candidates, final = lesson.after("closing-diagnostic", *names)
    lesson.says("{} of the {} birds remain", len(tidy), len(raw))
    lesson.says("with {} coefficients, fits", ols(candidates["crossed"], past).rank)
    assert dict(scores.idxmin()) == {"training": "crossed", "loo": "additive"}
    left_out = scores["loo"][["additive", "crossed"]]
    lesson.says("has {}, and misses them by {} g, against {} g", final.rank, *left_out)
    assert final.cooks_distance.max() < 0.1

    guess, inside = lesson.after("closing-open-the-seal", "guess", "inside")
    lesson.says("Of {} adult penguins", len(raw))
    lesson.says("we dropped {} that", len(raw) - len(tidy))
    lesson.says("on the {} birds of 2007", len(past))
    lesson.says("On the {} birds of 2009", len(future))
    lesson.says("its RMSE was {} g, against {} g", rmse(final, future), guess)
    lesson.says("intervals held {}% of", 100 * inside.mean())
    assert lesson.unchecked() == []


@pytest.mark.parametrize("earns", [400, 5000])
@pytest.mark.parametrize("spends", [100, 3000])
def test_the_dragged_household(earns, spends):
    lesson, cell = lesson_named(INFLUENCE), "engel-drag-the-richest"
    x, y, chart = lesson.after(cell, "px", "py", "chart")
    fit = ols("y ~ x", {"x": np.append(x, earns), "y": np.append(y, spends)})
    h, r, cook, slope, _ = numbers(lesson, cell, earns=earns, spends=spends)
    assert (h, slope) == pytest.approx((fit.leverage[-1], fit.coef[1]), abs=0.0005)
    assert r == pytest.approx(fit.standardized_residuals[-1], abs=0.05)
    assert cook == pytest.approx(fit.cooks_distance[-1], abs=0.005)
    assert h < chart.get_xlim()[1]
    assert abs(r) < chart.get_ylim()[1]


@pytest.mark.parametrize(
    ("lag", "rho", "days"), [(0, 0.9, 100), (40, 0, 100), (40, 0.9, 300), (0, 0.9, 1000)]
)
def test_newey_west_s_false_alarms(lag, rho, days):
    lesson, cell = lesson_named(INFLUENCE), "newey-west-alarms"
    outcomes, ax, rates = lesson.after(cell, "outcomes", "ax", "rates")
    y = outcomes(rho, days).T
    fits = fit_many(grid(days), y)
    expected = [100 * each.rejection_rate() for each in (fits, fits.robust("newey-west", lag=lag))]
    shown = numbers(lesson, cell, lag=lag, rho=rho, days=str(days))
    assert shown[:2] == pytest.approx(expected, abs=0.06)
    assert max(shown) < rates.get_xlim()[1]
    assert abs(y[0]).max() < ax.get_ylim()[1]


@pytest.mark.parametrize("degree", [0, 9])
@pytest.mark.parametrize("size", [20, 150])
def test_the_training_and_test_errors(degree, size):
    lesson, cell = lesson_named(PREDICTION), "overfit-the-penguins"
    birds, split = lesson.after(cell, "birds", "split")
    used, kept = split(size, 0)
    X, y = np.vander(birds["f"], degree + 1), birds["mass"]
    squares = (y - X @ np.asarray(least_squares(X[used], y[used]).coef)) ** 2
    expected = [np.sqrt(squares[rows].mean()) for rows in (used, kept)]
    shown = numbers(lesson, cell, degree=degree, size=size, seed=0)
    assert shown == pytest.approx(expected, rel=1e-5, abs=0.5)

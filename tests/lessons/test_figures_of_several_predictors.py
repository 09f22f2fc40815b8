"""The figures and claims in the two lessons on multiple regression are what the code gives."""

import numpy as np
import pytest
from lessons.designs import normal
from lessons.quoting import Lesson
from scipy import stats

from lab_core import UndefinedWarning, breusch_pagan, fit_many, least_squares, ols, rate_of, vif


def test_several_predictors():
    lesson = Lesson("several-predictors")
    survey, birds, short, long = lesson.after(
        "short-and-long-bills", "survey", "birds", "short", "long"
    )
    lesson.says("holds {} real penguins", len(birds))
    lesson.says("leave out {} birds", len(survey) - len(birds))
    lesson.says("has a bill {} mm deeper", long.coef["mass"])
    lesson.says("Gentoo's is {} mm shallower", -long.coef["gentoo"])
    lesson.says("slope is {}, and the long model's is {}", short.coef[1], long.coef[1])
    lesson.says("deepen its bill by {} mm", long.coef["mass"])
    assert stats.kendalltau(birds["mass"], birds["depth"]).statistic < -0.15
    assert min(-short.t["mass"], long.t["mass"]) > 5

    d, shift = lesson.after("omitted-gentoo", "d", "shift")
    phrase = "rises by {}, and being a Gentoo goes with {} mm less, so the shift is {}"
    lesson.says(phrase, d, -long.coef["gentoo"], shift)
    assert long.coef["mass"] + shift == pytest.approx(short.coef["mass"])
    lesson.says("gives 2 points a cup and 6 points an hour")
    lesson.says("a slope of −0.5 hours a cup")

    full, slope = lesson.after("added-variable-bills", "full", "slope")
    assert slope == pytest.approx(full.coef["mass"])
    lesson.says("falls from {} to {}", long.coef[1], slope)
    lesson.says("Only {}% of the variation in mass", 100 / vif(full)["mass"])
    lesson.says("From {} to {} mm per kg", *lesson.after("interval-for-mass", "lower", "upper"))
    lesson.says("confint(0.9)` gives {} to {}", *full.robust("HC3").confint(0.9)["mass"])

    lesson.says(
        "is {} in the short model, and `full.r_squared` is {}", short.r_squared, full.r_squared
    )
    y, fits = lesson.after("junk-for-the-bills", "y", "fits")
    lesson.says("on {} of the birds", len(y))
    steps = np.diff([(fit.r_squared, fit.adj_r_squared) for fit in fits], axis=0)
    assert steps[:, 0].min() > 0 and steps[:, 1].min() < 0 < steps[:, 1].max()
    assert fits[-1].adj_r_squared == pytest.approx(fits[0].adj_r_squared, abs=0.05)
    junk = fit_many(normal(1), normal(2))
    rises = 1 - (1 - junk.r_squared) * 99 / 98 > 0
    assert np.array_equal(rises, abs(junk.t["x"]) > 1)
    lesson.says("manages about {}% of the time", rate_of(rises))

    engine, f = lesson.after("joint-engine-test", "engine", "f_engine")
    assert min(engine.p[2:]) > 0.05
    joint = "cyl = 0, disp = 0, hp = 0"
    lesson.says("$F = {}$, with $p = {}$", f, engine.test(joint).p)
    lesson.says("variance, and gives $p = {}$", engine.robust("HC3").test(joint).p)
    cars = lesson.after("joint-engine-test", "cars")
    lesson.says("`hp` has $p = {}$", ols("mpg ~ wt + hp", cars).p["hp"])
    gap, se = lesson.after("depth-against-length", "gap", "se_gap")
    lesson.says("{} kg more than a millimetre of length does, and $t = {}$", gap, gap / se)

    centres = {
        role: (fit_many(x, y).coef["x"].mean(), fit_many({"x": x, "w": w}, y).coef["x"].mean())
        for role, (x, w, y) in lesson.after("three-kinds-of-control", "worlds").items()
    }
    lesson.says("and the slopes centre on {}", centres["Confounder"][0])
    lesson.says("**mediator** constant, and they centre on {}", centres["Mediator"][1])
    lesson.says("**collider** constant, and they centre on {}", centres["Collider"][1])
    right = centres["Confounder"][1], centres["Mediator"][0], centres["Collider"][0]
    assert right == pytest.approx([2, 2, 2], abs=0.03)

    pupils, chosen = lesson.after("choose-tutoring-controls", "pupils", "chosen")
    lesson.says("You get {}, within sampling noise of the true 3", chosen.coef["tutoring"])
    assert chosen.test("tutoring = 3").p > 0.05
    assert ols("score ~ tutoring", pupils).coef[1] < 0
    homework, praise, both = (
        ols(f"score ~ tutoring + prior + {bad}", pupils)
        for bad in ("homework", "praise", "homework + praise")
    )
    assert chosen.adj_r_squared < min(homework.adj_r_squared, praise.adj_r_squared)
    assert max(fit.test("tutoring = 3").p for fit in (homework, praise, both)) < 0.001
    assert lesson.unchecked() == []


def test_categories_and_logs():
    lesson = Lesson("categories-and-logs")
    birds, b, trap = lesson.after("spring-the-dummy-trap", "birds", "b", "trap")
    lesson.says("are the {} penguins", len(birds))
    lesson.says("average {} g. Chinstraps average {} g more than that, and Gentoos {} g", *b)
    from_gentoos = ols('mass ~ C(species, Treatment("Gentoo"))', birds)
    lesson.answers("gentoo-as-reference", from_gentoos.coef[2])
    by_species, f = lesson.after("anova-of-species", "by_species", "f_species")
    lesson.says("had $p = {}$ and now has a tiny one", by_species.p[1])
    assert from_gentoos.p[2] < 1e-10
    with pytest.warns(UndefinedWarning):
        assert np.isnan(least_squares(trap, birds["mass"]).coef).tolist() == [0, 0, 0, 1]
    for each in (f, by_species.f_test.f, from_gentoos.f_test.f):
        lesson.says("Both give $F = {}$", each)
    assert by_species.robust("HC3").test("species").df1 == 2

    names = "coef", "gentoo_slope", "gap_at_205"
    coef, slope, gap = lesson.after("read-the-flipper-interaction", *names)
    lesson.says("`species[T.Gentoo]` is {} g", coef["species[T.Gentoo]"])
    phrase = "gain {} g a millimetre, against the Adélies' {}, and at 205 mm they are {} g"
    lesson.says(phrase, slope, coef["flipper"], gap)
    adelies, gentoos = (birds[birds["species"] == name] for name in ("Adelie", "Gentoo"))
    assert 205 - gap / coef[5] < gentoos["flipper"].min() < 205 < adelies["flipper"].max()

    assert ols("mass ~ sex", gentoos).coef[1] > ols("mass ~ sex", adelies).coef[1]
    in_logs = lesson.after("penguins-in-percent", "in_logs")
    lesson.answers("gentoo-percent-heavier", 100 * np.expm1(in_logs.coef[2]))
    engel, in_francs = lesson.after("engel-in-logs", "engel", "in_francs")
    lesson.says("of {} Belgian", engel.n)
    assert breusch_pagan(engel).p < 0.05
    assert breusch_pagan(engel).statistic < breusch_pagan(in_francs).statistic / 3
    interval = engel.robust("HC3").confint()[1]
    lesson.says("elasticity is {}, with a 95% interval of {} to {}", engel.coef[1], *interval)
    twice = 2 ** engel.coef[1]
    phrase = "{}% more food spending, since $2^{{}} = {}$"
    lesson.says(phrase, 100 * (twice - 1), engel.coef[1], twice)

    names = "cars", "bent", "slope_at_150", "turn"
    cars, bent, slope, turn = lesson.after("marginal-horsepower", *names)
    lesson.says("goes with {} mpg less", -slope)
    assert bent.contrast("hp + 300 * I(hp**2)").estimate == pytest.approx(slope)
    lesson.says("turns at {} hp, with just two cars beyond", turn)
    assert np.sum(cars["hp"] > turn) == 2
    power_law = lesson.after("past-the-parabolas-turn", "power_law")
    far = bent.predict({"hp": [600]})[0], np.exp(power_law.predict({"hp": [600]})[0])
    lesson.says("promises {} mpg, and the log-log curve {}", *far)

    exper, union, both = 0.03, 0.20, -0.01
    lesson.says("are {} for `exper`, {} for `union` and {} for", exper, union, both)
    lesson.says("raises your pay by {}%", 100 * union)
    lesson.says(r"${} - {} \times \text{exper}$, so {} is", union, -both, union)
    percent = 100 * np.expm1([union, union + 40 * both, exper, exper + both])
    lesson.says("about {}% more, since $e^{{}} = {}$", percent[0], union, np.exp(union))
    lesson.says("zero at {} years, and at 40 members earn about {}%", -union / both, -percent[1])
    lesson.says("about {}% more pay for others and {}% for members", *percent[2:])
    assert lesson.unchecked() == []

"""Every value that R gave for the reference models."""

import numpy as np
import pytest
from core.references import ROOT, cases

import lab_core
from lab_core import UndefinedError, anova, ols, read_csv, t_test

pytestmark = pytest.mark.filterwarnings("ignore::lab_core.UndefinedWarning")


def each(key):
    return cases("r/expected.json", lambda found: {case["id"]: case for case in found[key]})


def same(actual, expected, rtol=1e-8, atol=0.0):
    np.testing.assert_allclose(actual, np.array(expected, dtype=float), rtol=rtol, atol=atol)


def data_of(case):
    return read_csv(ROOT / "r" / case["data"])


def fit_of(case):
    return ols(case["formula_patsy"], data_of(case), weights=case["weights"])


@pytest.mark.parametrize("case", each("models"))
def test_summary(case):
    fit = fit_of(case)
    assert list(fit.terms) == case["terms_patsy"]
    assert [term in fit.aliased for term in fit.terms] == case["aliased"]
    for name in ["n", "n_dropped", "rank", "df_residual"]:
        assert getattr(fit, name) == case[name]
    for name in ["coef", "se", "t", "p", "sigma", "r_squared", "adj_r_squared"]:
        same(getattr(fit, name), case[name])
    for bound in ["lower", "upper"]:
        same(fit.confint()[bound], case["confint"][bound])
    for name, value in (case["f"] or {}).items():
        same(getattr(fit.f_test, name), value)


@pytest.mark.parametrize("case", each("models"))
def test_rows_and_predictions(case):
    fit, expected = fit_of(case), case["predict"]
    for ours, theirs in {
        "rows": "rows",
        "fitted": "fitted",
        "residuals": "residuals",
        "leverage": "hatvalues",
        "standardized_residuals": "rstandard",
        "studentized_residuals": "rstudent",
        "cooks_distance": "cooks_distance",
    }.items():
        same(getattr(fit, ours)[:5], case[theirs], atol=1e-13)
    for interval in ["confidence", "prediction"]:
        table = fit.predict(expected["newdata"], interval, se=True)
        same(table["fit"], expected["fit"])
        same(table["se"], expected["se_fit"])
        same(table["lower"], expected[interval]["lower"])
        same(table["upper"], expected[interval]["upper"])


@pytest.mark.parametrize("case", each("models"))
def test_robust_covariances(case):
    fit = fit_of(case)
    for kind, se in case["hc"].items():
        if se is None:
            with pytest.raises(UndefinedError, match="leverage is 1"):
                fit.robust(kind)
        else:
            same(fit.robust(kind).se, se)
    for hac in case["newey_west"]:
        same(fit.robust("newey-west", lag=hac["lag"], adjust=hac["adjust"]).se, hac["se"])
    for by in case["cluster"]:
        same(fit.robust("cluster", groups=by["by"], adjust=by["cadjust"]).se, by["se"])


@pytest.mark.parametrize("case", each("models"))
def test_diagnostics(case):
    fit = fit_of(case)
    if case["vif"]:
        same(lab_core.vif(fit)[case["vif"]["terms_patsy"]], case["vif"]["gvif"])
    for name, expected in (case["bptest"] or {}).items():
        test = lab_core.breusch_pagan(fit, studentize=name == "studentized")
        same([test.statistic, test.df, test.p], list(expected.values()), atol=1e-20)
    if case["durbin_watson"]:
        same(lab_core.durbin_watson(fit), case["durbin_watson"])
    same(lab_core.shapiro_wilk(fit).statistic, case["shapiro"]["w"])
    same(lab_core.shapiro_wilk(fit).p, case["shapiro"]["p"], rtol=1e-6)


@pytest.mark.parametrize("case", each("anova"))
def test_anova(case):
    sides = [case["restricted"], case["full"]]
    test = anova(*(ols(side["formula_patsy"], data_of(case)) for side in sides))
    for name in ["df", "sum_of_squares", "f", "p"]:
        same(getattr(test, name), case[name])
    for name in ["df_residual", "rss"]:
        same(getattr(test, name), [side[name] for side in sides])


@pytest.mark.parametrize("case", each("t_tests"))
def test_t_test(case):
    data = data_of(case)
    a, b = (data[case["value"]][data[case["group"]] == level] for level in case["levels"])
    for name in ["pooled", "welch"]:
        test = t_test(a, b, equal_var=name == "pooled")
        same([test.t, test.df, test.p, test.se, *test.confint()], list(case[name].values()))
        same([*test.n, *test.means], case["n"] + case["means"])

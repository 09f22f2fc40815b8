"""lab_core against statsmodels, side by side: `python tests/benchmarks/core.py`.

Prints a Markdown table. Each pair is first checked to give the same standard errors.
"""

import platform
from statistics import median
from time import perf_counter

import numpy as np

from lab_core import fit_many, least_squares, ols


def formula_case():
    import pandas
    from statsmodels.formula import api as smf

    rng = np.random.default_rng(0)
    frame = pandas.DataFrame({name: rng.uniform(1, 9, 100) for name in ["wage", "educ", "exper"]})
    formula = "np.log(wage) ~ educ + exper"
    return lambda: ols(formula, frame).se, lambda: smf.ols(formula, frame).fit().bse


def array_case(n, offset=0.0):
    """With a large offset in y, lab_core refines its answer in doubled precision."""
    from statsmodels.api import OLS

    rng = np.random.default_rng(0)
    X = np.c_[np.ones(n), rng.normal(size=(n, 9))]
    y = offset + X @ np.arange(10.0) + rng.normal(size=n)
    return lambda: least_squares(X, y).robust("HC3").se, lambda: OLS(y, X).fit(cov_type="HC3").bse


def simulated_data():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(1000, 100))
    return x, 1 + 3 * x + x * rng.normal(size=x.shape)


def simulation_case():
    from statsmodels.api import OLS

    x, y = simulated_data()
    designs = np.stack([np.ones_like(x), x], axis=-1)
    return (
        lambda: fit_many(x, y).robust("HC3").se,
        lambda: [OLS(y[i], designs[i]).fit(cov_type="HC3").bse for i in range(len(y))],
    )


CASES = [
    ("Formula fit from a DataFrame, n = 100", formula_case, 3),
    ("Array fit with HC3, n = 100, k = 10", lambda: array_case(100), 2),
    ("Array fit with HC3, n = 10⁴, k = 10", lambda: array_case(10**4), 2),
    ("Array fit with HC3, n = 10⁶, k = 10", lambda: array_case(10**6), 2),
    ("1,000 simulated fits with HC3, n = 100", simulation_case, 20),
    ("Refined array fit with HC3, n = 100, k = 10", lambda: array_case(100, 1e4), None),
    ("Refined array fit with HC3, n = 10⁶, k = 10", lambda: array_case(10**6, 1e4), None),
]


def median_milliseconds(*calls, seconds=3.0):
    """The calls take turns, so that whatever slows the machine slows them all."""
    times = [[] for _ in calls]
    deadline = perf_counter() + seconds
    while perf_counter() < deadline or len(times[0]) < 5:
        for call, record in zip(calls, times, strict=True):
            start = perf_counter()
            call()
            record.append(perf_counter() - start)
    return [1000 * median(record) for record in times]


def main():
    import statsmodels

    print(
        f"Python {platform.python_version()}, NumPy {np.__version__}, "
        f"statsmodels {statsmodels.__version__}\n"
    )
    print("| Task | lab_core (ms) | statsmodels (ms) | Times as fast | Target |")
    print("|---|--:|--:|--:|--:|")
    for name, make, target in CASES:
        ours, theirs = make()
        np.testing.assert_allclose(ours(), theirs(), rtol=1e-8)
        a, b = median_milliseconds(ours, theirs)
        print(f"| {name} | {a:.3g} | {b:.3g} | {b / a:.1f} | {target or 'none'} |")


if __name__ == "__main__":
    main()

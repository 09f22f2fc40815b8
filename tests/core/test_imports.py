"""Every module imported is paid for when a page starts."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="needs a subprocess")

SCRIPT = """
import sys
def loaded():
    heavy = "patsy scipy scipy.special scipy.stats scipy.optimize matplotlib matplotlib.pyplot"
    print(*[name for name in [*heavy.split(), "pandas"] if sys.modules.get(name)])

from lab_core import *
cars = load("mtcars")
fit = least_squares(cars[["wt", "hp"]], cars["mpg"])
fit.robust("HC3").se, fit.r_squared, fit.cooks_distance, vif(fit), repr(cars)
loaded()
sys.modules["pandas"] = None  # as in the browser
fit = ols("log(mpg) ~ wt * C(am)", cars)
fit.se, fit.predict(cars)
loaded()
fit.summary(), fit.predict(cars, "prediction"), breusch_pagan(fit)
loaded()
from matplotlib.figure import Figure
plots.diagnostics(fit, Figure())
loaded()
"""


def test_libraries_load_only_when_needed():
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.splitlines() == [
        "",
        "patsy",
        "patsy scipy scipy.special",
        "patsy scipy scipy.special matplotlib",
    ]

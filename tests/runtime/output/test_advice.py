"""Advice is true of the code at hand, on CPython and in the Pyodide that a site ships."""

import re
import urllib.error
from pathlib import Path

import pytest
from runtime.lab import SETUP, Lab, here

from lab_build.python import packages
from lab_build.python.packing import runtime
from lab_build.sandbox.interpreter import Sandbox
from lab_runtime.output.advice import vocabulary

LESSON = f"""{SETUP}
from lab_core import load, ols
cars = load("mtcars")
fit = ols("mpg ~ wt", cars)
X, e, At = np.c_[np.ones(8), x], y - y.mean(), 0
"""
UNKNOWN = "Nothing is called"
# The code, and words of its advice. None is for no advice at all.
SLIPS = {
    # Where the libraries keep things.
    "np.inv(X)": "Write `np.linalg.inv`.",
    "inv(X)": "Write `np.linalg.inv`.",
    "from numpy import inv": "Write `np.linalg.inv`.",
    "(X.T @ X).inv()": "`np.linalg.inv(...)`",
    "ln(y)": "Write `np.log`.",
    "np.linalg.mean(y)": "Write `np.mean`.",
    "arccosh(y)": "Write `np.arccosh`.",
    "np.normal(0, 1)": "Write `np.random.normal`.",
    "rng = np.random.default_rng()\nnormal(0, 1)": "Write `rng.normal`.",
    "norm(e)": "`np.linalg.norm`",
    "norm.cdf(1)": "`stats.norm`, after `from scipy import stats`",
    "minimize(abs, 1)": "`optimize.minimize`, after `from scipy import optimize`",
    "vif(fit)": "`from lab_core import vif`",
    "scipy.stats.t.cdf(1, 3)": "Start with `import scipy`.",
    "numpy.mean(y)": "numpy is called `np`",
    "2 * pi": "`np.pi`",
    "import np": "`import numpy as np`",
    "import scipy.stat": "Did you mean `stats`?",
    "import matplotlib.plot": "`import matplotlib.pyplot as plt`",
    "import matplotlib as m\nm.plot(x)": "That is in pyplot",
    "import math\nmath.sqrt(x)": "`np.sqrt`",
    "import no_such_package": "not part of this course",
    "!pip install seaborn": "Nothing can be installed",
    # Guesses, good and withheld.
    "centre = 1\ncentr": "Did you mean `centre`?",
    "Y": "Did you mean `y`? Capitals count.",
    "pirnt(1)": "Did you mean `print`?",
    "sqr(2)": "Did you mean `np.sqrt`?",
    "np.meen(y)": "Did you mean `mean`?",
    "fit.resid": None,  # the error itself names ours
    "d = {'wage': 1}\nd['wgae']": "Did you mean `wage`?",
    "d = cars.to_pandas()\nd['Wt']": "Did you mean `wt`?",
    "d, other = {'a': 1}, {'wage': 1}\nd['wages'] + other['wage']": "`d` has `a`.",
    "T": "`X.T`",
    **dict.fromkeys(["n", "b0 = 1\nb1", "nope", "y - mean", "t.sum()", "data.head()"], UNKNOWN),
    "np.squareroot(2)": None,
    # Why a name is missing.
    "print(z)\nz = 1": "only on line 2",
    "def f(a):\n  r = a\nf(1)\nr": "only inside the function `f`",
    "if not len(x):\n  z = 1\nz": "block on line 1",
    "cars[mpg]": '`cars["mpg"]`',
    # R.
    "qnorm(0.975)": "`stats.norm.ppf(p)`, after `from scipy import stats`.",
    "from scipy import stats\npt(2, 9)": "`stats.t.cdf(q, df)`.",
    "t = 2.0\nt(X)": "`t` is a variable, not a function. If you mean R's `t`, write `X.T`.",
    "y.sd()": "ddof=1",
    "set.seed(1)": "np.random.seed(1)",
    "is.na(x)": "np.isnan",
    "t.test(x, y)": "t_test",
    "TRUE": "`True`",
    "x[0] <- 5": "assign with `=`",
    "b <- lm(y ~ x)": "assign with `=`",
    "x %*% y": "`@`",
    "cars$mpg": 'd["x"]',
    "ols(y ~ x)": "string",
    "X[, 1]": "X[:, 0]",
    "for i in 1:10:\n  pass": "range(1, n + 1)",
    "np.mean(x, na.rm=TRUE)": "np.nanmean",
    "np.random.normal(mean=0)": "`loc`, `scale` and `size`",
    "if x[0]<-1 print(2)": None,
    "z = x if x is ~y": None,
    # Typing.
    "print(“fit”)": "curly quote",
    "3 − 1": "minus sign",
    "if x[0]:\n\u00a0\u00a0print(1)": "non-breaking space",
    "x²": "**2",
    "x^2": "`**`",
    "2x": "`2 * x`",
    "b = inv(X'X)": "`X.T`",
    "print((1 + 2)": "bracket",
    "%timeit x": "only `%matplotlib`",
    # Shapes.
    "X.T @ (e**2 * X)": "make it a column: `(e ** 2)[:, None]`",
    "b = np.ones(X.shape[1]); e - X * b": "In `X * b`, `*` multiplies element by element",
    "z = np.zeros(3); z[0] = np.ones(3)": "where there is room for one",
    "z = np.ones(3); z.flags.writeable = False; z.sort()": "as `np.sort(x)` does",
    "def f(): 1\nf'{f():.1f}'": "when it has no `return`",
    "X / e": "make it a column: `e[:, None]`",
    "X.T * X": "matrix product",
    "X * X[:3]": "Here they are (8, 2) and (3, 2).",
    "2 * X.T + X": "Here they are (2, 8) and (8, 2).",
    "X @ y": "transpose the first",
    "X @ y[:3]": "Print each `.shape`",
    "2 @ X": "write `*`",
    "x[8]": "the last of these 8 is number 7",
    "x[8 / 2]": "`//`",
    "np.zeros(3, 3)": "((3, 2))",
    "np.column_stack(x, y)": "`np.column_stack([x, y])`",
    "np.mean(1, 2, 3)": "`np.mean([1, 2, 3])`",
    # Calls and kinds of value.
    "X.T()": "Leave out the `()`",
    "(x - 1)(y - 1)": "To multiply, write `*`",
    "np.mean[x]": "round brackets",
    "y.mean + 1": "needs brackets",
    "sum = 3\nsum(x)": "hides Python's function",
    "plt.title = 'a'\nplt.title('b')": "Delete that line",
    "ax = plt.subplots()\nax.plot(x)": "fig, ax = ",
    "plt.gca().xlabel('a')": "`set_xlabel`",
    "x > 0 & y < 3": "(x > 0) & (x < 5)",
    "[1, 2] ** 2": "np.array",
    "def f(): pass\n2 * f()": "`return`",
    "def f(): f()\nf()": "calling itself",
    "import datetime\ndatetime.date(2020, 2, 30)": None,
    "class A:\n  def __dir__(self): 1 / 0\nA().b": None,
}


@pytest.fixture(scope="module", params=["CPython", pytest.param("Pyodide", marks=pytest.mark.slow)])
def send(request):
    if request.param == "CPython":
        yield here
    else:
        with Sandbox(runtime(packages.wheels()).for_build) as sandbox:
            yield sandbox.call


def test_the_usual_slips_get_advice_that_fits(send, lab):
    lab = Lab(LESSON, send)
    cell = lab.add("demo", "")
    given = {code: lab.run(code, cell)["error"]["advice"] for code in SLIPS}
    fits = lambda advice, words: words in advice if advice and words else advice is words  # noqa: E731
    assert {code: advice for code, advice in given.items() if not fits(advice, SLIPS[code])} == {}


def test_all_that_advice_offers_exists_and_runs(lab):
    Path("data").mkdir()
    Path("data/NAME.csv").write_text("a,b\n1,2\n")
    variables = """
X, A, b, start = np.c_[x, y], np.eye(2), np.ones(2), [1.0]
data = pd.DataFrame({"x": x, "y": y})
fit, f = ols("y ~ x", data), lambda v: np.sum(v**2)
n = df = df1 = df2 = trials = high = 5
p = q = prob = mu = sigma = rate = low = slope = intercept = 0.5"""
    scope = {}
    exec("\n".join([SETUP, *vocabulary.IMPORTS.values(), variables]), scope)
    tables = vocabulary.FUNCTIONS, vocabulary.OBJECTS, vocabulary.CONSTANTS, vocabulary.R_FUNCTIONS
    for code in (
        each for table in tables for value in table.values() for each in value.split(" or ")
    ):
        exec(code, scope)
        exec(code.replace("rng.", "np.random."), scope)
    scope["plt"].close("all")


@pytest.mark.parametrize(
    ("code", "r_gives"),
    [("qnorm(0)", 1.959964), ("qt(0)", 2.228139), ("qchisq(0)", 20.48318), ("sd(0)", 2.44949)],
)
def test_following_the_advice_gives_what_r_gives(lab, code, r_gives):
    """R's qnorm(0.975), qt(0.975, 10), qchisq(0.975, 10) and sd(1:8)."""
    _, use, *first = re.findall("`(.*?)`", lab.run(code)["error"]["advice"])
    shown = lab.run("\n".join([*first, "p, df = 0.975, 10", use]))["text"]
    assert float(shown) == pytest.approx(r_gives, rel=1e-6)


def test_an_import_is_asked_for_only_where_it_is_missing(lab):
    assert "import" not in lab.run("mean([1])")["error"]["advice"]
    lab.start("a = 1")
    assert "`np.mean`, after `import numpy as np`" in lab.run("mean([1])")["error"]["advice"]


def test_other_cells_are_blamed_only_when_one_of_them_makes_the_name(lab):
    other, cell = lab.add("scratch", ""), lab.add("demo", "")
    edited = [{"cell": other, "code": "mine = 1", "starter": "", "passed": False}]
    assert "You made mine in Cell 1." in lab.run("mine", cell, edited=edited)["text"]
    assert "cell" not in lab.run("yours", cell, edited=edited)["text"].lower()


def test_the_packages_named_are_the_course_s(lab):
    cell = lab.add("demo", "")
    lab.call(**lab.opening(), packages=["numpy", "tabulate"])
    assert "You can import numpy, tabulate and most" in lab.run("import polars_", cell)["text"]
    assert "Start with import tabulate." in lab.run("tabulate.tabulate([])", cell)["text"]
    assert "Did you mean tabulate?" in lab.run("import tabluate", cell)["text"]


@pytest.mark.slow
def test_a_course_s_packages_are_offered_by_the_names_that_import_them():
    offered = packages.offered(["scikit-learn", "tabulate==0.9.0", "numpy"])
    assert offered[-3:] == ["patsy", "sklearn", "tabulate"]


def test_a_file_that_cannot_be_had_is_explained(lab, monkeypatch):
    def refuse(*_, **__):
        raise urllib.error.URLError("no route")

    monkeypatch.setattr("urllib.request.OpenerDirector.open", refuse)
    Path("data").mkdir()
    Path("data/shop.csv").write_text("a\n1\n")
    for path, words in {
        "https://course.invalid/a.csv": "cannot read from the web. It can read data/shop.csv.",
        "C:/Users/me/mine.csv": "cannot see your computer's files. It can read data/shop.csv.",
        "shop.csv": "Did you mean data/shop.csv?",
    }.items():
        for module in ("pandas", "lab_core"):
            assert words in lab.run(f"import {module}\n{module}.read_csv({path!r})")["text"]

"""A retest fails only what it should, and every sentence states what was observed."""

import pytest

SHOP = """
import numpy as np, pandas as pd
from lab_core import load, ols, read_csv
shop = {source}
y = shop["sales"]
fit = ols("sales ~ 1", shop)
n = len(y)
"""
SALES = [3.5, 4.1, 9.2, 7.7, 5.0, 6.4, 8.8]
SOURCES = {
    "a file": "read_csv('data/shop.csv')",
    "typed data": f"dict(sales=np.array({SALES}), staff=np.arange(7.0))",
    "a frame": f"pd.DataFrame(dict(sales={SALES}, staff=range(7)))",
}


@pytest.mark.parametrize("retest", ['y = shop["staff"]', "y = y[:4]"])
@pytest.mark.parametrize("source", SOURCES)
def test_a_retest_fails_a_pasted_number_and_no_honest_answer(lab, tmp_path, source, retest):
    (tmp_path / "data").mkdir()
    rows = "".join(f"{sales},{staff}\n" for staff, sales in enumerate(SALES))
    (tmp_path / "data/shop.csv").write_text(f"sales,staff\n{rows}")
    lab.start(SHOP.format(source=SOURCES[source]))
    cell = lab.exercise("np.sum((y - y.mean())**2)", retest=retest)
    honest = [
        '7 * np.var(shop["sales"])',
        "fit.rss",
        'np.sum((y - shop["sales"].mean())**2)',
        "n * np.var(y)",
    ]
    honest += ["n * pd.read_csv('data/shop.csv').sales.var(ddof=0)"] * (source == "a file")
    assert [each for each in honest if not lab.passes(cell, each)] == []
    total, mean = sum(x**2 for x in SALES) - sum(SALES) ** 2 / 7, sum(SALES) / 7
    pasted = [f"{total}", f"{total} + 0 * fit.rss", f'np.sum((shop["sales"] - {mean})**2)']
    assert [each for each in pasted if lab.passes(cell, each)] == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data"]


def test_a_bundled_data_set_may_be_loaded_again(lab):
    lab.start("from lab_core import load\nads = load('advertising')\nx = ads['budget']")
    cell = lab.exercise("x.sum() / len(x)", retest="ads = ads[:60]")
    assert lab.passes(cell, "load('advertising')['budget'].mean()")
    assert not lab.passes(cell, "load('advertising')['budget'][:60].mean()")
    assert lab.check(cell, "n = 100\nanswer = x.sum() / n")["says"] == (
        "That passes on these data, but not on others that the check tries: there x holds other data "
        "(60 rows, not 100). Line 1 has the number 100, where len(x) would follow the data."
    )


def test_code_without_a_number_is_not_accused_of_one(lab):
    cell = lab.exercise("y.max()", retest="y = y[::-1]\ny = y + 1")
    assert lab.check(cell, "answer = y[-1]")["says"].endswith("there y holds other values.")


@pytest.mark.parametrize(
    ("mistake", "lookalike"),
    [
        ("np.sum(y - y.mean())", "0"),
        ("np.log(-y[0])", "np.nan"),
        ("y[0] > 99", "False"),
        ("0 * y", "np.zeros(8)"),
        ("np.exp(-5 * y[0])", "0"),
    ],
)
def test_a_mistake_is_not_named_by_a_value_that_many_give(lab, mistake, lookalike):
    cell = lab.exercise("y.mean()", mistakes=[mistake])
    assert lab.check(cell, f"answer = {lookalike}")["mistake"] is None
    assert lab.check(cell, f"answer = ({mistake})  # as listed")["mistake"] == 0
    assert lab.keys[cell]["untold"] == ([] if "exp" in mistake else [0])


def test_a_mistake_must_match_on_every_set_of_inputs(lab):
    cell = lab.exercise("y.mean()", mistakes=["y.max()"], retest="y = y[::-1] + 1")
    assert lab.check(cell, "answer = max(y)")["mistake"] == 0
    assert lab.check(cell, "answer = y[-1]")["mistake"] is None


def test_of_two_mistakes_with_one_value_neither_is_guessed(lab):
    cell = lab.exercise("y.mean()", mistakes=["y.max()", "y[-1]"])
    named = [lab.check(cell, f"answer = {x}")["mistake"] for x in ("y.max()", "y[-1]", "22.3")]
    assert (named, lab.keys[cell]["twins"]) == ([0, 1, None], [None, 0])


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("answer = -y.mean()", "answer has the right size, but the opposite sign."),
        ("answer = 4 * y.mean()", "answer is not right yet."),
        ("answer = y.mean() + 0.1", "answer is within 1% of the right value, but is not the right value."),
        ("answer = np.eye(2)", "answer should be a single number, but it is an array of shape (2, 2)."),
        ("a = 1\nb = np.log(-y)\nanswer = b.mean()", "answer is NaN, which stands for “not a number”. The first NaN is made on line 2, in b."),
    ],
)  # fmt: skip
def test_a_diagnosis_states_the_fact_and_guesses_no_cause(lab, code, says):
    assert lab.check(lab.exercise("y.mean()"), code)["says"] == says


def test_values_are_judged_though_a_later_line_of_the_starter_fails(lab):
    starter = 'answer = ______\nprint(f"{answer:.2f}")'
    cell = lab.exercise("y.sum()", starter)
    reply = lab.check(cell, starter.replace("______", "y"))
    assert reply["verdict"] == "wrong" and "shape (8,)" in reply["says"]
    reply = lab.check(cell, starter.replace("______", "y.sum(keepdims=True)"))
    assert reply["verdict"] == "correct" and "line 2" in reply["says"]
    assert lab.check(cell, "answer = y.sum()\n1 / 0")["verdict"] == "error"


def test_a_figure_that_cannot_be_drawn_does_not_change_the_verdict(lab):
    reply = lab.check(lab.exercise("1"), r"answer = 1; plt.title(r'$\nosuch$')")
    assert reply["verdict"] == "correct" and "could not be drawn" in reply["text"]


def test_an_exercise_lists_what_it_is_given_and_points_out_a_leftover(lab):
    lab.add("demo", "for sd in (5, 15): pass")
    cell = lab.exercise("y / np.std(y)", prompt="Scale `y`, and not `x`. See `normal(0, sd)`.")
    variables = lab.cells[cell]["trials"][0]["variables"]
    given = {name: variables[name]["what"] for name in lab.cells[cell]["given"]}
    assert given == dict.fromkeys("xy", "an array of shape (8,)")
    assert (
        "It is left over from Cell 1, and is the number 15."
        in lab.check(cell, "answer = y / sd")["says"]
    )
    assert "left over" not in lab.check(cell, "sd = 2\nanswer = y / sd")["says"]


def test_a_name_that_the_student_set_elsewhere_is_pointed_out(lab):
    starter = "k = 2\nscaled = k * y\nother = 1"
    demo = lab.add("demo", starter)
    first = lab.exercise("y.sum()", "total = ______", ["total"])
    cell = lab.exercise("scaled.sum()")

    def note(code, name, typed, original, passed=False):
        edited = [{"cell": name, "code": typed, "starter": original, "passed": passed}]
        found = {
            lab.run(code, cell, edited=edited)["text"],
            lab.check(cell, code, edited=edited)["text"],
        }
        (text,) = found
        return text

    changed = starter.replace("2", "3")
    assert "Here scaled is the lesson's own, not yours from Cell 1." in note(
        "answer = scaled", demo, changed, starter
    )
    assert note("answer = other", demo, changed, starter) == ""
    assert note("answer = total", first, "total = sum(y)", "total = ______", passed=True) == ""
    assert "Here total is" in note("answer = total", first, "total = 1", "total = ______")
    assert "Here k is" in note(
        "answer = k", first, "k = 5\ntotal = sum(y)", "total = ______", passed=True
    )


def test_one_message_from_two_mistakes_does_not_confuse_them(lab):
    lab.add("demo", "X = np.c_[x**0, x]")
    cell = lab.exercise("X.T @ X", mistakes=["X @ X"])
    assert lab.check(cell, "A = X\nanswer = A @ X.copy()")["mistake"] == 0
    assert lab.check(cell, "answer = X @ y")["mistake"] is None


def test_whoever_failed_is_named_truly(lab):
    cell = lab.exercise("{'k': 1}", check=["answer['k']"])
    reply = lab.check(cell, "answer = {}")
    assert reply["verdict"] == "wrong" and "The check looks at answer['k']" in reply["says"]
    cell = lab.exercise("v", "def f(v): return ______", check=[], checker="f(y).size == 8")
    for code in ("def f(): return y", "def f(v): v.sort()"):
        assert lab.check(cell, code)["verdict"] == "wrong"
    reply = lab.check(cell, "f = lambda v: list(v)")
    assert reply["verdict"] == "broken" and "If your answer has the form" in reply["says"]


def test_a_dummy_coded_as_plus_and_minus_one_is_told_that_one_and_zero_will_do(lab):
    cell = lab.exercise("y > y.mean()")
    assert lab.check(cell, "answer = 1 * (y > y.mean())")["verdict"] == "correct"
    assert "or 1 and 0" in str(lab.check(cell, "answer = np.sign(y - y.mean())")["feedback"])

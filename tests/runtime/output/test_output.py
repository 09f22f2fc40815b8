import pytest

from lab_runtime import handle
from lab_runtime.output.tables import from_html


def tags(reply):
    return [node[0] for node in reply["output"]]


def test_the_last_value_is_shown_as_in_a_notebook(lab):
    assert lab.run("print('a', end='')\n1\nnp.float64(0.5)")["text"] == "a\n0.5"
    assert lab.run("'text'")["text"] == "'text'"
    assert lab.run("x;")["output"] == lab.run("z = 1")["output"] == []


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("plt.scatter(x, y)", ["img"]),
        ("plt.hist(y)", ["img"]),
        ("plt.plot(x); plt.show(); print('after')", ["img", "pre"]),
        ("fig, axes = plt.subplots(1, 2)\nplt.show()\nfig", ["img"]),
        ("fig, axes = plt.subplots(1, 2)\naxes", ["img"]),
        ("plt.figure(); plt.plot(x); plt.figure(); plt.plot(y)", ["img", "img"]),
        ("plt.plot(x)\n1 / 0", ["img", "div"]),
        ("plt.title(r'$\\nosuch$')", ["div"]),
    ],
)
def test_each_figure_appears_once(lab, code, shown):
    assert tags(lab.run(code)) == shown
    assert lab.run("pass")["output"] == []


def test_a_dense_figure_is_a_bitmap_and_every_figure_is_described(lab):
    image = lab.run("plt.scatter(*np.random.rand(2, 9000)); plt.xlabel('a'); plt.ylabel('b')")
    assert image["output"][0][1]["src"].startswith("data:image/png")
    assert image["output"][0][1]["alt"] == "Figure. b against a"


@pytest.mark.parametrize("code", ["for i in range(10**5): print(i)", "print('x' * 10**7)"])
def test_output_is_capped_with_a_notice(lab, code):
    told = []
    handle({"op": "run", "cell": lab.add("demo", ""), "code": code}, told.append)
    for text in (lab.run(code)["text"], "".join(told)):
        assert len(text) < 51_000
        assert "Output was cut" in text


def test_displays_are_capped_with_a_notice(lab):
    reply = lab.run("import pandas as pd\nfor i in range(600): display(pd.DataFrame({'a': [i]}))")
    assert tags(reply) == ["div"] * 50 + ["p"]
    assert "first 50 tables" in reply["text"]
    wide = "import pandas as pd\nfor i in range(50): display(pd.DataFrame(np.eye(60, 20)))"
    assert len(str(lab.run(wide)["output"])) < 1_000_000
    assert lab.run("display(1); print(2)")["text"] == "1\n2"


def test_only_lines_set_in_columns_are_kept_from_wrapping(lab):
    table = "Term   Estimate\nx         1.500\nIntercept 2.000\n"
    text = f"A sentence.  And another.\n{table}{'long  ' * 40}"
    ((_, _, *parts),) = lab.run(f"print({text!r})")["output"]
    assert parts == [
        "A sentence.  And another.\n",
        ["span", {"class": "columns"}, table],
        "long  " * 40,
    ]


@pytest.mark.parametrize(
    ("code", "kept"),
    [
        ("plt.imshow(np.eye(2))", True),
        ("plt.imshow(np.ones((2, 2, 3)))", True),
        ("plt.scatter(x, y, c=y)", True),
        ("plt.contourf(np.outer(x, y))", True),
        (
            "plt.subplot(projection='3d').plot_surface(*np.indices((3, 3)), np.eye(3), cmap='hot')",
            True,
        ),
        ("plt.subplot(projection='3d').scatter(x, y, y); plt.plot(x, y)", False),
        ("plt.fill_between(x, y); plt.boxplot(y); plt.quiver(x, y); plt.vlines(x, 0, y)", False),
        ("plt.hexbin(x, y)", True),
        ("plt.gca().inset_axes([0, 0, 1, 1]).pcolormesh(np.eye(2))", True),
        ("plt.bar(x, y, color=plt.cm.Greys(x / 9))", True),
        ("for v in x: plt.plot(v * y, color=plt.cm.viridis(v / 9))", True),
        ("for v in x: plt.plot(v * y); plt.scatter(x, y, ec='white')", False),
        ("plt.hist(y); plt.axvline(15, color='red'); plt.plot(y, color='0.5')", False),
    ],
)
def test_a_figure_whose_colours_stand_for_values_is_marked(lab, code, kept):
    ((_, attributes),) = lab.run(code)["output"]
    assert (attributes.get("class") == "true-colours") is kept


def test_only_a_library_s_table_becomes_markup(lab):
    own = "type('A', (), dict(_repr_html_=lambda _: '<table>', __repr__=lambda _: '<b>'))()"
    assert lab.run(own)["output"] == [["pre", {"tabindex": "0"}, "<b>"]]
    table = lab.run("import pandas as pd\npd.DataFrame({'<i>a</i>': ['<script>']})")
    assert "'table'" in str(table["output"])
    assert "<i>a</i>" in table["text"] and "<script>" in table["text"]


def test_an_error_gives_the_student_s_lines_and_no_others(lab):
    reply = lab.run("def f():\n    return np.linalg.inv(np.zeros((2, 2)))\nf()")
    assert reply["text"].splitlines()[:3] == [
        "LinAlgError: Singular matrix",
        "Line 3 f()",
        "Line 2 return np.linalg.inv(np.zeros((2, 2)))",
    ]
    assert ".py" not in reply["text"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("3^2", "**"),
        ("10^-3", "**"),
        ("np.zeros(10^-3)", "**"),
        ("x <- 5", "assign with ="),
        ("float(input('rate? '))", "Put the value in the code"),
        ("x = " + "1 + " * 20000 + "1", "cannot read"),
        ("#" * 200_000, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_code_that_cannot_do_what_it_says_is_told_so(lab, code, words):
    assert words in lab.run(code)["text"]


def test_lookalikes_are_mended_outside_strings(lab):
    assert lab.run('print(“a”, 3 − 1, "−")')["mended"] == 'print("a", 3 - 1, "−")'


def test_the_editor_is_told_of_names_columns_and_signatures(lab):
    lab.add("demo", "table = {'wage': x}")
    cell = lab.add("demo", "")

    def assist(code):
        return lab.call(op="assist", cell=cell, code=code, position=len(code))

    assert "inv" in assist("np.linalg.i")["options"]
    assert "sqrt" in assist("import math\nmath.")["options"]
    assert assist("table['")["options"] == ["wage"]
    call = assist("np.polyfit(x, abs(y), ")["call"]
    assert call["signature"].startswith("np.polyfit(x, y, deg") and "squares" in call["doc"]
    assert assist("nothing.here(")["call"] is None


def test_a_frame_depends_only_on_its_values(lab):
    code = """
fig, ax = plt.subplots()
ax.set(xlim=(0, 9), ylim=(0, 9))
(kept,) = ax.plot([0, 1])
def draw(a, wide):
    kept.set_ydata([a, 0])
    ax.scatter([a], [a])
    ax.bar([a], [2])
    ax.set_xlim(0, 20 if wide else 9)
    return repr(a)
"""
    cell = lab.add("scratch", "")
    lab.cells[cell] = {"id": cell, "kind": "explore", "code": code, "whole": ["a"]}

    def frame(a, wide=False):
        reply = handle({"op": "draw", "cell": cell, "values": {"a": a, "wide": wide}, "width": 300})
        assert reply["frame"]["text"] == str(round(a))
        return bytes(reply["pixels"])

    lab.open()
    first = frame(2.0)
    assert len({first, frame(5), frame(2, wide=True)}) == 3
    assert frame(7) != frame(2) == first


def test_a_long_term_in_a_table_may_wrap_but_a_number_or_a_time_may_not():
    table = from_html("<th>a:C(g)[T.b]</th><th>12:30</th><td>a[1]</td>")
    pieces = [[x for x in cell[2:] if isinstance(x, str)] for cell in table[2:]]
    assert pieces == [["a:", "C(g)", "[T.b]"], ["12:30"], ["a[1]"]]

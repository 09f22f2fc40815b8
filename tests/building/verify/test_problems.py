"""`check` finds every slip at once, in the real Pyodide."""

import re

import pytest

from lab_build.cli import main

pytestmark = pytest.mark.slow

# Each line that should be reported says so, with words that its message must hold.
FAULTY = r"""
title: Faulty
setup: |
  import numpy as np
  y = np.arange(4.0)
cells:
  - text: |
      Fine: $y^2$ costs $5 or $6.
      Not: $\frak{1$                    # EXPECT bad TeX

      ![A plot](missing.png)            # EXPECT there is no image missing.png
      ![A plot](https://a.example/b.png) # EXPECT outside the course
  - demo: raises
    code: |
      lost = 1
      1 / 0                             # EXPECT demo `raises`: this code raises ZeroDivisionError
  - demo: not-blamed-for-that
    code: lost
  - demo: raises-in-its-fold
    code: |
      one = 1
      two = 2
    fold: |
      one + two
      y[9]                              # EXPECT this code raises IndexError
  - demo: endless
    time_limit: 0.1
    code: "while True: pass"            # EXPECT still running
  - demo: no-file
    code: open("data/none.csv")         # EXPECT data/ folder
  - demo: no-module
    code: import seaborn                # EXPECT does not ship
  - exercise: slips
    code: a = ______
    solution: y.sum()
    check: [a]
    hnits: [Add up.]                    # EXPECT did you mean `hints`?
    mistakes:
      - {answer: y.max(), feedback: A}
      - {answer: "y[-1]", feedback: B}  # EXPECT two mistakes give one value
      - {answer: sum(y), feedback: C}   # EXPECT this mistake passes
      - {answer: y.sum(, feedback: D}   # EXPECT SyntaxError
    alternatives:
      - y.mean()                        # EXPECT this alternative fails
  - exercise: fails-its-own-checker
    code: a = ______
    solution: (np.array([50_000, 60_000], "int32")**2).sum()   # EXPECT solution fails (overflow)
    checker: require(a == 6.1e9, "overflow"); correct()
  - exercise: already-done
    code: a = 1                         # EXPECT the starter passes
    solution: a = 2 - 1
    check: a
  - exercise: raising-checker
    code: a = ______
    solution: 1
    checker: a.nothing                  # EXPECT its checker raised AttributeError
  - exercise: silent-checker
    code: a = ______
    solution: 1
    checker: print(a)                   # EXPECT gave no verdict
  - exercise: quoted-text
    code: a = ______
    solution: "mpg"                     # EXPECT YAML drops one pair
    check: [a]
  - exercise: wrong-name
    code: a = ______
    solution: 1
    check: [b]                          # EXPECT does not define `b`
  - exercise: gap-in-the-data
    code: a = ______
    solution: y.sum() + float("nan")    # EXPECT makes `a` NaN
    check: [a]
  - exercise: idle-retest
    code: a = ______
    solution: y.sum()
    check: [a]
    retest: z = 2                       # EXPECT leaves the answer as it was
  - question: number
    prompt: How many?
    answer: 10
    tolerance: 1
    mistakes:
      - {answer: 10.5, feedback: No.}   # EXPECT this mistake passes
  - question: computed
    prompt: What is the total?
    compute: y.sum()
    mistakes:
      - {answer: 6, feedback: No.}      # EXPECT this mistake passes
  - {question: agrees, prompt: Mean?, compute: y.std(), answer: 1.12, tolerance: 0.005}
  - question: disagrees
    prompt: What is the total?
    compute: y.sum()
    answer: 7                           # EXPECT `answer` is 7, but `compute` gives 6
  - question: cannot-be-typed
    prompt: What is the spread?
    compute: y.std()                    # EXPECT gives 1.11803398875, and a rounded answer
  - question: several
    prompt: What is it?
    compute: y[:2]                      # EXPECT `[0. 1.]`, not one finite number
  - question: too-early
    prompt: What is it?
    compute: |
      twice = 2
      twice * later                     # EXPECT question `too-early`: this raises NameError
  - demo: stray
    code: |
      later = 1
      1 / y                             # EXPECT advice: demo `stray`: this code warns
  - {demo: meant, code: 1 / y, warns: true}
  - {demo: silent, code: y, warns: true}   # EXPECT gives no warning
  - exercise: nothing-drawn
    code: a = ______
    solution: 1
    plot: true                          # EXPECT the solution shows no figure
  - exercise: misspelt
    code: a = ______
    solution: 1
    plot: labeled                       # EXPECT or 'labelled', not `labeled`
  - explore: fails-at-the-end
    alt: A line.
    controls:
      k: {label: k, min: 0, max: 4, value: 1}
    code: |
      import matplotlib.pyplot as plt
      plt.subplots()
      def draw(k):
          return str(y[k])              # EXPECT with k = 4, it raises IndexError
"""


def test_every_slip_is_reported_at_its_line_and_the_old_site_stays(tmp_path, capsys):
    lines = [line.partition("# EXPECT ") for line in FAULTY.split("\n")]
    (tmp_path / "course.yaml").write_text("title: T\nlessons: [faulty, fualty]")
    (tmp_path / "faulty.yaml").write_text("\n".join(code.rstrip() for code, *_ in lines))
    out = tmp_path / "site"
    out.mkdir()
    (out / ".regression-lab.json").write_text('{"files": ["index.html"]}')
    (out / "index.html").write_text("old")

    assert main(["build", str(tmp_path), "--out", str(out)]) == 1
    printed = capsys.readouterr().err
    reported = {int(n): text for n, text in re.findall(r"faulty.yaml:(\d+):\d+: (.+; .+)", printed)}
    expected = {number: words for number, (*_, words) in enumerate(lines, 1) if words}
    assert reported.keys() == expected.keys(), printed
    for number, words in expected.items():
        assert words in reported[number]
    assert "course.yaml:2:19: there is no fualty.yaml; did you mean `faulty`?" in printed
    assert (out / "index.html").read_text() == "old"

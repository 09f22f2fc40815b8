"""Seconds that an instructor waits: build, check, an edit under serve, and grading a class.

python tests/benchmarks/commands.py [first_build] [sizes] [edits] [grading] [homework] [in_pyodide]
"""

import csv
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

from lab_build.course.loading import load
from lab_build.locations import BUNDLED_COURSE, CHECKOUT, cache
from lab_build.python import packages
from lab_build.python.packing import runtime
from lab_build.sandbox.interpreter import Sandbox
from lab_runtime.source.blanks import fill

COMMAND = [sys.executable, "-m", "lab_build"]
COURSE = load(BUNDLED_COURSE)


def timed(label, *arguments, **environment):
    started = time.perf_counter()
    command = [*COMMAND, *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    print(f"| {label} | {time.perf_counter() - started:.1f} |", flush=True)


def first_build(folder):
    for part in ("downloads", "npm", "deno"):
        shutil.copytree(cache(part), folder / "cache" / part)
    label = "build, with only the downloads cached"
    timed(label, "build", "--out", folder / "first", LAB_CACHE=str(folder / "cache"))


def sizes(folder):
    large = folder / "large"
    large.mkdir()
    names = [f"{name}-{copy}" for copy in range(10) for name in COURSE.lessons]
    for name in names:
        lesson, _, copy = name.rpartition("-")
        text = (BUNDLED_COURSE / f"{lesson}.yaml").read_text("utf-8")
        text = re.sub(
            r"(- (demo|exercise|question|written|explore|scratch): \S+)", rf"\1-{copy}", text
        )
        text = re.sub(r"\]\((?!index)([\w-]+)\.html\)", rf"](\1-{copy}.html)", text)
        (large / f"{name}.yaml").write_text(text, "utf-8")
    (large / "course.yaml").write_text(f"title: Large\nlessons: {names}", "utf-8")
    if (BUNDLED_COURSE / "data").is_dir():
        shutil.copytree(BUNDLED_COURSE / "data", large / "data")
    for course in (shutil.copytree(BUNDLED_COURSE, folder / "small"), large):
        size, out = f"{len(load(course).lessons)} lessons", folder / f"{course.name}-site"
        shutil.rmtree(cache("verified"), ignore_errors=True)
        timed(f"check, {size}", "check", course)
        timed(f"build, {size}, all verified", "build", course, "--out", out)
        for number, file in enumerate(sorted(course.glob("[lm]*.yaml"))[:2]):
            with file.open("a", encoding="utf-8") as lesson:
                lesson.write(f"\n  - {{demo: new-{number}, code: print(1)}}\n")
            command = ["build", course, "--out", out] if number else ["check", course]
            timed(f"{command[0]}, {size}, after a change to the code of one", *command)


def edits(folder):
    course = shutil.copytree(BUNDLED_COURSE, folder / "edited")
    file = course / "matrix-lab.yaml"
    changes = {
        "prose": lambda text: text.replace("aim: ", "aim: Now ", 1),
        "an exercise": lambda text: text.replace(
            "    alternatives:", "    tolerance: 1e-12\n    alternatives:", 1
        ),
        "a new plot": lambda text: text + "\n  - {demo: new, code: plt.hist(y)}\n",
        "the data in setup": lambda text: text.replace('load("wages")', 'load("wages" + "")', 1),
    }
    command = [*COMMAND, "serve", str(course), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        url = next(re.search(r"http\S+", line)[0] for line in server.stdout if "http" in line)

        def state():
            return json.load(urllib.request.urlopen(url + "preview.json"))

        try:
            for label, change in changes.items():
                before, started = state(), time.perf_counter()
                assert change(file.read_text("utf-8")) != file.read_text("utf-8")
                file.write_text(change(file.read_text("utf-8")), "utf-8")
                while state() == before:
                    time.sleep(0.05)
                assert not state()["problems"], state()
                print(f"| serve, after changing {label} | {time.perf_counter() - started:.1f} |")
        finally:
            server.terminate()


def grading(folder):
    """Everyone answers everything, four in five rightly, and no two answers are the same text."""
    rng, box, expected = random.Random(0), folder / "hand-ins", {}
    box.mkdir()
    for student in (f"student {number}" for number in range(200)):
        cells, expected[student] = {}, 0
        for cell in COURSE.graded():
            right = rng.random() < 0.8 and cell.kind != "written"
            expected[student] += right
            if cell.kind == "written":
                answer = f"{student} thinks that the slope is an average. " * 10
            elif cell.kind == "exercise":
                wrong = [each.answer for each in cell.mistakes]
                given = rng.choice([cell.solution, *cell.alternatives] if right else wrong)
                answer = f"me = {student!r}\n{fill(cell.code, given)}"
            elif cell.choices:
                answer = [x.key for x in cell.choices if x.correct == right]
            else:
                answer = str(cell.answer if right else 1e9)
            cells[cell.id] = {"version": 1, "answer": answer}
        content = {"format": "regression-lab-work", "version": 1, "student": student}
        content |= {"course": {"id": COURSE.settings.id}, "cells": cells}
        (box / f"{student}.json").write_text(json.dumps(content), "utf-8")
    timed("grade, 200 hand-ins", "grade", "--hand-ins", box, "--out", folder / "marks.csv")
    with (folder / "marks.csv").open(encoding="utf-8-sig") as file:
        assert {row["student"]: int(row["total"]) for row in csv.DictReader(file)} == expected


def homework(folder):
    """The manual's problem set from Canvas: 200 hand-ins with no two alike, a fifth of them wrong
    in each cell, and a PDF beside every tenth."""
    manual = (CHECKOUT / "docs/homework.md").read_text("utf-8")
    (course := folder / "econ").mkdir()
    for name, text in re.findall(r"`econ/(\S+)`:\n\n```yaml\n(.*?)```", manual, re.DOTALL):
        (course / name).write_text(text, "utf-8")
    model, gain, question, _ = load(course).graded()
    rng, expected = random.Random(0), {}
    roster = ["Student,ID,SIS Login ID,Section,Problem set 5 (1)", "    Points Possible,,,,10.00"]
    marks = ["file,cell,points,comment"]
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for id in map(str, range(1000, 1200)):
            right = [rng.random() < 0.8 for _ in range(3)]
            expected[id] = str(3 * right[0] + 2 * (right[0] and right[1]) + right[2] + 4)
            fitted = model.solution if right[0] else model.mistakes[0].answer
            gained = gain.solution if right[1] else ["fit.coef[1]"]
            answers = {
                model.id: f"me = {id}\n{model.filled(fitted)}",
                gain.id: f"me = {id}\n{gain.filled(gained)}",
                question.id: [x.key for x in question.choices if x.correct == right[2]],
                "interpret": f"Student {id} thinks that school pays. " * 10,
            }
            content = {"format": "regression-lab-work", "version": 2, "student": f"Student {id}"}
            content["course"] = {"id": "econ-301"}
            content["cells"] = {cell: {"answer": answer} for cell, answer in answers.items()}
            archive.writestr(f"student_{id}_1{id}_work.json", json.dumps(content))
            if id.endswith("0"):
                archive.writestr(f"student_{id}_2{id}_scan.pdf", rng.randbytes(2_000_000))
            roster.append(f"Student {id},{id},s{id},A,")
            marks.append(f"{id},interpret,4,Good.")
    (folder / "roster.csv").write_text("\n".join(roster), "utf-8")
    (folder / "by-hand.csv").write_text("\n".join(marks), "utf-8")
    timed(
        "grade, 200 hand-ins of one homework, zipped, with a roster",
        *("grade", course, "--lesson", "ps5", "--hand-ins", folder / "submissions.zip"),
        *("--roster", folder / "roster.csv", "--marks", folder / "by-hand.csv"),
        *("--out", folder / "ps5.csv"),
    )
    with (folder / "ps5-lms.csv").open(encoding="utf-8") as file:
        assert {row[1]: row[-1] for row in list(csv.reader(file))[2:]} == expected


def in_pyodide(_):
    code = """
import statistics, timeit, numpy as np, lab_core
rng = np.random.default_rng(0)
x = rng.normal(size=(1000, 100))
y = 1 + 3 * x + x * rng.normal(size=x.shape)
times = timeit.repeat(lambda: lab_core.fit_many(x, y).robust("HC3").se, number=1, repeat=9)
result = times[0], statistics.median(times)
"""
    with Sandbox(runtime(packages.wheels()).image) as sandbox:
        first, median = sandbox.execute(code)
    print(f"| 1,000 robust fits in Pyodide: first, and median | {first:.3f}, {median:.3f} |")


if __name__ == "__main__":
    print("| Command | Seconds |\n|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        for part in (first_build, sizes, edits, grading, homework, in_pyodide):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(temporary))

"""The page's own logic, under Deno, and its agreement with Python."""

import json
import random
import subprocess
from pathlib import Path

from lab_build.course.cells import Question
from lab_build.course.loading import load
from lab_build.grading import hand_ins
from lab_build.grading.lms.downloads import File
from lab_build.grading.marks import counted, mark
from lab_build.locations import PAGE
from lab_build.render.editions import Edition
from lab_build.sandbox import toolchain
from lab_build.verify.questions import prepare
from lab_runtime.checking import questions
from lab_runtime.source import blanks
from page import typescript


def deno(command, *arguments, given=None):
    line = toolchain.deno(command, "--no-config", "--no-check", *arguments)
    done = subprocess.run(
        line, input=given, capture_output=True, encoding="utf-8", env=toolchain.environment()
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_unit_tests_pass():
    assert "0 failed" in deno("test", Path(__file__).parent)


def test_the_page_s_types_are_those_of_protocol_py():
    assert typescript.TARGET.read_text(encoding="utf-8") == typescript.translation()


def test_the_editor_and_python_find_the_same_blanks():
    pieces = ["___", "______", "_", "é", "x", " ", "\n", "#", "'", '"', "'''", " = ", " in ", "\\"]
    starters = ["a = ______", "d['______']", "___ = ______"]
    rng = random.Random(3)
    cases = [
        ("".join(rng.choices(pieces, k=14)), blanks.rule_for(rng.choice(starters)))
        for _ in range(2000)
    ]
    script = f"""import {{ blankSpans }} from "{(PAGE / "editor/spans.ts").as_uri()}";
    const cases = await new Response(Deno.stdin.readable).json();
    console.log(JSON.stringify(cases.map((x) => blankSpans(...x).map(Object.values))));"""
    in_python = [list(map(list, blanks.spans(*case))) for case in cases]
    assert sum(map(bool, in_python)) > 200
    assert json.loads(deno("eval", script, given=json.dumps(cases))) == in_python


def test_a_mark_once_earned_stays_earned_and_the_page_and_grade_agree(small_course):
    cells = [Question(question="count", prompt="?", answer=right) for right in (8, 9)]
    editions = [{"revision": x.revision(), "right": f"{x.answer:g}"} for x in cells]
    moves = [("answer", x) for x in "789"] + [("correct", 0), ("correct", 1)]
    moves += [(x, None) for x in ("tinker", "reset", "swap", "keep", "download", "load")]
    rng = random.Random(12)
    runs = [rng.choices(moves, k=rng.randrange(1, 15)) for _ in range(600)]
    given = json.dumps([{"editions": editions, "actions": actions} for actions in runs])
    results = json.loads(deno("run", Path(__file__).with_name("sequences.ts"), given=given))

    course, seen = load(small_course), set()
    for actions, result in zip(runs, results, strict=True):
        now, earned = 0, set()
        for action, detail in actions:
            now = detail if action == "correct" else now
            earned |= {now} if (action, detail) == ("answer", editions[now]["right"]) else set()
        content = {"format": "regression-lab-work", "version": 2, "course": {"id": "small"}}
        saved = json.dumps(content | {"cells": {"count": result["work"]}})
        hand_in = hand_ins.read(File("a", saved.encode()), course, {"count"})
        plan = prepare(None, cells[now]).plan
        edition = Edition(*[cells[now].revision()] * 3)
        offered = counted(hand_in, cells[now], edition, [], True)
        judged = [(x, questions.mark(plan, x.answer)) for x, _ in offered]
        found = mark(cells[now], judged) if judged else None
        points = found and found.points

        assert result["done"] == (now in earned), actions
        is_left_right = result["work"].get("answer") == editions[now]["right"]
        assert (points == 1) == (now in earned or is_left_right), actions
        if earned and points != 1:
            assert points is None and "earlier version" in found.note, actions
        seen.add((bool(earned), points))
    assert seen >= {(True, 1), (True, None), (False, 0), (False, None)}

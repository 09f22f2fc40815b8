"""The instructor's own marks outlast regrading, and never pass to an answer that was not read."""

import random

import pytest
from classes import CANVAS, RIGHT, work

HEADER = "file,cell,points,comment\n"
FIRST = {"leesam_101_1_a.json": work("Sam", code1="a = 0", why1="Because.")}


def given(term, rows, name="mine.csv"):
    return "--marks", term.put(name, HEADER + rows)


def page(term):
    (only,) = (term.folder / "marks-feedback").glob("*.html")
    return only.read_text(encoding="utf-8")


def test_marks_fill_in_and_overrule_and_stay_when_the_option_is_left_out(term, capsys):
    (row,) = term.grade(FIRST)
    assert (row["total"], row["why1"], row["notes"]) == ("0", "", "still to mark: why1")
    rows = "leesam_101_1_a.json,why1,2.5,Close\n101,code1,1,\n101,pick1,,Try it\n101,why2,1,\n"
    for options in (given(term, rows), ()):
        (row,) = term.grade(FIRST, *options)
        assert list(row.values())[2:] == ["3.5", "7", "1", "", "2.5", "3.5", ""]
        assert "Close" in page(term) and "Try it" in page(term)
    assert "Kept 3 marks" in capsys.readouterr().out
    (row,) = term.grade(FIRST, lesson="two")
    assert row["why2"] == "1" and "an earlier file" not in row["notes"]
    again = {"leesam_101_1_a.json": work("Sam", why2="New")}
    assert term.grade(again, lesson="two")[0]["why2"] == ""


def test_a_second_file_changes_only_the_marks_that_it_gives_or_takes_back(term):
    def marks(*rows):
        (row,) = term.grade(FIRST, *(given(term, *rows) if rows else ()))
        return row["code1"], row["why1"]

    assert marks("leesam_101_1_a.json,why1,3,Good\n") == ("0", "3")
    assert marks("101,code1,1,\n101,why1,,\n") == marks() == ("1", "3")
    assert marks("101,why1,2,\n") == marks() == ("1", "2")
    assert marks("101,code1,None,\n") == marks() == ("0", "2")


def test_what_a_typed_row_leaves_empty_stays(term):
    def said(rows, files=FIRST):
        (row,) = term.grade(files, *given(term, rows))
        return row["why1"], [each for each in ("Good", "See me") if each in page(term)]

    assert said("101,why1,3,Good\n") == ("3", ["Good"])
    assert said("101,why1,,See me\n") == ("3", ["See me"])
    assert said("101,why1,2,\n") == ("2", ["See me"])
    again = {"leesam_101_1_a.json": work("Sam", why1="No idea.")}
    assert said("101,why1,2,\n", again) == ("", [])
    assert said("101,why1,none,Good\n") == ("", ["Good"])
    assert said("101,why1,none,\n") == ("", [])


def test_an_older_file_leaves_the_mark_of_a_newer_answer(term):
    term.grade(FIRST, *given(term, "101,why1,2,\n"))
    older = term.put("older.csv", (term.folder / ".marks-by-hand.csv").read_bytes())
    typed = given(term, "101,why1,2,\n", "typed.csv")
    term.grade(FIRST, *typed)
    again = {"leesam_101_2_a.json": work("Sam", why1="Thought again.")}
    term.grade(again, *given(term, "101,why1,4,\n"))
    for options in (("--marks", older), typed, ()):
        assert term.grade(again, *options)[0]["why1"] == "4"
    (row,) = term.grade(again, *given(term, "101,why1,none,\n"))
    assert row["notes"] == "still to mark: why1"


@pytest.mark.parametrize(("points", "then"), [("1", ""), ("2", "2")])
def test_a_mark_waits_again_if_a_new_key_gives_more(term, monkeypatch, points, then):
    options = given(term, f"101,code1,{points},\n")
    assert term.grade(FIRST, *options)[0]["code1"] == points
    monkeypatch.setattr("classes.RIGHT", "a = 0")
    for again in (options, ()):
        (row,) = term.grade(FIRST, *again)
        assert row["code1"] == then
        assert ("the automatic mark has changed since you gave it" in row["notes"]) == (not then)
    options = given(term, "101,code1,0.5,Copied\n")  # now that it is known to pass
    assert [term.grade(FIRST, *each)[0]["code1"] for each in (options, ())] == ["0.5", "0.5"]


def test_a_row_counts_once_but_a_file_can_go_back_to_a_mark(term, capsys):
    def mark(*options):
        return term.grade(FIRST, *options)[0]["why1"]

    assert [mark(*given(term, f"101,why1,{x},\n")) for x in "232"] == ["2", "3", "2"]
    first = "--marks", "mine.csv"
    for points, then in (("4", "4"), ("none", "")):
        both = *first, *given(term, f"101,why1,{points},\n", "later.csv")
        assert mark(*both) == mark(*both) == mark(*first) == then
    assert "Passed over 1 row that an earlier run had" in capsys.readouterr().out
    (term.folder / ".marks-by-hand.csv").unlink()
    assert mark(*first) == "2"


def test_the_last_edit_stands_whatever_old_files_come_with_it(term):
    rng, last, files = random.Random(0), {"code1": "0", "why1": ""}, []
    for number in range(25):
        cell, points = rng.choice(list(last)), rng.choice(["1", "2", "none"])
        last[cell] = {"code1": "0", "why1": ""}[cell] if points == "none" else points
        new = given(term, f"101,{cell},{points},\n", f"{number}.csv")
        chosen = [new, *rng.sample(files, min(len(files), 3))]
        rng.shuffle(chosen)
        (row,) = term.grade(FIRST, *(x for each in chosen for x in each))
        assert {each: row[each] for each in last} == last
        copy = (term.folder / ".marks-by-hand.csv").read_bytes()  # as a marking page saves them
        files += [new, ("--marks", term.put(f"copy-{number}.csv", copy))]


def test_a_comment_outlasts_a_new_key(term, monkeypatch):
    term.grade(FIRST, *given(term, "101,code1,,Name it better\n"))
    monkeypatch.setattr("classes.RIGHT", "a = 0")
    assert term.grade(FIRST)[0]["code1"] == "2" and "Name it better" in page(term)


@pytest.mark.parametrize("worth", [2, 8])
def test_a_mark_waits_again_if_the_maximum_changes(term, worth):
    term.grade(FIRST, *given(term, "101,why1,3,\n"))
    lesson = (term.folder / "course/one.yaml").read_text(encoding="utf-8")
    term.put("course/one.yaml", lesson.replace("points: 4", f"points: {worth}"))
    (row,) = term.grade(FIRST, "--marks", "mine.csv")
    assert row["why1"] == "" and "the maximum has changed since you gave it 3" in row["notes"]
    assert term.grade(FIRST, *given(term, "101,why1,1.5,\n"))[0]["why1"] == "1.5"


def test_another_week_under_the_same_name_forgets_no_mark(term):
    term.grade(FIRST, *given(term, "101,why1,3,\n"))
    term.grade(FIRST, *given(term, "101,why2,1,\n"), lesson="two")
    assert term.grade(FIRST)[0]["why1"] == "3"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("leesam_101_1_a.json", "leesam_LATE_101_7_a-1.json"),
        ("Sam_5_assignsubmission_file/a.json", "Sam_5_assignsubmission_file/a.json"),
        ("Sam_5_assignsubmission_file/a.json", "in/Sam_5_assignsubmission_file_b.json"),
        ("Weeks-Sam.json", "Weeks-Sam (1).json"),
    ],
)
def test_a_mark_follows_a_resubmission_only_while_the_answer_is_the_same(term, before, after):
    term.put("mine.csv", f"file,cell,points,comment,student\n{before},why1,3,Good,Sam\n")
    term.grade({before: work("Sam", why1="Because.")}, "--marks", "mine.csv")
    (row,) = term.grade({after: work("Sam", code1=RIGHT, why1="Because.")}, "--marks", "mine.csv")
    assert (row["total"], row["why1"]) == ("5", "3")
    (row,) = term.grade({after: work("Sam", why1="No idea.")}, "--marks", "mine.csv")
    assert row["why1"] == "" and "has changed since you gave it 3" in row["notes"]
    assert "Not marked yet" in page(term) and "Good" not in page(term)
    assert term.grade({before: work("Sam", why1="Because.")})[0]["why1"] == "3"


def test_a_mark_never_passes_to_a_namesake(term, capsys):
    files = {name: work("Sam", name, why1="Because.") for name in ("a.json", "b.json")}
    term.put("mine.csv", "file,cell,points,student\na.json,why1,3,Sam\ngone.json,why1,1,Sam\n")
    assert [row["why1"] for row in term.grade(files, "--marks", "mine.csv")] == ["3", ""]
    assert "mine.csv:3: this mark was not used" in capsys.readouterr().out


def test_an_absent_student_can_be_given_marks(term):
    roster = term.put("roster.csv", CANVAS)
    rows = term.grade(FIRST, "--roster", roster, *given(term, "103,why1,4,On paper\n"))
    assert {row["LMS id"]: row["total"] for row in rows}["103"] == "4"
    assert ",103,009,zn,B,4" in (term.folder / "marks-lms.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "saved",
    [
        '\ufefffile;cell;points;comment\r\n101;why1;2,5;"\'- Zoë, a;\r\nb"\r\n;;;\r\n',
        'Week 1,,,\n\nComment, Points ,Cell,File\n"\'- Zoë, a;\nb",2.50,why1,101\n',
        'file\tcell\tpoints\tcomment\r101\twhy1\t2.5\t"- Zoë, a;\rb"\r',
    ],
)
def test_a_file_that_a_spreadsheet_saved_again_means_the_same(term, saved):
    assert term.grade(FIRST, "--marks", term.put("mine.csv", saved))[0]["why1"] == "2.5"
    assert ">- Zoë, a;\nb<" in page(term)


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("101,why1,45,\n", "mine.csv:2: 45 points for `why1`; give from 0 to 4"),
        ("101,why1,-1,\n", "give from 0 to 4"),
        ('101,code1,1,"a\nb"\n101,why1,03-Apr,\n', "mine.csv:4: `03-Apr` is not a number"),
        ("101,whyy1,1,\n", "did you mean `why1`?"),
        ("101,why1,2,5,\n", "mine.csv:2: this row has 5 columns"),
        ('101,why1,2,"Open\n101,code1,1,\n', "mine.csv:2: not CSV"),
        ("101,why1,1,\nleesam_101_1_a.json,why1,2,\n", "mine.csv:2 and mine.csv:3 mark the same"),
        ("101,why1,none,\n101,why1,2,\n", "mine.csv:2 and mine.csv:3 mark the same"),
    ],
)
def test_a_bad_row_is_named_before_anything_is_written(term, capsys, rows, said):
    assert term.run(FIRST, *given(term, rows)) == 1
    assert said in capsys.readouterr().err
    assert not list(term.folder.glob("*marks*"))


def test_two_markers_files_are_joined(term):
    ours, theirs = given(term, "101,why1,3,\n"), given(term, "101,why1,3,\n101,code1,1,\n", "b.csv")
    assert term.grade(FIRST, *ours, *theirs)[0]["total"] == "4"


def test_comments_under_another_header_are_not_dropped(term, capsys):
    term.put("mine.csv", "file,cell,points,comments\n101,why1,3,Good\n")
    assert term.run(FIRST, "--marks", "mine.csv") == 1
    assert "unknown column `comments`" in capsys.readouterr().err

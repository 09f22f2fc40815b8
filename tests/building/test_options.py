import pytest

from lab_build.cli import main


@pytest.mark.parametrize("port", ["99999", "-1", "http", "80.5", ""])
def test_a_bad_port_is_named(port, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--port", port])
    assert f"`{port}` is not a port" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("out", "words"),
    [
        ("course.yaml", "course.yaml is a file"),
        ("course.yaml/a/b", "course.yaml is a file"),
        ("data", "is for the course's data"),
        (".", "left alone"),
    ],
)
def test_a_bad_folder_is_refused_before_the_build(small_course, out, words, capsys, monkeypatch):
    monkeypatch.setattr("lab_build.cli.Builder", None)
    assert main(["build", str(small_course), "--out", str(small_course / out)]) == 1
    assert words in capsys.readouterr().err


def test_inside_a_course_s_folder_that_course_is_the_default(small_course, capsys, monkeypatch):
    monkeypatch.chdir(small_course)
    monkeypatch.setattr("lab_build.cli.Builder", None)
    assert main(["build", "--out", "data"]) == 1
    assert "is for the course's data" in capsys.readouterr().err

"""A lesson is verified again whenever its result could differ, and not otherwise."""

import pytest

from lab_build.builder import Builder
from lab_build.problems import CourseError
from lab_build.verify import kept, lessons

pytestmark = pytest.mark.slow

FILES = {
    "course.yaml": "title: Kept\nlessons: [one, two]\n",
    "one.yaml": """title: One
setup: n = int(open("data/n.txt").read())
cells:
  - text: Some words.
  - {exercise: twice, code: m = ___, solution: 2 * n, check: [m], hints: [Double it.]}
""",
    "two.yaml": "title: Two\ncells:\n  - {demo: shown, code: 1 + 1}\n",
    "data/n.txt": "3",
}


def test_each_change_verifies_just_what_it_could_affect(tmp_path, monkeypatch):
    course, followed = tmp_path / "course", []
    (course / "data").mkdir(parents=True)
    for name, text in FILES.items():
        (course / name).write_text(text, encoding="utf-8")
    (store := tmp_path / "cache").mkdir()
    monkeypatch.setattr(kept, "cache", lambda _: store)
    follow = lessons.follow

    def noting(opened, parts):
        followed.append(parts[1].request["cell"])
        return follow(opened, parts)

    monkeypatch.setattr(lessons, "follow", noting)

    def check(name="course.yaml", old="", new="", **options):
        text = (course / name).read_text(encoding="utf-8")
        assert old in text
        (course / name).write_text(text.replace(old, new), encoding="utf-8")
        followed.clear()
        with Builder(course, notebooks=False, **options) as builder:
            return builder.check().files, sorted(followed)

    both = ["shown", "twice"]
    site, done = check()
    assert done == both
    assert check() == (site, [])
    assert check(regrades=False)[1] == []
    assert check("one.yaml", "Double it.", "Twice.")[1] == []
    assert check("two.yaml", "1 + 1", "1 + 2")[1] == ["shown"]
    assert check("one.yaml", "check: [m]", "check: [m], tolerance: 0.01")[1] == ["twice"]
    assert check("data/n.txt", "3", "4")[1] == both
    assert check("course.yaml", "title: Kept", "time_limit: 9\ntitle: Kept")[1] == both
    assert check(mutants=True)[1] == both
    with monkeypatch.context() as patch:  # under `serve`, a kept lesson's other cells stay proved
        patch.setattr("lab_build.verify.exercises._check", None)
        with Builder(course, preview=True, notebooks=False) as builder:
            builder.check()
            with (course / "one.yaml").open("a", encoding="utf-8") as file:
                file.write("  - {demo: added, code: m + 100}\n")
            assert b"108" in builder.check().files["one.html"]
    (course / "one.yaml").write_text(FILES["one.yaml"], encoding="utf-8")
    check()
    for file in store.iterdir():
        file.write_bytes(file.read_bytes()[:100])
    assert check()[1] == both
    monkeypatch.setattr(kept, "_tool", lambda: "another version")
    assert check()[1] == both
    for old, new in (("4", "four"), ("", "")):  # a failure is never kept
        with pytest.raises(CourseError, match="ValueError"):
            check("data/n.txt", old, new)

"""Which files under `data/` a site may hold."""

import contextlib
import re
import zipfile
import zlib
from collections.abc import Iterator, Set
from pathlib import Path
from typing import IO

from lab_build.course.hand_in_format import FORMAT, MAX_BYTES
from lab_build.course.loading import Course
from lab_build.locations import BUNDLED_COURSE
from lab_build.problems import Place, Problem, counted

MOST_NAMED = 5
STUDENTS_WORK = '<meta name="regression-lab" content="private">'
"""In the head of each page that `grade` writes for marking or feedback."""

# By content, since they can have any name. A spreadsheet may have saved the gradebook again.
_STUDENTS_RECORDS = {
    "a gradebook": re.compile(rb"\W*student\W+file\W+total\W+out of\b"),
    "a class report": re.compile(rb"(?is)\W*doctype html.*?: how the class did</title>"),
    "a marking or feedback page": re.compile(
        rb"(?is)\W*doctype html.{0,1000}" + re.escape(STUDENTS_WORK.encode())
    ),
    "a file of marks": re.compile(rb"(?i)\W*file\W+cell\W+points\b"),
    "a Canvas gradebook": re.compile(rb"\W*(Student|LastName\W+FirstName)\W+ID\b.*\bSection\b"),
    # In another language, by the identifier, the email address and the maximum of its first row.
    "a Moodle worksheet": re.compile(
        rb"\W*Identifier\W.*\bGrade\b|.*\n[^\d\n,;]+\d+\W[^@\n]*@.*\d[.,]00\b"
    ),
    "a hand-in": re.compile(rb'(?s)[^\w{]*\{.*?"format"\s*:\s*"%s"' % FORMAT.encode()),
}


def to_publish(
    course: Course, read: Set[str], linked: Set[str] = frozenset()
) -> tuple[dict[str, Path], list[Problem]]:
    """The files that the site may hold, given those that cells read and that prose links to, and
    advice on the choice."""
    files, folder = course.data_files(), course.folder.resolve()
    published: dict[str, Path] = {}
    said: dict[tuple[str, str], list[str]] = {}
    drafts = _drafts_with_secrets(course)
    for name, path in files.items():
        # Python asks nothing of an empty file, so no trace shows whether a cell opens it.
        is_read = name in read or not path.stat().st_size
        private = _students_records(path)
        is_ours = path.is_relative_to(BUNDLED_COURSE)
        if not (private or is_read or is_ours or path.resolve().is_relative_to(folder)):
            private = "a link that leads outside the course"
        if not (private or is_read or name in linked) and path.name.encode() in drafts:
            advice = (
                "withheld from the site, as a `secret_retest` in an unlisted lesson may read it",
                "it is published once a listed lesson reads it in the open",
            )
        elif private and not is_read:
            advice = (
                f"withheld from the site, as {private} that no cell reads",
                "move it out of data/, or have a cell read it if it is meant for students",
            )
        else:
            published[name] = path
            if private:
                what = f"published although it is {private}, since a cell reads it"
                advice = what, "make sure that it holds nothing private"
            elif not is_read and name not in linked:
                advice = "published although no cell reads it", "move out what is not for students"
            else:
                continue
        said.setdefault(advice, []).append(name)
    return published, [
        Problem(Place(files[names[0]]), f"{what}: {_listed(names)}", remedy, is_advice=True)
        for (what, remedy), names in said.items()
    ]


def _drafts_with_secrets(course: Course) -> bytes:
    """The text of lessons that are not listed yet, and so are not run to see what they read."""
    drafts = (x for x in course.folder.glob("*.yaml") if x.stem not in course.lessons)
    return b"\n".join(text for text in map(Path.read_bytes, drafts) if b"secret_retest" in text)


def _listed(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {counted(more, 'other')}" if more > 0 else "")


def _students_records(path: Path) -> str | None:
    # Whatever of a zip file cannot be opened is taken for ordinary data.
    with contextlib.suppress(zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        for file in _with_members(path):
            text = file.read(MAX_BYTES).replace(b"\0", b"")  # so that UTF-16 matches too
            for kind, pattern in _STUDENTS_RECORDS.items():
                if pattern.match(text):
                    return kind
    return None


def _with_members(path: Path) -> Iterator[IO[bytes]]:
    """The file, and each that is zipped in it: that is how an LMS delivers a class's work."""
    with path.open("rb") as file:
        yield file
        with zipfile.ZipFile(file) as archive:
            for member in archive.infolist():
                with archive.open(member) as inner:
                    yield inner

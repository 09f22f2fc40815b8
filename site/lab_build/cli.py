"""The command line."""

import argparse
import contextlib
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from lab_build.builder import Builder
from lab_build.course.loading import require_course
from lab_build.grading.classroom import grade
from lab_build.importing.bundled_copy import copy_lesson
from lab_build.importing.lesson import import_notebook
from lab_build.locations import BUNDLED_COURSE
from lab_build.problems import BuildError, CourseError, counted
from lab_build.render.publish import earlier_files, publish
from lab_build.sandbox.process import stop_all
from lab_build.scaffold import start_course
from lab_build.serve import serve


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe cannot print every character
            stream.reconfigure(errors="backslashreplace")
    given = sys.argv[1:] if arguments is None else arguments
    options = _parser().parse_args(given or ["build"])
    try:
        with _ended_by_signals():
            options.run(options)
    except CourseError as error:
        count = sum(not problem.is_advice for problem in error.problems)
        print(f"{error}\n{counted(count, 'problem')}", file=sys.stderr)
        return 1
    except (BuildError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


@contextlib.contextmanager
def _ended_by_signals() -> Iterator[None]:
    """Ctrl-C, `kill` and closing the terminal end Deno first, and then unwind the command."""

    def end(number: int, _: object) -> None:
        stop_all()
        raise SystemExit(128 + number)

    may_handle = threading.current_thread() is threading.main_thread()
    before = {
        each: signal.signal(each, end)
        for each in signal.Signals
        if may_handle
        and each.name in ("SIGINT", "SIGTERM", "SIGHUP")
        and signal.getsignal(each) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "regression-lab", description="Builds a course into a static site."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: object, name: str, about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(run=run)
        if name not in ("new", "import", "copy"):
            about = (
                "the course's folder (default: this one if it is a course, else the bundled one)"
            )
            added.add_argument("course", nargs="?", type=_course, default=_default(), help=about)
        if name in ("build", "serve"):
            added.add_argument("--no-notebook", action="store_true", help="leave JupyterLite out")
        return added

    command(_new, "new", "start a course").add_argument("folder", type=Path)
    imports = command(_import, "import", "add a lesson made from a Jupyter notebook to a course")
    imports.add_argument("notebook", type=Path, metavar="NOTEBOOK.ipynb")
    copy = command(_copy, "copy", "copy a bundled lesson into a course, to edit it")
    copy.add_argument("lesson", metavar="lab/NAME")
    for each in (imports, copy):
        each.add_argument("course", type=_course, help="the course's folder")
    check = command(_check, "check", "verify a course, and list every problem")
    about = "also make small changes to each right answer, and list those that still pass"
    check.add_argument("--mutants", action="store_true", help=about)
    preview = command(_serve, "serve", "build and serve, and again after each edit")
    preview.add_argument("--port", type=_port, help="default: 8000, or any that is free")
    build = command(_build, "build", "verify a course and write its site")
    build.add_argument("--out", type=Path, default=Path("dist"), help="default: dist")
    grade = command(_grade, "grade", "check students' hand-in files again, into a gradebook")
    about = "the students' files, or the bulk download of Canvas or Moodle"
    grade.add_argument("--hand-ins", type=Path, required=True, metavar="DIR_OR_ZIP", help=about)
    about = "the gradebook; all else is written beside it"
    grade.add_argument("--out", type=Path, required=True, metavar="FILE.csv", help=about)
    about = "grade only this lesson; may be repeated"
    grade.add_argument("--lesson", action="append", default=[], metavar="NAME", help=about)
    about = "Canvas's gradebook export or Moodle's grading worksheet, as downloaded"
    grade.add_argument("--roster", type=Path, metavar="FILE", help=about)
    about = "your own marks, as the marking page saves them; may be repeated"
    grade.add_argument(
        "--marks", type=Path, action="append", default=[], metavar="FILE", help=about
    )
    return parser


def _course(text: str) -> Path:
    path = Path(text)
    return path.parent if path.name == "course.yaml" else path


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"`{text}` is not a port; give a number from 0 to 65535")
    return int(text)


def _default() -> Path:
    if Path("course.yaml").is_file():
        return Path()
    inside = BUNDLED_COURSE.is_relative_to(Path.cwd())
    return Path(os.path.relpath(BUNDLED_COURSE)) if inside else BUNDLED_COURSE


def _new(options: argparse.Namespace) -> None:
    start_course(options.folder)
    print(
        f"Started a course in {options.folder}. See it with: regression-lab serve {options.folder}"
    )


def _import(options: argparse.Namespace) -> None:
    done, left = import_notebook(options.notebook, options.course)
    print(*done, *left, sep="\n")
    if left:
        print(f"Left for you: {counted(len(left), 'thing')}, listed above.")
    print(f"None of its code has run yet. Next: regression-lab check {options.course}")


def _copy(options: argparse.Namespace) -> None:
    print(*copy_lesson(options.lesson, options.course), sep="\n")


def _check(options: argparse.Namespace) -> None:
    with Builder(options.course, notebooks=False, mutants=options.mutants) as builder:
        checked = builder.check()
    for advice in checked.advice:
        print(advice)
    course = checked.course
    count = len(course.graded())
    print(
        f"{course.settings.title}: every cell runs, and the key holds for all {count} graded ones"
    )


def _serve(options: argparse.Namespace) -> None:
    require_course(options.course)
    with Builder(options.course, preview=True, notebooks=not options.no_notebook) as builder:
        serve(builder, options.port)


def _build(options: argparse.Namespace) -> None:
    started = time.perf_counter()
    if options.out.resolve() == (options.course / "data").resolve():
        raise BuildError(f"{options.out} is for the course's data; name another folder with --out")
    earlier_files(options.out)  # refuse a stranger's folder now, not after the slow part
    with Builder(options.course, notebooks=not options.no_notebook) as builder:
        publish(builder.build(), options.out)
    print(f"Built {options.course} into {options.out} in {time.perf_counter() - started:.1f} s")


def _grade(options: argparse.Namespace) -> None:
    grade(
        options.course, options.hand_ins, options.out, options.lesson, options.roster, options.marks
    )

"""Load, verify, render: from a course's folder to its site's files."""

from collections.abc import Set
from pathlib import Path
from typing import NamedTuple, Self

from lab_build import notebook
from lab_build.course.loading import Course, load
from lab_build.course.withholding import to_publish
from lab_build.notebook.kernel import packed
from lab_build.problems import CourseError, Problem
from lab_build.prose.book import Book
from lab_build.python import packages, snapshots
from lab_build.python.packing import Libraries, Runtime, runtime
from lab_build.python.packs import Image
from lab_build.render.assets import Site
from lab_build.render.notices import notices
from lab_build.render.pages import Pages
from lab_build.render.prose import Typesetter
from lab_build.verify import secrecy
from lab_build.verify.lessons import Verifier
from lab_build.verify.proved import Verified


class CheckedCourse(NamedTuple):
    course: Course
    runtime: Runtime  # with the files that only a `secret_retest` reads
    public: Runtime  # without them
    lessons: dict[str, Verified]
    wheels: dict[str, Path]
    advice: list[Problem]
    files: Site  # all but the licences


class _Python(NamedTuple):
    wheels: dict[str, Path]
    runtime: Runtime  # with no data
    kernel: Libraries | None  # the notebook's


class Builder:
    """Keeps what it has verified, so that building again redoes only what has changed."""

    def __init__(
        self,
        folder: Path,
        preview: bool = False,
        notebooks: bool = True,
        regrades: bool = True,
        mutants: bool = False,
    ) -> None:
        """`regrades` proves that `grade` gives the page's verdicts. `mutants` tests the checks."""
        self._regrades, self._mutants = regrades and not preview, mutants
        self.folder, self.preview, self.notebooks = folder, preview, notebooks
        self._typesetter = Typesetter()
        self._verifiers: dict[str, Verifier] = {}
        self._runtimes: dict[tuple[str, ...], _Python] = {}

    def check(self) -> CheckedCourse:
        """Raises CourseError with every problem that there is."""
        course = load(self.folder)
        book = Book(course)
        wheels, bare, kernel = self._runtime(course)
        python, public, lessons = self._verify_published(course, bare, book.downloads.keys())
        index = kernel.image.boot["indexes"][-1] if kernel else None
        pages = Pages(book, public, lessons, self._typesetter, self.preview, index)
        files: Site = {f"{name}.html": pages.lesson(name) for name in lessons}
        files["index.html"] = pages.index()
        problems = _problems(course, lessons) + book.problems + [*book.withheld()] + pages.problems
        if not all(problem.is_advice for problem in problems):
            raise CourseError(problems)
        files |= {name: course.data[name] for name in book.downloads}
        files |= _assets(public.image)
        if kernel:
            empty = pages.runtime_of("notebook", Verified())
            files |= notebook.site_files(book, kernel, empty, pages.offline)
            files |= _assets(kernel.image)
        return CheckedCourse(
            course,
            python,
            public,
            lessons,
            wheels,
            sorted(set(problems)),
            pages.assets.files | files,
        )

    def verify(self, course: Course) -> CheckedCourse:
        """Proves the key of a course that may have only some of its lessons, and makes no site."""
        wheels, bare, _ = self._runtime(course)
        python, public, lessons = self._verify_published(course, bare, set())
        if not all(problem.is_advice for problem in _problems(course, lessons)):
            raise CourseError(_problems(course, lessons))
        return CheckedCourse(course, python, public, lessons, wheels, [], {})

    def build(self) -> Site:
        *_, wheels, advice, site = self.check()
        for each in advice:
            print(each, flush=True)
        if self.notebooks:
            wheels = wheels | notebook.notices()
        lists = sorted(name for name in site if name.endswith("/third-party-licenses.json"))
        site["NOTICES.txt"] = notices(tuple(wheels.values()), tuple(lists))
        return site

    def _verify_published(
        self, course: Course, bare: Runtime, linked: Set[str]
    ) -> tuple[Runtime, Runtime, dict[str, Verified]]:
        """With only the data that a site may hold. The first runtime has the secret files too."""
        python, lessons = self._verify(course, bare, "all data")
        public = python
        # A cell that failed may not have come to the file that it reads.
        if all(each.is_advice for each in _problems(course, lessons)):
            verifier = self._verifiers["all data"]
            secret = {x: course.data.pop(x) for x in course.data.keys() & verifier.secret_files()}
            published, advice = to_publish(course, verifier.files_read(), linked)
            course.problems += advice
            if published != course.data:  # a cell can see a file's name without reading it
                course.data = published | secret
                python, lessons = self._verify(course, bare, "published data")
            course.data = published
            public = _with_data(bare, course) if secret else python
        return python, public, lessons

    def _verify(
        self, course: Course, bare: Runtime, purpose: str
    ) -> tuple[Runtime, dict[str, Verified]]:
        python = _with_data(bare, course)
        verifier, image = self._verifiers.get(purpose), snapshots.for_sandboxes(python)
        if verifier is None or verifier.image != image:
            if verifier:
                verifier.close()
            verifier = Verifier(image, self.preview, self._regrades, self._mutants)
            self._verifiers[purpose] = verifier
        return python, verifier.verify(course)

    def _runtime(self, course: Course) -> _Python:
        settings, extra = course.settings, tuple(course.settings.packages)
        if extra not in self._runtimes:
            try:
                wheels = packages.wheels(extra)
            except packages.PackageError as error:
                entry, what, remedy = error.args
                place = settings.place("packages", extra.index(entry))
                raise CourseError([*course.problems, Problem(place, what, remedy)]) from None
            bare = runtime(wheels)
            kernel = packed(bare.image, set(wheels)) if self.notebooks else None
            self._runtimes[extra] = _Python(wheels, bare, kernel)
        return self._runtimes[extra]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._typesetter.close()
        for verifier in self._verifiers.values():
            verifier.close()


def _with_data(bare: Runtime, course: Course) -> Runtime:
    return bare.with_data({name: path.read_bytes() for name, path in course.data.items()})


def _assets(image: Image) -> Site:
    return {f"assets/{name}": path for name, path in image.packs.items()}


def _problems(course: Course, lessons: dict[str, Verified]) -> list[Problem]:
    found = list(course.problems)
    for name, verified in lessons.items():
        found += [*verified.problems, *secrecy.advice(course.lessons[name], verified)]
    return found

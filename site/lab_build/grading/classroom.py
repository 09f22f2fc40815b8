"""The `grade` command. All that can be refused is read before anything slow is run."""

import dataclasses
import queue
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from lab_build.builder import Builder, CheckedCourse
from lab_build.course.loading import Course, load
from lab_build.grading import gradebook, hand_ins, outputs, scores
from lab_build.grading.by_hand import gathering
from lab_build.grading.hand_ins import HandIn
from lab_build.grading.lms import downloads, rosters
from lab_build.grading.marks import Marked
from lab_build.grading.pages import feedback, marking, report
from lab_build.grading.pages.parts import rendering
from lab_build.grading.regrader import Regrader
from lab_build.grading.students import gather
from lab_build.problems import BuildError, CourseError, counted, suggestion
from lab_build.python import snapshots
from lab_build.python.layers import LAYERS
from lab_build.python.packing import WORKERS
from lab_build.render.stages import schedule
from lab_runtime.source.names import words

MOST_LISTED = 10


def grade(
    folder: Path,
    source: Path,
    out: Path,
    lessons: Sequence[str] = (),
    roster_file: Path | None = None,
    marks_files: Sequence[Path] = (),
) -> None:
    places = outputs.Places.beside(out)
    outputs.require_free([out, places.report, places.marking])
    whole = load(folder)
    course = _chosen(whole, lessons)
    cells = course.graded()
    ids = {cell.id for cell in cells}

    roster = rosters.read(roster_file) if roster_file else None
    inputs = {each.resolve() for each in (roster_file, *marks_files) if each}
    files = downloads.files_of(source, lambda x: outputs.is_ours(x) or x.resolve() in inputs)
    students = gather([hand_ins.read(each, whole, ids) for each in files], roster)
    given = gathering.gather(marks_files, out, whole, ids, students)
    names = feedback.names(students)
    outputs.require_free(
        [
            *[places.for_lms] * bool(roster),
            *[places.feedback_zip] * any(each.sender for each in students),
            *(places.feedback / name for name in names.values()),
        ]
    )

    with Builder(folder, notebooks=False, regrades=False) as builder:
        checked = builder.verify(course)
    marked = dict(zip(students, _marked(checked, [x.hand_in for x in students]), strict=True))
    gathering.confirm(given, marked, cells)
    results = [scores.result(each, marked[each], given, cells) for each in students]

    plans = (x.plan for lesson in checked.lessons.values() for x in lesson.cells.values())
    numbers = {plan["id"]: plan["answer"] for plan in plans if plan["kind"] == "number"}
    with rendering(course, whole, numbers) as render:
        saved_as = f"{out.stem}-by-hand.csv"
        main = {
            out: gradebook.as_csv(course, results, gradebook.has_points(whole), bool(roster)),
            places.report: report.as_html(course, results, render),
            places.marking: marking.as_html(course, results, given, saved_as, render),
        }
        pages = {
            names[each.student]: feedback.as_html(course, each, render)
            for each in results
            if each.has_marks
        }
    remarks = given.remarks
    if roster:
        main[places.for_lms], said = gradebook.for_lms(course, results, roster)
        remarks += said
    finished = (each.student for each in results if each.is_finished(cells))
    to_return = [x for x in finished if x.hand_in.file and (x.enrolled if roster else x.sender)]
    if to_return:
        main[places.feedback_zip] = feedback.as_zip({names[x]: pages[names[x]] for x in to_return})

    gathering.keep(out, given)
    earlier = [places.for_lms, places.feedback_zip, *places.feedback.glob("*.html")]
    outputs.remove_untouched(x for x in earlier if x.resolve() not in inputs)
    outputs.write({places.feedback / name: page for name, page in pages.items()})
    written = ", ".join(map(str, outputs.write(main)))
    print(f"Wrote {written} and {counted(len(pages), 'page')} in {places.feedback}")
    print(*_summary(results, places, roster), *remarks, sep="\n")


def _chosen(course: Course, names: Sequence[str]) -> Course:
    """With only these lessons, if any are named. Another may be a draft that does not load."""
    listed = [Path(each).name.removesuffix(".yaml") for each in course.settings.lessons]
    wanted = [Path(each).name.removesuffix(".yaml") for each in names] or listed
    for name in wanted:
        if name not in listed:
            remedy = suggestion(name, listed, f"name one of {', '.join(listed)}")
            raise BuildError(f"the course has no lesson `{name}`; {remedy}")
    others = {f"{name}.yaml" for name in listed if name not in wanted}
    problems = [each for each in course.problems if each.place.file.name not in others]
    if not all(each.is_advice for each in problems):
        raise CourseError(problems)
    lessons = {name: lesson for name, lesson in course.lessons.items() if name in wanted}
    return dataclasses.replace(course, lessons=lessons, problems=problems)


def _marked(checked: CheckedCourse, handed_in: list[HandIn]) -> list[Marked]:
    """On every core."""
    layers, imports = _likely_used(checked, handed_in)
    public, whole = (snapshots.for_sandboxes(x, layers) for x in (checked.public, checked.runtime))
    regraders = [Regrader(checked, public, whole, imports) for _ in handed_in[:WORKERS]]
    free: queue.SimpleQueue[Regrader] = queue.SimpleQueue()
    for regrader in regraders:
        free.put(regrader)

    def mark(hand_in: HandIn) -> Marked:
        if not hand_in.usable:
            return Marked(hand_in)
        regrader = free.get()
        try:
            return regrader.mark(hand_in)
        finally:
            free.put(regrader)

    pool = ThreadPoolExecutor(WORKERS)
    try:
        return list(tqdm(pool.map(mark, handed_in), "Grading", len(handed_in), unit="file"))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for regrader in regraders:
            regrader.close()


def _likely_used(checked: CheckedCourse, handed_in: list[HandIn]) -> tuple[set[str], list[str]]:
    """The names of layers, and the code that imports all else. Loading a library for one student
    would cost a new interpreter for the next."""
    typed = words(" ".join(str(x) for each in handed_in for y in each.answers.values() for x in y))
    stages = [
        x for each in checked.lessons.values() for x in schedule(checked.runtime, each).stages
    ]
    named = (x.name for x in LAYERS if any(each.rpartition(".")[2] in typed for each in x.modules))
    layers = {*snapshots.USUAL, *named, *(stage["name"] for stage in stages)}
    return layers, list(dict.fromkeys(code for stage in stages for code in stage["imports"]))


def _summary(
    results: list[scores.Result], places: outputs.Places, roster: rosters.Roster | None
) -> list[str]:
    students = [each.student for each in results]
    graded, noted = sum(x.hand_in.usable for x in students), sum(bool(x.notes) for x in results)
    absent = f", {sum(not each.hand_in.file for each in students)} absent" * bool(roster)
    lines = [f"{counted(graded, 'hand-in')} graded{absent}; {counted(noted, 'row')} with a note."]
    if refused := [x.hand_in for x in students if x.hand_in.file and not x.hand_in.usable]:
        lines.append(f"{counted(len(refused), 'file')} not graded:")
        for each in refused[:MOST_LISTED]:
            lines.append(f"  {each.file!r}: {each.refusal}")
        lines += ["  The gradebook has the rest."] * (len(refused) > MOST_LISTED)
    if roster and (strays := [each.file for each in students if not each.enrolled]):
        lines += ["These files match no one on the roster:", *(f"  {x!r}" for x in strays)]
        if len(strays) == sum(bool(each.hand_in.file) for each in students):
            lines.append(f"That is all of them. Are both {roster.system}'s, for one assignment?")
    if waiting := sum(x.is_waiting for each in results for x in each.scores.values()):
        lines.append(f"{counted(waiting, 'answer')} to mark by hand: open {places.marking}")
        lines += [f"Until then, {places.for_lms} has no mark for those students."] * bool(roster)
    return lines

"""Renders the index and the lessons' pages."""

import base64
import functools
import io
import json
from typing import Any

import jinja2
from markupsafe import Markup, escape
from PIL import Image

from lab_build import notebook
from lab_build.course import hand_in_format
from lab_build.course.cells import Cell
from lab_build.locations import PAGE
from lab_build.problems import Problem
from lab_build.prose.book import INDEX, Book
from lab_build.prose.scanning import without_comments
from lab_build.python.packages import offered
from lab_build.python.packing import Runtime
from lab_build.python.packs import zipped
from lab_build.render.assets import Assets
from lab_build.render.editions import editions
from lab_build.render.prose import Prose, Typesetter
from lab_build.render.stages import for_offline, for_snapshot, schedule
from lab_build.render.thumbnails import thumbnail
from lab_build.verify.exercises import CHECK_RUNS
from lab_build.verify.explorables import WIDEST_FRAME
from lab_build.verify.proved import Picture, Verified
from lab_build.verify.secrecy import for_the_page
from lab_runtime import protocol
from lab_runtime.output.figures import CSS_PIXELS_PER_INCH, TRUE_COLOURS
from lab_runtime.output.markup import TAGS
from lab_runtime.protocol import Config, LessonConfig, Node
from lab_runtime.source import blanks

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(PAGE / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


class Pages:
    def __init__(
        self,
        book: Book,
        runtime: Runtime,
        lessons: dict[str, Verified],
        typeset: Typesetter,
        preview: bool,
        notebook_index: str | None,
    ) -> None:
        self.book, self.course, self.runtime, self.typeset = book, book.course, runtime, typeset
        self.preview, self.notebook_index = preview, notebook_index
        self.assets = Assets()
        self.shell = self.assets.add_shell()
        self.problems: list[Problem] = []
        self.lessons = lessons
        self.editions = {x: editions(self.course.lessons[x], lessons[x], runtime) for x in lessons}
        packs = for_offline(runtime, lessons.values(), book.course.settings.packages)
        self.offline = self._add_pack("offline", packs)
        self.snapshot = for_snapshot(runtime, lessons.values())

    def _add_pack(self, name: str, content: object) -> str:
        packed = zipped(json.dumps(content, sort_keys=True).encode())
        return self.assets.add(f"{name}.pack", packed).removeprefix("assets/")

    def _edition(self, name: str, cell: Cell) -> dict[str, object]:
        """As `records.ts` has it."""
        lesson, proved = self.course.lessons[name], self.lessons[name].cells.get(cell.id)
        revision, keyless, key = self.editions[name][cell.id]
        edition: dict[str, object] = {"revision": keyless, "key": ""}
        if lesson.is_judged_in_page(cell):
            edition = {"revision": revision, "key": key}
            edition |= {"keyless": keyless} if keyless != revision else {}
        wording = proved and proved.plan.get("wording")
        return edition | ({"wording": wording} if wording else {})

    def _progress(self, name: str) -> dict[str, dict[str, object]]:
        """As `progress.ts` has it."""
        lesson = self.course.lessons[name]
        return {
            cell.id: self._edition(name, cell)
            | {"wording": None, "worth": cell.worth, "judged": lesson.is_judged_in_page(cell)}
            for cell in lesson.graded()
        }

    def index(self) -> bytes:
        found = {name: thumbnail(each.cells.values()) for name, each in self.lessons.items()}
        pictures = {
            name: {
                "class": TRUE_COLOURS if each.true_colours else None,
                "src": self.assets.add(each.name, each.content),
            }
            for name, each in found.items()
            if each
        }
        return self._render("index.html", None, pictures=pictures)

    def lesson(self, name: str) -> bytes:
        """Cells that failed are rendered without output, for the problems in their prose."""
        verified = self.lessons[name]
        order = schedule(self.runtime, verified)
        config: LessonConfig = {
            "editor": self.shell.editor,
            "names": sorted({each for step in verified.run.steps for each in step["writes"]}),
            "runtime": self.runtime_of(name, verified),
        }
        return self._render(
            "lesson.html",
            config,
            name=name,
            lesson=self.course.lessons[name],
            proved=verified.cells,
            captions=self.course.lessons[name].captions(),
            stages=order.of_cell,
            parts=self.course.lessons[name].own_parts(),
            notebook=notebook if self.notebook_index else None,
        )

    def runtime_of(self, name: str, verified: Verified) -> protocol.Runtime:
        image, stages = self.runtime.image, schedule(self.runtime, verified).stages
        lesson = self.course.lessons.get(name)
        opening = for_the_page(lesson, verified) if lesson else verified.opening()
        opening["packages"] = offered(self.course.settings.packages)
        # Not in the cache's packs, which students' code could read in regrading: it holds the key.
        plan_name = self._add_pack(f"plan-{name}", opening)
        plan = self.assets.files[f"assets/{plan_name}"]
        assert isinstance(plan, bytes)
        packs = [
            image.boot["loader"],
            image.boot["glue"],
            image.boot["wasm"],
            *image.boot["indexes"],
        ]
        packs += [pack for each in (*stages, self.snapshot) for pack in each["packs"]]
        sizes = {pack: image.packs[pack].stat().st_size for pack in packs}
        return {
            "boot": image.boot,
            "snapshot": self.snapshot,
            "worker": self.shell.worker,
            "plan": plan_name,
            "stages": stages,
            "sizes": sizes | {plan_name: len(plan)},
        }

    def _render(self, template: str, lesson_config: LessonConfig | None, **context: Any) -> bytes:
        course, settings = self.course, self.course.settings
        prose = Prose(self.book, self.typeset, self.assets.add, context.get("name", INDEX))
        config: Config = {
            "course": {
                "id": settings.id,
                "title": settings.title,
                "cells": {
                    cell: f"{caption} of “{without_comments(lesson.title)}”"
                    for lesson in course.lessons.values()
                    for cell, caption in lesson.captions().items()
                    if cell
                },
                "offline": self.offline,
                "notebook": self.notebook_index,
                "pages": [f"{name}.html" for name in (*course.lessons, "index")],
            },
            "hand_in": hand_in_format.rules(course),
            "tags": list(TAGS),
            "preview": self.preview,
            "lesson": lesson_config,
        }
        html = TEMPLATES.get_template(template).render(
            context,
            course=course,
            settings=settings,
            config=config,
            shell=self.shell,
            prose=prose,
            blank_rule=blanks.rule_for,
            check_runs=CHECK_RUNS,
            widest_frame=WIDEST_FRAME,
            edition=self._edition,
            progress=self._progress,
            output=self._output,
            first_frame=self._first_frame,
        )
        self.problems += prose.problems
        return html.encode()

    def _output(self, nodes: list[Node], descriptions: list[str]) -> Markup:
        left = iter(descriptions)

        def html(node: Node) -> str:
            if isinstance(node, str):
                return escape(node)
            tag, attributes, *children = node
            if tag == "img":
                kind, data = attributes["src"].split(",")
                name = "figure.svg" if "svg" in kind else "figure.png"
                address = self.assets.add(name, base64.b64decode(data))
                attributes = attributes | {
                    "src": address,
                    "alt": next(left, attributes["alt"]),
                    "loading": "lazy",
                }
            opening = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
            # The parser drops a newline that comes straight after <pre>.
            inside = "\n" * (tag == "pre") + "".join(map(html, children))
            return f"<{tag}{opening}>" + (f"{inside}</{tag}>" if tag not in ("img", "wbr") else "")

        return Markup("".join(map(html, nodes)))

    def _first_frame(self, picture: Picture) -> dict[str, object]:
        frame = picture.frame
        width = round(frame["inches"] * CSS_PIXELS_PER_INCH)
        png = _png(picture.pixels, frame["width"], frame["height"], frame["true_colours"])
        return {
            "class": TRUE_COLOURS if frame["true_colours"] else None,
            "src": self.assets.add("frame.png", png),
            "width": width,
            "height": round(width * frame["height"] / frame["width"]),
        }


@functools.lru_cache(maxsize=256)
def _png(pixels: bytes, width: int, height: int, exact: bool) -> bytes:
    """Unless `exact`, in 256 colours, which a line drawing hardly shows, at a third of the size."""
    buffer = io.BytesIO()
    picture = Image.frombytes("RGBA", (width, height), pixels).convert("RGB")
    if not exact:
        picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    picture.save(buffer, "PNG")
    return buffer.getvalue()

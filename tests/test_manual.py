"""The manual's links lead somewhere, and the README leads to each of its pages."""

import re

from lab_build.course.loading import load
from lab_build.locations import BUNDLED_COURSE, CHECKOUT

PAGES = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *(CHECKOUT / "docs").glob("*.md")]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    found = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", re.sub(r"(`+).+?\1", "", prose(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []
    assert {target for target, _ in links(PAGES[0])} >= set(PAGES[2:])


def test_the_list_of_lessons_is_the_course():
    listed = re.findall(r"(?m)^\| `(\S+)` \|", prose(CHECKOUT / "docs/lessons.md"))
    assert listed == list(load(BUNDLED_COURSE).lessons)

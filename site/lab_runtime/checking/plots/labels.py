"""Holds a panel's labels to the key's, and each entry of its legend to the marks that it names."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from lab_runtime.checking.plots.geometry import among, are_alike
from lab_runtime.checking.plots.names import spelling
from lab_runtime.checking.plots.pictures import Footing, Picture, footings
from lab_runtime.checking.values import Floats
from lab_runtime.output.markup import shortened

if TYPE_CHECKING:
    from lab_runtime.protocol import Entry, Panel, Standard

_UNIT = re.compile(r"\s*(\([^()]*\)|\[[^][]*\])\s*$")


def mislabelled(got: Panel, expected: Panel, standard: Standard) -> str | None:
    """Only labels that the key has count. Another one's text is never given away."""
    mine, theirs = got["labels"], expected["labels"]
    if not (mine and theirs):
        return None
    for what, have, want in (
        ("label on the x axis", mine["x"], theirs["x"]),
        ("label on the y axis", mine["y"], theirs["y"]),
        ("title", mine["title"], theirs["title"]),
        ("legend", *([x["text"] for x in each["legend"]] for each in (mine, theirs))),
    ):
        bare = [_UNIT.sub("", each) for each in have if "axis" in what]
        if set(map(spelling, want)) <= set(map(spelling, [*have, *bare])):
            continue
        reads = ", ".join(f"`{shortened(each, 60)}`" for each in have[:5])
        if not have:
            return f"it has no {what}"
        return f"the {what} is not what is asked for: it reads {reads}"
    by_text = {spelling(each["text"]): each for each in mine["legend"]}
    # An entry of the key's that names nothing, or the same as another, sets no standard.
    every = [each["marks"] for each in theirs["legend"]]
    wanted = [x for x in theirs["legend"] if x["marks"] and every.count(x["marks"]) == 1]
    own = [by_text[spelling(each["text"])] for each in wanted]
    false = [_false(own, wanted, each) for each in footings(got, expected, standard)]
    if not all(false):
        return None
    text = shortened(min(false, key=len)[0], 60)
    return f"the legend's entry `{text}` does not stand for the right marks"


def _false(mine: list[Entry], theirs: list[Entry], footing: Footing) -> list[str]:
    """The texts of the entries that name other marks than the key's do."""
    own = _uppermost([footing.of_answer(each["marks"]) for each in mine])
    key = _uppermost([footing.of_key(each["marks"]) for each in theirs])
    # Where each group has points and a line in its colour, the legend may show either.
    are_groups = len(theirs) > 1 and all(each["kin"] for each in theirs)
    false = []
    for entry, wanted, have, want in zip(mine, theirs, own, key, strict=True):
        lines = footing.of_key(wanted["labelled"] or wanted["marks"])
        kin = footing.of_key(wanted["kin"] if are_groups else None)
        if not (_names(have, want, lines, footing.key) or _names(have, kin, kin, footing.key)):
            false.append(entry["text"])
    return false


def _names(own: Picture, key: Picture, lines: Picture, whole: Picture) -> bool:
    """Points and bars must be the same ones. One line is enough, as for the edges of a band."""
    points = own.points[among(own.points, whole.points)]
    for mine, theirs in ((points, key.points), (own.spans(), key.spans())):
        if len(mine) and len(theirs):
            return are_alike(mine, theirs)
    box = whole.box()
    drawn = own.strokes(box)
    return any(x.drawn_by(drawn, whole.data(), box, whole.points) for x in lines.strokes(box))


def _uppermost(every: list[Picture]) -> list[Picture]:
    """A few points that are picked out from the rest may be drawn over them or in their place."""

    def without(points: Floats) -> Floats:
        parts = [x.points for x in every if among(x.points, points).all()]
        parts = [each for each in parts if not among(points, each).all()]
        return points[~among(points, np.concatenate([points[:0], *parts]))] if parts else points

    rests = [without(each.points) for each in every]
    return [x._replace(points=y) if len(y) else x for x, y in zip(every, rests, strict=True)]

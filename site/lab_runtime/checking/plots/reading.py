"""Reads matplotlib's figures as plain data: the points, bars and lines of each panel."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from lab_runtime.checking.plots.boxes import in_boxes, unnotched
from lab_runtime.checking.plots.looks import NO_STYLE, Mark, named
from lab_runtime.checking.values import Floats, encoded

if TYPE_CHECKING:
    from lab_runtime.protocol import Drawing, Entry, Labels, Panel, Ruler

MAX_VERTICES = 5_000
"""A line with more is thinned, since no figure is that many pixels wide."""
_OUTLINED = ("Rectangle", "Polygon", "PathPatch", "StepPatch")


def read(shown: list[Any], with_labels: bool) -> Drawing:
    drawing: Drawing = {"kind": "drawing", "panels": [], "unread": []}
    every = [axes for figure in dict.fromkeys(shown) for axes in figure.axes]
    for axes in every:
        if hasattr(axes, "_colorbar") or not axes.get_visible():
            continue
        if axes.name != "rectilinear":
            drawing["unread"].append(f"{axes.name} axes")
            continue
        every += axes.child_axes
        marks = _Marks(axes)
        drawing["unread"] += marks.unread
        if panel := marks.panel(_labels(axes, marks.artists) if with_labels else None):
            drawing["panels"].append(panel)
    return drawing


class _Marks:
    def __init__(self, axes: Any, only: list[Mark] | None = None) -> None:
        self.axes = axes
        self.artists: list[Any] = []
        self.rows: dict[Any, list[int]] = {}
        """The artists that are asked for, each with the points that are, if not all."""
        for mark in only or ():
            self.rows.setdefault(mark.artist, []).extend(mark.rows or ())
        self.points: list[Floats] = []
        self.markers: list[Floats] = []
        self.bars: list[list[float]] = []
        self.lines: list[Floats] = []
        self.roles: list[str] = []
        self.endless: list[Floats] = []
        self.days, self.period = _periods(axes)
        self.unread = ["an image" for _ in axes.images]
        axes.get_xlim()  # settles the limits, at which an endless line is cut
        self.direction = {
            bar: group.orientation
            for group in axes.containers
            for bar in getattr(group, "patches", ())
        }
        # The caps of error bars are markers, but not points.
        caps = [x for group in axes.containers if hasattr(group, "has_yerr") for x in group[1]]
        bases = [group.baseline for group in axes.containers if hasattr(group, "baseline")]
        for artists, add in (
            ((line for line in axes.lines if line not in caps), self._line),
            (axes.collections, self._collection),
            (axes.patches, self._patch),
        ):
            for artist in artists:
                is_asked_for = only is None or artist in self.rows
                if is_asked_for and artist.get_visible() and np.any(artist.get_alpha() != 0):
                    self._add(artist, add, is_base=artist in bases)
        for i in in_boxes(self.lines):
            self.roles[i] = "box"

    def _add(self, artist: Any, add: Callable[[Any], None], is_base: bool) -> None:
        lines, bars = len(self.lines), len(self.bars)
        endless, points = len(self.endless), len(self.points)
        add(artist)
        self.roles += ["base" if is_base else "line"] * (len(self.lines) - len(self.roles))
        # seaborn leaves the samples of its legend on the axes, with nothing in them.
        shown = [*self.lines[lines:], *self.bars[bars:], *self.endless[endless:]]
        if shown or any(map(len, self.points[points:])):
            self.artists.append(artist)

    def panel(self, labels: Labels | None) -> Panel | None:
        points, markers = _distinct(self.points), _distinct(self.markers)
        bars = np.array(self.bars, float).reshape(-1, 4)
        bars = bars[np.isfinite(bars).all(axis=1) & (bars[:, :2] != bars[:, 2:]).any(axis=1)]
        if not (len(points) or len(bars) or self.lines or self.endless):
            return None
        places = np.concatenate([points, markers, bars.reshape(-1, 2)])
        return {
            "rulers": [
                _ruler(self.axes.xaxis, places[:, 0], self.period),
                _ruler(self.axes.yaxis, places[:, 1], 0),
            ],
            "points": encoded(points),
            "markers": encoded(markers),
            "bars": encoded(bars),
            "lines": list(map(encoded, self.lines)),
            "roles": self.roles,
            "endless": list(map(encoded, self.endless)),
            "labels": labels,
        }

    def _in_data(self, vertices: Any, transform: Any) -> Floats:
        found: Floats = np.ma.filled(np.ma.asarray(vertices, float), np.nan).reshape(-1, 2)
        if transform is not self.axes.transData:
            found = self.axes.transData.inverted().transform(transform.transform(found))
        if self.days:
            across = np.interp(found[:, 0], list(self.days), list(self.days.values()))
            return np.column_stack([across, found[:, 1]])
        return found

    def _line(self, line: Any) -> None:
        transform = line.get_transform()
        before = len(self.lines)
        if line.get_linestyle() not in NO_STYLE and line.get_linewidth():
            self._joined(line, transform)
        if str(line.get_marker()) not in NO_STYLE and line.get_markersize():
            marks = self.markers if len(self.lines) > before else self.points
            marks.append(self._in_data(line.get_xydata(), transform))

    def _joined(self, line: Any, transform: Any) -> None:
        vertices = self._in_data(line.get_path().vertices, transform)
        if hasattr(line, "get_slope"):
            self.endless.append(vertices)
        elif line.get_drawstyle() == "default":
            self._stroke(vertices, transform)
        else:  # libraries differ on whether a staircase begins with a riser
            vertices = vertices[~np.isinf(vertices[:, 0])]
            start = np.count_nonzero(np.cumprod(vertices[:, 0] == vertices[:1, 0]))
            self._stroke(vertices[max(start - 1, 0) :], transform)

    def _collection(self, collection: Any) -> None:
        kind, transform = type(collection).__name__, collection.get_transform()
        if kind == "PathCollection":
            offsets = collection.get_offsets()[self.rows.get(collection) or slice(None)]
            self.points.append(self._in_data(offsets, collection.get_offset_transform()))
        elif kind == "LineCollection":
            for path in collection.get_paths():
                self._stroke(self._in_data(path.vertices, transform), transform)
        elif kind == "FillBetweenPolyCollection":
            for path in collection.get_paths():
                outline = self._in_data(path.vertices, transform)
                if not self._as_histogram(outline):
                    # A start, one edge, an end, the other edge backwards, and the start again.
                    end = len(outline) // 2
                    self._band(outline[1:end], outline[end + 1 : -1], transform)
        else:
            self.unread.append(f"a {kind}")

    def _patch(self, patch: Any) -> None:
        if patch in self.direction:
            (x, y), width, height = patch.get_xy(), patch.get_width(), patch.get_height()
            if self.direction[patch] == "horizontal":
                self.bars.append([x, y + height / 2, x + width, y + height / 2])
            else:
                self.bars.append([x + width / 2, y, x + width / 2, y + height])
        elif type(patch).__name__ in _OUTLINED:
            transform = patch.get_data_transform()
            path = patch.get_patch_transform().transform_path(patch.get_path())
            corners = path.vertices.copy()
            if path.codes is not None:  # whatever stands there, it means the start
                corners[path.codes == path.CLOSEPOLY] = corners[:1]
            outline = self._in_data(corners, transform)
            if self._as_histogram(outline):
                return
            # As R and MATLAB draw a band: out along one edge, and back along the other.
            out, back = np.array_split(outline[:-1], 2)
            if type(patch).__name__ == "Polygon" and np.array_equal(out[:, 0], back[::-1, 0]):
                self._band(out, back, transform)
            else:
                self._stroke(outline, transform)
        else:
            self.unread.append(f"a {type(patch).__name__}")

    def _band(self, edge: Floats, other: Floats, transform: Any) -> None:
        self._stroke(edge, transform)
        self._stroke(other, transform)
        self.roles += ["band"] * (len(self.lines) - len(self.roles))

    def _as_histogram(self, outline: Floats) -> bool:
        """Takes steps of several heights that rise from zero for the bars that they enclose."""
        start, end = outline[:-1], outline[1:]
        is_level, is_upright = start[:, 1] == end[:, 1], start[:, 0] == end[:, 0]
        tops = is_level & ~is_upright & (start[:, 1] != 0)
        is_grounded = not outline[:2, 1].all()
        if len(set(start[tops, 1])) < 2 or not (is_grounded and (is_level | is_upright).all()):
            return False
        middles = (start[tops, 0] + end[tops, 0]) / 2
        self.bars += [[x, 0, x, y] for x, y in zip(middles, start[tops, 1], strict=True)]
        return True

    def _stroke(self, vertices: Floats, transform: Any) -> None:
        """A gap in a line leaves two lines."""
        spans = self.axes.get_xaxis_transform(), self.axes.get_yaxis_transform()
        is_finite = np.isfinite(vertices).all(axis=1)
        for piece in np.split(vertices, np.flatnonzero(np.diff(is_finite)) + 1):
            if len(piece) < 2 or not np.isfinite(piece).all() or (piece == piece[0]).all():
                continue
            if len(piece) == 2 and any(transform is each for each in spans):
                self.endless.append(piece)
            else:
                kept = np.linspace(0, len(piece) - 1, min(len(piece), MAX_VERTICES))
                self.lines.append(unnotched(piece[kept.round().astype(int)]))


def _distinct(groups: list[Floats]) -> Floats:
    points = np.concatenate([np.empty((0, 2)), *groups])
    return np.unique(points[np.isfinite(points).all(axis=1)], axis=0)


def _periods(axes: Any) -> tuple[dict[int, float], float]:
    """pandas counts a regular time series in periods, where matplotlib counts days. Gives the
    first day of each period by its number, and the most days that one has beyond its first."""
    drawn = (series.index for series, *_ in getattr(axes, "_plot_data", ()))
    every = sorted({x for index in drawn if hasattr(index, "start_time") for x in index})
    days = {x.ordinal: sys.modules["matplotlib.dates"].date2num(x.start_time) for x in every}
    return days, max(((x.end_time - x.start_time).days for x in every[:12]), default=0)


def _ruler(axis: Any, places: Floats, period: float) -> Ruler:
    """Named ticks on a continuous axis are only labels. They are categories if they stand one
    apart with all the marks about them, or if every mark is on one."""
    ruler: Ruler = {"scale": axis.get_scale(), "places": [], "names": [], "period": period}
    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    if type(locator).__name__ not in ("FixedLocator", "StrCategoryLocator") or not any(
        word in type(formatter).__name__ for word in ("Fixed", "Func", "StrCategory")
    ):
        return ruler
    ticks = [float(each) for each in locator()]
    names = dict(zip(ticks, formatter.format_ticks(ticks), strict=True))
    ticks = sorted(tick for tick, name in names.items() if name or len(names) == 1)
    if ticks:
        off = np.abs(places[:, None] - ticks).min(axis=1).max(initial=0)
        if off == 0 or (off <= 0.5 and np.allclose(np.diff(ticks), 1)):
            ruler["places"], ruler["names"] = ticks, [str(names[tick]) for tick in ticks]
    return ruler


def _labels(axes: Any, artists: list[Any]) -> Labels:
    def texts(*found: str) -> list[str]:
        return [each for each in found if each.strip()]

    def part(marks: list[Mark]) -> Panel | None:
        return _Marks(axes, marks).panel(None) if marks else None

    def entry(text: str) -> Entry:
        marks, labelled, kin = entries.get(text, ([], [], []))
        fewer = part(labelled) if len(labelled) < len(marks) else None
        return {"text": text, "marks": part(marks), "labelled": fewer, "kin": part(kin)}

    figure = axes.figure
    legends = [each for each in (axes.get_legend(), *figure.legends) if each]
    entries = named(axes, artists, legends) if legends else {}
    listed = texts(*(x.get_text() for each in legends for x in each.get_texts()))
    titles = texts(*map(axes.get_title, ("left", "center", "right")), figure.get_suptitle())
    return {
        "x": texts(axes.get_xlabel() or figure.get_supxlabel()),
        "y": texts(axes.get_ylabel() or figure.get_supylabel()),
        "title": titles,
        "legend": list(map(entry, dict.fromkeys(listed))),
    }

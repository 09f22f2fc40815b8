"""Turns a library's HTML table into a tree, keeping only a table's own tags."""

from __future__ import annotations

import re
from html.parser import HTMLParser
from typing import TYPE_CHECKING, Any

from lab_runtime.output.markup import TABLE_TAGS

if TYPE_CHECKING:
    from lab_runtime.protocol import Node

_ATTRIBUTES = ("scope", "colspan", "rowspan")
_IN_A_TERM = re.compile(r"(?<=[\w)])(?=\[)|(?<=[\w)\]]:)(?=[^\W\d])")


def from_html(source: str) -> Node:
    reader = _Reader()
    reader.feed(source)
    reader.close()
    return reader.open[0]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[list[Any]] = [["div", {"class": "rich", "tabindex": "0"}]]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in TABLE_TAGS:
            node = [tag, {name: value for name, value in attrs if name in _ATTRIBUTES and value}]
            self.open[-1].append(node)
            self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        if tag == self.open[-1][0] and len(self.open) > 1:
            node = self.open.pop()
            if tag == "th" and len(node) == 2:  # a screen reader would announce an empty header
                node[:2] = "td", {}

    def handle_data(self, data: str) -> None:
        if self.cdata_elem:  # the inside of <style>
            return
        # On a phone a long term then wraps, and does not push the last column's digits from view.
        first, *rest = _IN_A_TERM.split(data) if self.open[-1][0] == "th" else [data]
        self.open[-1] += [first, *(each for part in rest for each in (["wbr", {}], part))]

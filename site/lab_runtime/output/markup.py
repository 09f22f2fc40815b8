"""What the page shows, as trees of `[tag, attributes, *children]` in which text stays text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lab_runtime.protocol import Node

TABLE_TAGS = (
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"),
    *("p", "div", "span", "strong", "em", "code", "sub", "sup"),
)
TAGS = (*TABLE_TAGS, "pre", "img", "wbr")
"""All that the page will show."""
WARNING = "data-warning"
"""The attribute of a note that is a warning. It holds the line of the cell, if one is to blame."""


def element(tag: str, css_class: str, *children: Node) -> Node:
    return [tag, {"class": css_class} if css_class else {}, *children]


def sentence(text: str, css_class: str = "") -> Node:
    """A paragraph in which pairs of backticks mark code."""
    parts = text.split("`")
    if len(parts) % 2 == 0:
        parts[-2:] = ["`".join(parts[-2:])]
    marked = (element("code", "", part) if i % 2 else part for i, part in enumerate(parts))
    return element("p", css_class, *marked)


def text_of(node: Node) -> str:
    if isinstance(node, str):
        return node
    inside = "".join(map(text_of, node[2:]))
    return inside + "\n" if node[0] in ("p", "pre", "tr") else inside


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + "…"


def listing(names: Sequence[str], most: int = 5) -> str:
    """`a`, `b` and `c`."""
    words = [f"`{name}`" for name in names[:most]] + [f"{len(names) - most} more"] * (
        len(names) > most
    )
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))

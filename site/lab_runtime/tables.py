"""Turns a library's HTML table into a tree, keeping only a table's own tags."""

import html
import re
from typing import Any

from lab_runtime.markup import Node

_TAGS = {
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"),
    *("p", "div", "span", "strong", "em", "code", "sub", "sup"),
}


def from_html(source: str) -> Node:
    root: list[Any] = ["div", {"class": "rich", "tabindex": "0"}]
    open_nodes = [root]
    source = re.sub(r"<style.*?</style>", "", source, flags=re.DOTALL)
    for closing, tag, attributes, text in re.findall(r"<(/?)(\w+)([^>]*)>|([^<]+)", source):
        if text:
            open_nodes[-1].append(html.unescape(text))
        elif tag in _TAGS and not closing:
            kept = dict(re.findall(r"""\b(scope|colspan|rowspan)=["'](\w+)["']""", attributes))
            open_nodes[-1].append([tag, kept])
            open_nodes.append(open_nodes[-1][-1])
        elif tag == open_nodes[-1][0] and len(open_nodes) > 1:
            node = open_nodes.pop()
            if node[0] == "th" and len(node) == 2:  # a screen reader would announce an empty header
                node[:2] = "td", {}
    return root

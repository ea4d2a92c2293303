"""Replaces parts of a source file, and leaves every line its number."""

from collections.abc import Iterable
from typing import Any

Edit = tuple[Any, str]  # a node of the source's syntax tree, and the text to put in its place


def edited(source: str, edits: Iterable[Edit]) -> str:
    """An expression's text must be in brackets. An edit inside another is left out."""
    data, starts = source.encode(), [0]  # `ast` counts columns in bytes
    for line in data.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    spans = [
        (
            starts[node.lineno - 1] + node.col_offset,
            starts[node.end_lineno - 1] + node.end_col_offset,
            text,
        )
        for node, text in edits
    ]
    parts, done = [], 0
    for start, end, text in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done:
            lines = "\n" * data.count(b"\n", start, end)
            text = text[:-1] + lines + ")" if text.startswith("(") else text + lines
            parts += [data[done:start].decode(), text]
            done = end
    return "".join(parts) + data[done:].decode()

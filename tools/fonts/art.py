"""Reads glyphs drawn as text, and packs them as the panel takes them."""

from pathlib import Path

Picture = list[str]  # lines of '#' and '.'


def read_blocks(name: str) -> list[dict[str, Picture]]:
    """Each block of a file: a line of names, then the glyphs side by side."""
    text = (Path(__file__).parent / name).read_text(encoding="utf-8")
    blocks = []
    for block in text.strip().split("\n\n"):
        if block.startswith("; "):
            continue
        glyphs = {}
        for label, *picture in zip(*map(str.split, block.splitlines()), strict=True):
            if len(set(map(len, picture))) != 1:
                raise ValueError(f"{name}: the lines of {label} differ in width")
            glyphs[" " if label == "SPACE" else label] = picture
        blocks.append(glyphs)
    return blocks


def read_glyphs(name: str) -> dict[str, Picture]:
    return {label: picture for block in read_blocks(name) for label, picture in block.items()}


def pack(picture: Picture, rows: int = 1, top: int = 0) -> list[bytes]:
    """A strip for each row of the screen: a byte a column, with the low bit on top."""
    columns = [
        sum(1 << (top + y) for y, pixel in enumerate(column) if pixel == "#")
        for column in zip(*picture, strict=True)
    ]
    return [bytes(column >> 8 * row & 0xFF for column in columns) for row in range(rows)]

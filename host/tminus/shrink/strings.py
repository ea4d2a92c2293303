"""Chooses which of a module's strings MicroPython keeps among its names.

A name takes half the heap of a string, but is never freed. mpy-cross makes names of short strings
only, so a string is compiled as a stand-in of the other kind, which is then replaced in the .mpy
file. Nothing in that file is an offset (py/persistentcode.c).
"""

import ast
from collections.abc import Callable

from tminus.shrink.spans import edited

SHORT = 10  # bytes: MICROPY_ALLOC_PARSE_INTERN_STRING_LEN
_LONGEST = 63  # so that the length takes one byte
_STRING_TAG = 5

Compiler = Callable[[str], bytes]


def with_lasting_strings(source: str, compiler: Compiler) -> bytes:
    """For a module that stays loaded: its long strings become names too."""

    def stored(data: bytes) -> bytes:
        return bytes((2 * len(data),)) + data + b"\0"

    source, stand_ins = _take_out(source, lambda data: SHORT < len(data) <= _LONGEST, 1)
    return _put_back(compiler(source), stand_ins, stored)


def with_passing_strings(source: str, compiler: Compiler) -> bytes:
    """For one that comes and goes: its short strings go with it."""

    def stored(data: bytes) -> bytes:
        return bytes((_STRING_TAG, len(data))) + data + b"\0"

    source, stand_ins = _take_out(source, lambda data: 0 < len(data) <= SHORT, SHORT)
    return _put_back(compiler(source), stand_ins, stored)


def _take_out(
    source: str, chosen: Callable[[bytes], bool], digits: int
) -> tuple[str, dict[str, str]]:
    stand_ins: dict[str, str] = {}
    edits = []
    for parent in ast.walk(ast.parse(source)):
        if isinstance(parent, ast.Expr | ast.Tuple | ast.JoinedStr):  # stored in other ways
            continue
        for node in ast.iter_child_nodes(parent):
            match node:
                case ast.Constant(str(text)) if chosen(text.encode()):
                    stand_in = stand_ins.setdefault(text, f"\x7f{len(stand_ins):0{digits}}\x7f")
                    edits.append((node, f"({stand_in!a})"))
    return edited(source, edits), stand_ins


def _put_back(mpy: bytes, stand_ins: dict[str, str], stored: Callable[[bytes], bytes]) -> bytes:
    for text, stand_in in stand_ins.items():
        mpy = mpy.replace(stored(stand_in.encode()), stored(text.encode()))
        if stand_in.encode() in mpy:
            raise ValueError(f"mpy-cross did not store {text!r} as expected")
    return mpy

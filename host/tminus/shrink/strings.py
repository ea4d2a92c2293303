"""Has MicroPython keep a module's strings among its names, at half the cost, but for good.

mpy-cross does that only for short strings. So each long one is compiled as a short stand-in, which
is then replaced in the .mpy file's list of names. There, a name is twice its length, in groups of
seven bits, then its bytes and a zero (py/persistentcode.c). Nothing in the file is an offset.
"""

import ast

from tminus.shrink.spans import edited

SHORT = 10  # bytes: MICROPY_ALLOC_PARSE_INTERN_STRING_LEN
_LONGEST = 63  # so that the length takes one byte


def with_stand_ins(source: str) -> tuple[str, dict[str, str]]:
    """The source to compile, and the stand-in for each string that was taken out."""
    stand_ins: dict[str, str] = {}
    edits = []
    for parent in ast.walk(ast.parse(source)):
        if isinstance(parent, ast.Expr | ast.Tuple | ast.JoinedStr):  # these are not made names
            continue
        for node in ast.iter_child_nodes(parent):
            match node:
                case ast.Constant(str(text)) if SHORT < len(text.encode()) <= _LONGEST:
                    stand_in = stand_ins.setdefault(text, f"\x7f{len(stand_ins)}\x7f")
                    edits.append((node, f"({stand_in!a})"))
    return edited(source, edits), stand_ins


def with_strings(mpy: bytes, stand_ins: dict[str, str]) -> bytes:
    for text, stand_in in stand_ins.items():
        mpy = mpy.replace(_as_name(stand_in), _as_name(text))
        if stand_in.encode() in mpy:
            raise ValueError(f"mpy-cross did not store {text!r} as a name")
    return mpy


def _as_name(text: str) -> bytes:
    return bytes((2 * len(text.encode()),)) + text.encode() + b"\0"

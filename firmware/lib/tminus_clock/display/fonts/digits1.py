# Written by `python -m tools.fonts`: edit the sources there. MIT licence, as the whole project.
# ruff: noqa: E501
# fmt: off
GAP = b'\x00'
ROWS = (
    {45: b'\x10\x10\x10', 46: b'@', 48: b'<~B~<', 49: b'\x08\x0c~~@', 50: b'brZ^L', 51: b'BJJ~4', 52: b'\x1e\x1e\x10~~', 53: b'NNJz2', 54: b'<~Jz0', 55: b'\x02bz\x1e\x06', 56: b'4~J~4', 57: b'\x0c^R~<', 58: b'('},
)

# Written by `python -m tools.fonts`: edit the sources there. MIT licence, as the whole project.
# ruff: noqa: E501, RUF100
# fmt: off
GAP = 1
EDGES = (0, 3, 4, 4, 9, 14, 19, 24, 29, 34, 39, 44, 49, 54, 55)
ROWS = (b'\x10\x10\x10@<~B~<\x08\x0c~~@brZ^LBJJ~4\x1e\x1e\x10~~NNJz2<~Jz0\x02bz\x1e\x064~J~4\x0c^R~<(',)

# Written by `python -m tools.fonts`: edit the sources there. MIT licence, as the whole project.
# ruff: noqa: E501, RUF100
# fmt: off
GAP = 1
EDGES = (0, 3, 4, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 45)
ROWS = (b'\x10\x10\x10@<BB<HD~@DbRLBJJ48$~ NJJ2<JJ0\x02b\x1a\x064JJ4\x0cRR<(',)

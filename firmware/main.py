"""What the Pico runs at power-on."""

import gc

# Every import leaves a file buffer behind. Left until the heap is full, those would cut it into
# pieces too small to load a game in.
gc.threshold(32_768)

from tminus_board.board import Board  # noqa: E402
from tminus_clock.boot import run  # noqa: E402

run(Board)

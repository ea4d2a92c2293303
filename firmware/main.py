"""What the Pico runs at power-on."""

from tminus_board.board import Board
from tminus_clock.boot import run

run(Board)

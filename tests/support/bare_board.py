"""The board layer alone, under the smallest loop that can drive it."""

import random

from tminus.sim import SimPico

MAIN = """
from tminus_board.board import Board

board = Board(%r)
events, jobs, longest_ms, passes = [], [], 0, 0
buttons, displays = board.buttons, board.displays
board.watchdog.start()
while True:
    board.watchdog.feed()
    passes += 1
    while buttons.poll():
        events.append((buttons.pad, buttons.button, buttons.down, buttons.at))
    while jobs:
        jobs.pop(0)(board)
    started = board.ticks_ms()
    displays.service()
    longest_ms = max(longest_ms, board.ticks_diff(board.ticks_ms(), started))
    board.wait(min(buttons.due_in_ms(), displays.due_in_ms(), 20))
"""


class BareBoard(SimPico):
    def __init__(self, pins=None, display="ssd1306", **options):
        super().__init__(main=MAIN % {"pins": pins or {}, "display": {"type": display}}, **options)
        self.pictures = {}

    def start(self):
        self.power_on()
        self.run(500)
        return self

    def run(self, time_ms):
        super().run(time_ms)
        if self.error:
            raise self.error

    @property
    def board(self):
        return self.globals["board"]

    @property
    def events(self):
        return self.globals["events"]

    def do(self, job):
        """Call `job(board)` inside the firmware, and return its result."""
        results = []
        self.globals["jobs"].append(lambda board: results.append(job(board)))
        while not results:
            self.run(0.25)
        return results[0]

    def stall_ms(self, job):
        def timed(board):
            started_ms = self.now_ms
            job(board)
            return self.now_ms - started_ms

        return self.do(timed)

    def paint(self, pad, page=0, pages=8, left=0, right=128):
        """Send a window of new noise, and return how long that held up the loop."""
        picture = self.pictures.setdefault(pad, bytearray(1024))
        noise = random.Random(self.now_ms * 8 + pad)
        for row in range(page, page + pages):
            picture[row * 128 + left : row * 128 + right] = noise.randbytes(right - left)

        def send(board):
            board.displays.buffer(pad)[:] = picture
            board.displays.send(pad, page, pages, left, right)

        return self.stall_ms(send)

    def right(self):
        """The painted pads whose glass shows what was painted."""
        return sorted(pad for pad, picture in self.pictures.items() if self.frame(pad) == picture)

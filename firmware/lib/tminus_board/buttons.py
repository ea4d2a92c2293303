"""Buttons: edges are timed and debounced in a hard IRQ, and wait in a ring as presses and releases.

Any edge on a button at rest is a press, whatever the pin reads by then. That reports contact at
once, and keeps a tap that began and ended during a flash erase, which arrives as one late IRQ. A
release counts once the pin has stayed high for _QUIET_MS, so bounce never reaches the ring, and a
release can be handed over just after another button's later press.

The handler may not allocate or raise, so all state is in lists of small ints made here. It runs
on top of the deepest call, so it calls none of our functions: each would take 240 bytes of stack.
"""

import io
from time import sleep_ms, ticks_diff, ticks_ms

from machine import Pin, disable_irq, enable_irq
from micropython import const

from .pins import PADS, buttons_of, pin_name

_NEVER = const(1 << 28)
_BOUNCE_MS = const(10)  # the longest that contacts bounce
_QUIET_MS = const(15)
_ERASE_MS = const(60)  # an erase makes an edge this late, at most, with some to spare

# A pin that never stops would starve the loop with IRQs, so it is given a rest.
_STORM_EDGES = const(100)
_REST_MS = const(50)

# Past _SHARED events, only a button with nothing queued may add a press. That leaves room for
# three events from each of the 21 buttons, so the ring cannot overflow, or be hogged.
_RING = const(128)
_SHARED = const(64)
_DOWN = const(0x80)

_AT_REST = const(0)
_CLOSED = const(1)
_OPENING = const(2)  # high again, but not yet for long enough

_POLL_REQUEST = const(3)


class Buttons(io.IOBase):
    """It is a stream only so that `select.poll` can sleep until a button needs attention."""

    def __init__(self, numbers: "dict[str, int]") -> None:
        self.pad = self.button = self.at = 0
        self.down = False
        self._keys, self._pins = bytearray(), []
        for pad in range(PADS):
            for button in buttons_of(pad):
                self._keys.append(pad << 3 | button)
                self._pins.append(Pin(numbers[pin_name(pad, button)], Pin.IN, Pin.PULL_UP))
        self._indexes = {pin: index for index, pin in enumerate(self._pins)}
        sleep_ms(5)  # the pull-ups charge the filters and cables

        count = len(self._pins)
        start = ticks_ms()
        self._states = bytearray(count)
        self._edges = bytearray(count)  # since the pin was last quiet
        self._queued = bytearray(count)
        self._pressed_at = [start] * count
        self._released_at = [start] * count
        self._edge_at = [start] * count
        self._ring = bytearray(_RING)
        self._ring_at = [0] * _RING
        self._head = self._tail = 0
        self._unsettled = 0  # a bit for each button that the loop must look at again
        self._settle_from = start
        self._stirred = False
        self._held = bytearray(PADS)  # a bit for each button, as of the events taken
        self._held_at_boot = 0
        self._handler = self._on_edge
        for index, key in enumerate(self._keys):
            if not self._listen(index):
                self._held[key >> 3] |= 1 << (key & 7)
                self._held_at_boot |= 1 << index
                self._states[index] = _CLOSED

    def poll(self) -> bool:
        """Take the next event into `pad`, `button`, `down` and `at`. False if there is none.

        A button that was down at boot gives no event until its next press.
        """
        self._stirred = False
        if self._unsettled and not self.due_in_ms():
            self._settle()
        while self._tail != self._head:
            tail = self._tail
            event = self._ring[tail]
            self.at = self._ring_at[tail]
            index = event & ~_DOWN
            irq_state = disable_irq()
            self._queued[index] -= 1
            self._tail = (tail + 1) % _RING
            enable_irq(irq_state)
            self.pad = pad = self._keys[index] >> 3
            self.button = button = self._keys[index] & 7
            self.down = event >= _DOWN
            self._held[pad] ^= 1 << button
            if not self._held_at_boot >> index & 1:
                return True
            self._held_at_boot ^= 1 << index
        return False

    def waiting(self) -> bool:
        return self._tail != self._head

    def due_in_ms(self) -> int:
        if self._tail != self._head:
            return 0
        if not self._unsettled:
            return _NEVER
        return max(0, _QUIET_MS - ticks_diff(ticks_ms(), self._settle_from))

    def is_down(self, pad: int, button: int) -> bool:
        return bool(self._held[pad] >> button & 1)

    def stop(self) -> None:
        self._unsettled = 0
        for pin in self._pins:
            pin.irq(None)

    def ioctl(self, request: int, flags: int) -> int:
        if request != _POLL_REQUEST:
            return -1
        return flags if self._stirred or self._tail != self._head else 0

    def _listen(self, index: int) -> int:
        """Turn a pin's IRQ on, and return its level."""
        pin = self._pins[index]
        pin.irq(self._handler, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
        return pin.value()

    def _on_edge(self, pin: Pin) -> None:
        now = ticks_ms()
        high = pin.value()
        index = self._indexes[pin]
        state = self._states[index]
        # Unsigned, since a button can be held or left alone for more than half the ticks' range.
        gap_ms = ticks_diff(now, self._edge_at[index]) & 0x3FFFFFFF
        if state == _OPENING and gap_ms >= _QUIET_MS:
            # The loop was too busy to see the quiet. But if an erase held this edge back, there
            # was none, and this is only the end of the last bounce.
            let_go = not 0 <= ticks_diff(self._edge_at[index], self._pressed_at[index]) < _BOUNCE_MS
            if gap_ms >= _ERASE_MS or (let_go and not high):
                self._ring[self._head], self._ring_at[self._head] = index, self._released_at[index]
                self._queued[index] += 1
                self._head = (self._head + 1) % _RING
                state = self._states[index] = _AT_REST
            elif let_go:
                return
        if gap_ms >= _BOUNCE_MS:
            self._released_at[index] = now
            self._edges[index] = 0
        self._edge_at[index] = now
        if state == _AT_REST:
            if self._queued[index] and (self._head - self._tail) % _RING >= _SHARED:
                return
            self._pressed_at[index] = self._released_at[index] = now
            self._ring[self._head], self._ring_at[self._head] = index | _DOWN, now
            self._queued[index] += 1
            self._head = (self._head + 1) % _RING
        self._states[index] = _OPENING if high else _CLOSED
        self._edges[index] += 1
        if self._edges[index] >= _STORM_EDGES:
            pin.irq(None)
        elif not high:
            self._unsettled &= ~(1 << index)
            return
        if not self._unsettled:
            self._settle_from = now
            self._stirred = True
        self._unsettled |= 1 << index

    def _settle(self) -> None:
        """Release the buttons that have gone quiet, and wake the pins that have had their rest."""
        self._settle_from = ticks_ms()
        index = 0
        while self._unsettled >> index:
            if self._unsettled >> index & 1:
                irq_state = disable_irq()
                self._settle_one(index)
                enable_irq(irq_state)
            index += 1

    def _settle_one(self, index: int) -> None:
        now = ticks_ms()
        edge_at = self._edge_at[index]
        quiet_ms = ticks_diff(now, edge_at)
        if self._edges[index] >= _STORM_EDGES:
            if quiet_ms >= _REST_MS:
                self._edges[index] = 0
                self._edge_at[index] = now
                self._states[index] = _OPENING if self._listen(index) else _CLOSED
        elif self._states[index] != _OPENING:
            self._unsettled &= ~(1 << index)
        elif quiet_ms >= _QUIET_MS:
            self._unsettled &= ~(1 << index)
            self._states[index] = _AT_REST
            self._ring[self._head], self._ring_at[self._head] = index, self._released_at[index]
            self._queued[index] += 1
            self._head = (self._head + 1) % _RING
        elif ticks_diff(edge_at, self._settle_from) < 0:
            self._settle_from = edge_at

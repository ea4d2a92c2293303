"""The Pico's pins: their levels, what is wired to them, and the IRQs that their edges raise."""

from collections.abc import Callable

from .chips import Bus

IN, OUT, OPEN_DRAIN = range(3)
PULL_UP, PULL_DOWN = 1, 2
FALLING, RISING = 4, 8
PIN_COUNT = 30


class Pin:
    """What `machine.Pin(number)` returns: always the same object, as on the Pico."""

    def __init__(self, gpio: "Gpio", number: int) -> None:
        self.number = number
        self.level = 1
        self.output = 0
        self.handler: Callable[[Pin], None] | None = None
        self.trigger = 0
        self.on_output: Callable[[int], None] | None = None
        self.sense: Callable[[], int] | None = None  # for a pin that no button drives
        self._gpio = gpio
        self._pulled_up = False
        self._driven = False

    def init(self, mode: int = IN, pull: int | None = None, *, value: int | None = None) -> None:
        self._pulled_up = pull == PULL_UP
        self._driven = mode != IN
        if value is not None:
            self.value(value)

    def value(self, level: int | None = None) -> int | None:
        if level is not None:
            self.output = int(bool(level))
            if self._driven and self.on_output:
                self.on_output(self.output)
            return None
        if self.sense:
            return self.sense()
        return self.output if self._driven else self.level & self._pulled_up

    def irq(
        self,
        handler: Callable[["Pin"], None] | None = None,
        trigger: int = FALLING | RISING,
        hard: bool = False,
    ) -> None:
        self.handler = handler
        self.trigger = trigger
        self._gpio.latched.discard(self.number)

    def reset(self) -> None:
        self.init()
        self.irq(None)
        self.output = 0


class Gpio:
    def __init__(self) -> None:
        self.latched: set[int] = set()  # pins with an edge that waits for IRQs to be on again
        self.pins = [Pin(self, number) for number in range(PIN_COUNT)]
        self.masked = False
        self._grounders: set[int] = set()
        self._nets = [{number} for number in range(PIN_COUNT)]

    def reset(self) -> None:
        self.masked = False
        for pin in self.pins:
            pin.reset()

    def wire_bus(self, bus: Bus, numbers: dict[str, int]) -> None:
        def clock(level: int) -> None:
            if level:
                bus.pulse_clock()

        def reset_multiplexer(level: int) -> None:
            if bus.multiplexer:
                bus.multiplexer.set_reset_pin(bool(level))

        self.pins[numbers["sda"]].sense = lambda: int(not bus.stuck())
        self.pins[numbers["scl"]].sense = lambda: 1
        self.pins[numbers["scl"]].on_output = clock
        if "mux_reset" in numbers:
            self.pins[numbers["mux_reset"]].on_output = reset_multiplexer

    def bridge(self, first: int, second: int) -> None:
        net = self._nets[first] | self._nets[second]
        for number in net:
            self._nets[number] = net

    def ground(self, number: int, closed: bool) -> None:
        """Close or open the switch between a pin and ground."""
        (self._grounders.add if closed else self._grounders.discard)(number)
        net = self._nets[number]
        level = int(self._grounders.isdisjoint(net))
        for joined in net:
            pin = self.pins[joined]
            if pin.level != level:
                pin.level = level
                if pin.handler and pin.trigger & (RISING if level else FALLING):
                    self.latched.add(joined)
        self.deliver()

    def disable_irq(self) -> bool:
        was_masked, self.masked = self.masked, True
        return was_masked

    def enable_irq(self, was_masked: bool) -> None:
        self.masked = was_masked
        self.deliver()

    def deliver(self) -> None:
        """However many edges a pin has latched, it raises one IRQ. The lowest pin goes first."""
        while self.latched and not self.masked:
            pin = self.pins[min(self.latched)]
            self.latched.remove(pin.number)
            if pin.handler:
                pin.handler(pin)

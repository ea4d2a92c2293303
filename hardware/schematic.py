"""Writes a KiCad schematic. Positions are in grid steps of 2.54 mm, with y downwards.

A pin that no wire touches gets a label or a power symbol for its net, or a cross if it has none.
"""

import math
import uuid
from collections import Counter
from functools import cache
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import sexpdata

from hardware import kicad
from hardware.circuit import GROUND, SUPPLY, Circuit

GRID_MM = 2.54
Point = tuple[float, float]
RIGHT, UP, LEFT, DOWN = 0, 90, 180, 270
STEPS = {RIGHT: (1, 0), UP: (0, -1), LEFT: (-1, 0), DOWN: (0, 1)}


@cache
def library_symbol(name: str) -> str:
    """A symbol's source, renamed as a schematic embeds it."""
    library, symbol = name.split(":")
    text = (kicad.SHARE / "symbols" / f"{library}.kicad_sym").read_text()
    start = text.index(f'\n\t(symbol "{symbol}"')
    return text[start : text.index("\n\t)", start) + 3].replace(f'"{symbol}"', f'"{name}"', 1)


def children(node: list[Any], tag: str) -> list[Any]:
    return [child for child in node if isinstance(child, list) and str(child[0]) == tag]


def symbol_pins(name: str) -> dict[int, tuple[float, float, int]]:
    """Each pin's tip in grid steps, and the direction that leads away from the body."""
    found = {}
    for unit in children(sexpdata.loads(library_symbol(name)), "symbol"):
        for pin in children(unit, "pin"):
            _, x, y, angle = children(pin, "at")[0]
            found[int(children(pin, "number")[0][1])] = (x / GRID_MM, -y / GRID_MM, angle + 180)
    return found


def millimetres(point: Point) -> str:
    return f"{point[0] * GRID_MM:.3f} {point[1] * GRID_MM:.3f}"


def field(name: str, value: str, point: Point, angle: int = 0, effects: str = "(hide yes)") -> str:
    return (
        f'(property "{name}" "{value}" (at {millimetres(point)} {angle})'
        f" (effects (font (size 1.27 1.27)) {effects}))"
    )


class Sheet:
    def __init__(self, name: str, title: str, paper: str, circuit: Circuit) -> None:
        self.name, self.title, self.paper, self.circuit = name, title, paper, circuit
        self._items: list[str] = []
        self._symbols: set[str] = set()
        self._pins: dict[str, tuple[Point, int]] = {}
        self._wires: list[tuple[Point, Point]] = []
        self._wire_ends: Counter[Point] = Counter()

    def place(self, ref: str, x: float, y: float, turn: int = 0, text: Point = (0, -2.2)) -> None:
        """Puts a part down, turned anticlockwise, with its name and value at `text` from it."""
        part = self.circuit[ref]
        fields = field("Footprint", part.component.footprint, (x, y))
        for row, (name, value) in enumerate((("Reference", ref), ("Value", part.value))):
            fields += field(name, value, (x + text[0], y + text[1] + row * 0.8), turn % 180, "")
        self._symbol(part.component.symbol, ref, (x, y), turn, fields)
        for number, (across, down, outward) in symbol_pins(part.component.symbol).items():
            for _ in range(turn // 90):
                across, down = down, -across
            tip = (round(x + across, 3), round(y + down, 3))
            self._pins[f"{ref}.{number}"] = (tip, (outward + turn) % 360)

    def tip(self, pin: str) -> Point:
        return self._pins[pin][0]

    def wire(self, *stops: str | Point) -> None:
        """Joins pins (as "R1.2") and points with straight lines."""
        points = [self.tip(stop) if isinstance(stop, str) else stop for stop in stops]
        for start, end in pairwise(dict.fromkeys(points)):
            self._add("wire", f"(pts (xy {millimetres(start)}) (xy {millimetres(end)}))")
            self._wires.append((start, end))
            self._wire_ends.update((start, end))

    def name_net(self, net: str, point: Point, outward: int = RIGHT) -> None:
        if net in (GROUND, SUPPLY):
            self._power(net, point, outward)
            return
        side = "left" if outward in (RIGHT, UP) else "right"
        effects = f"(effects (font (size 1.27 1.27)) (justify {side} bottom))"
        self._add("label", f'"{net}" (at {millimetres(point)} {outward}) {effects}')

    def fed_from_outside(self, point: Point) -> None:
        """Tells the rules check that power reaches this point through passive parts."""
        self._power("PWR_FLAG", point, UP)

    def block(self, title: str, note: str, corner: Point, size: Point) -> None:
        far = (corner[0] + size[0], corner[1] + size[1])
        outline = "(stroke (width 0.15) (type dash)) (fill (type none))"
        self._add("rectangle", f"(start {millimetres(corner)}) (end {millimetres(far)}) {outline}")
        for text, down, font in ((title, 0.6, "2 2) (bold yes"), (note, 2, "1.27 1.27")):
            where = millimetres((corner[0] + 1, corner[1] + down))
            effects = f"(effects (font (size {font})) (justify left top))"
            self._add("text", f'"{text}" (at {where} 0) {effects}')

    def save(self, folder: Path) -> None:
        self._finish_pins()
        self._refuse_false_joins()
        touches = self._wire_ends + Counter({tip for tip, _ in self._pins.values()})
        for point, count in touches.items():
            if count > 2:
                self._add("junction", f"(at {millimetres(point)})")
        (folder / f"{self.name}.kicad_sch").write_text(
            f'(kicad_sch (version 20250114) (generator "tminus") (uuid "{self._uuid("sheet")}")\n'
            f'(paper "{self.paper}")\n'
            f'(title_block (title "{self.title}") (rev "{kicad.REVISION}"))\n'
            f"(lib_symbols {''.join(map(library_symbol, sorted(self._symbols)))})\n"
            + "\n".join(self._items)
            + '\n(sheet_instances (path "/" (page "1"))))\n'
        )

    def _refuse_false_joins(self) -> None:
        """A wire that ends along another looks joined to it, but KiCad reads it as separate."""
        for (start, end), point in product(self._wires, self._wire_ends):
            first, second = math.dist(start, point), math.dist(point, end)
            if first and second and math.isclose(first + second, math.dist(start, end)):
                raise SystemExit(f"On the {self.name}'s schematic, two wires overlap at {point}")

    def _finish_pins(self) -> None:
        for pin, (tip, outward) in self._pins.items():
            if tip in self._wire_ends:
                continue
            ref, number = pin.split(".")
            net = self.circuit[ref].nets.get(int(number))
            if net is None:
                self._add("no_connect", f"(at {millimetres(tip)})")
                continue
            # A connector's labels reach out past the power symbols on the pins beside them.
            reach = 4.5 if ref.startswith("J") and net not in (GROUND, SUPPLY) else 0.5
            end = (tip[0] + STEPS[outward][0] * reach, tip[1] + STEPS[outward][1] * reach)
            self.wire(tip, end)
            self.name_net(net, end, outward)

    def _power(self, net: str, point: Point, outward: int) -> None:
        turn = (outward - (DOWN if net == GROUND else UP)) % 360
        across, down = STEPS[outward]
        ref = f"#PWR{len(self._items):04}"
        where = (point[0] + across * 2.3, point[1] + down * 1.5)
        fields = field("Reference", ref, point) + field("Value", net, where, turn % 180, "")
        self._symbol(f"power:{net}", ref, point, turn, fields)

    def _symbol(self, name: str, ref: str, point: Point, turn: int, fields: str) -> None:
        self._symbols.add(name)
        bought = "no" if name.startswith("Mechanical") else "yes"
        path = f'(path "/{self._uuid("sheet")}" (reference "{ref}") (unit 1))'
        self._add(
            "symbol",
            f'(lib_id "{name}") (at {millimetres(point)} {turn}) (unit 1) (in_bom {bought})'
            f' (on_board yes) {fields} (instances (project "{self.name}" {path}))',
        )

    def _add(self, tag: str, body: str) -> None:
        self._items.append(f'({tag} {body} (uuid "{self._uuid(str(len(self._items)))}"))')

    def _uuid(self, key: str) -> uuid.UUID:
        return uuid.uuid5(uuid.NAMESPACE_OID, f"{self.name}/{key}")

"""The room that a finished board takes up, as boxes: its parts, their legs and their plugs.

Plan sizes come from the placed footprints, and heights from `components`. The frame is the
case's: the origin is the board's front left corner, on its top surface, and y grows backwards.
"""

import json
from dataclasses import dataclass, replace

import pcbnew

from hardware import components, kicad
from hardware.circuit import Circuit
from hardware.layout import point_of

Corner = tuple[float, float, float]
LEG_MM = 3  # cut to this length beyond the board
PLUG_REACH_MM = 30


@dataclass(frozen=True)
class Box:
    name: str
    low: Corner
    high: Corner

    @property
    def middle(self) -> list[float]:
        return [round((self.low[axis] + self.high[axis]) / 2, 2) for axis in (0, 1)]


class Envelope:
    def __init__(self, project: kicad.Project, circuit: Circuit) -> None:
        board = pcbnew.LoadBoard(str(project.file(".kicad_pcb")))
        edges = [item for item in board.GetDrawings() if item.GetLayer() == pcbnew.Edge_Cuts]
        width, depth = map(max, zip(*(point_of(edge.GetEnd()) for edge in edges), strict=True))
        self.size = (width, depth, board.GetDesignSettings().GetBoardThickness() / 1e6)
        self.holes: list[list[float]] = []
        self.buttons: list[Box] = []
        self.parts: list[Box] = []
        self.openings: list[Box] = []  # what passes through a wall, under the name it gets there
        for ref, part in circuit.items():
            self._add(board.FindFootprintByReference(ref), part.component)

    def _add(self, footprint: pcbnew.FOOTPRINT, component: components.Component) -> None:
        ref, underside = footprint.GetReference(), -self.size[2]
        if component == components.HOLE:
            self.holes.append(self._around(ref, footprint.Pads(), 0, 0).middle)
            return
        drawn = [
            item
            for item in footprint.GraphicalItems()
            if item.GetLayer() in (pcbnew.F_Fab, pcbnew.B_Fab) and item.GetClass() == "PCB_SHAPE"
        ]
        body_span, leg_span = (0.0, component.height_mm), (underside - LEG_MM, underside)
        if footprint.IsFlipped():
            body_span, leg_span = (underside - component.height_mm, underside), (0, LEG_MM)
        body = self._around(ref, drawn, *body_span)
        if drilled := [pad for pad in footprint.Pads() if pad.HasHole()]:
            self.parts.append(self._around(f"{ref}'s legs", drilled, *leg_span))
        if component == components.BUTTON:
            self.buttons.append(replace(body, name=footprint.GetValue()))
            return
        self.parts.append(body)
        x, y = body.middle
        if component == components.SOCKET:
            # A moulded boot, and room below for a finger on the latch.
            far = (x + 8.6, body.high[1] + PLUG_REACH_MM, component.height_mm)
            name = footprint.GetValue().removeprefix("SEAT ").removeprefix("TO ")
            self.openings.append(Box(name, (x - 8.6, body.high[1], -2.5), far))
        elif component == components.PICO:
            # A micro-USB plug, whether the Pico is in sockets or soldered down.
            far = (body.high[0] + PLUG_REACH_MM, y + 6, 17.5)
            self.openings.append(Box("USB", (body.high[0] + 0.8, y - 6, 0), far))
        elif component == components.SLIDE_SWITCH:
            self.openings.append(replace(body, name="OFF  ON", low=(self.size[0], *body.low[1:])))

    def _around(self, name: str, items: list, bottom: float, top: float) -> Box:
        bounds = items[0].GetBoundingBox()
        for item in items[1:]:
            bounds.Merge(item.GetBoundingBox())
        (left, back), (right, front) = point_of(bounds.GetOrigin()), point_of(bounds.GetEnd())
        return Box(name, (left, self.size[1] - front, bottom), (right, self.size[1] - back, top))

    def for_openscad(self, board: str) -> str:
        values = {
            "size": self.size,
            "holes": self.holes,
            "buttons": [(box.name, box.middle) for box in self.buttons],
            "openings": [(box.name, box.low, box.high) for box in self.openings],
        }
        return "".join(f"{board}_{key} = {json.dumps(value)};\n" for key, value in values.items())

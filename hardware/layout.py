"""Places parts and lays tracks with KiCad's `pcbnew`.

Positions are millimetres from the board's back left corner, seen from above: y grows towards
the player. Nets come from the schematic's netlist, and a track takes the net of its first pad.
"""

import math
from itertools import pairwise, product

import pcbnew

from hardware import kicad
from hardware.circuit import GROUND, Circuit

Point = tuple[float, float]
FRONT, BACK = pcbnew.F_Cu, pcbnew.B_Cu
SIGNAL_MM, BRANCH_MM, RAIL_MM = 0.25, 0.6, 1.2  # track widths
CORNER_MM = 3
HOLE_INSET_MM = 4.5
STITCH_PITCH_MM = 6


def vector(point: Point) -> pcbnew.VECTOR2I:
    return pcbnew.VECTOR2I(*(round((axis + kicad.ORIGIN_MM) * 1e6) for axis in point))


def point_of(position: pcbnew.VECTOR2I) -> Point:
    return position.x / 1e6 - kicad.ORIGIN_MM, position.y / 1e6 - kicad.ORIGIN_MM


def towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def mitred(points: list[Point], cut_mm: float = 1.2) -> list[Point]:
    """The path with each right angle cut off at 45 degrees."""
    points = list(dict.fromkeys((round(x, 6), round(y, 6)) for x, y in points))
    path = points[:1]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        first, second = math.dist(before, corner), math.dist(corner, after)
        if abs(math.hypot(first, second) - math.dist(before, after)) < 0.01:
            cut = min(cut_mm, first / 2, second / 2)
            path += [towards(corner, before, cut), towards(corner, after, cut)]
        else:
            path.append(corner)
    return [*path, points[-1]]


def style(text: pcbnew.EDA_TEXT, point: Point, size_mm: float, turn: int) -> None:
    text.SetPosition(vector(point))
    text.SetTextSize(pcbnew.VECTOR2I_MM(size_mm, size_mm))
    text.SetTextThickness(pcbnew.FromMM(max(0.15, size_mm / 7)))
    text.SetTextAngleDegrees(turn)


class Layout:
    def __init__(self, project: kicad.Project, circuit: Circuit, netlist: kicad.Netlist) -> None:
        self.circuit = circuit
        self._path = str(project.file(".kicad_pcb"))
        self._netlist = netlist
        self._board = pcbnew.CreateEmptyBoard()
        self._size: Point = (0, 0)
        for net in sorted(set(netlist.nets.values())):
            self._board.Add(pcbnew.NETINFO_ITEM(self._board, net))

    def outline(self, width: float, depth: float) -> None:
        """A rounded rectangle, with a mounting hole in each corner."""
        self._size = (width, depth)
        corners = [(0.0, 0.0), (width, 0.0), (width, depth), (0.0, depth)]
        for index, corner in enumerate(corners):
            before, after = corners[index - 1], corners[(index + 1) % 4]
            start, end = towards(corner, before, CORNER_MM), towards(corner, after, CORNER_MM)
            centre = (start[0] + end[0] - corner[0], start[1] + end[1] - corner[1])
            middle = towards(centre, corner, CORNER_MM)
            self._edge(pcbnew.SHAPE_T_ARC).SetArcGeometry(*map(vector, (start, middle, end)))
            side = self._edge(pcbnew.SHAPE_T_SEGMENT)
            side.SetStart(vector(end))
            side.SetEnd(vector(towards(after, corner, CORNER_MM)))
            self.place(f"H{index + 1}", towards(corner, centre, HOLE_INSET_MM * math.sqrt(2)))

    def place(
        self,
        ref: str,
        point: Point,
        turn: int = 0,
        text: Point | None = None,
        text_turn: int = 0,
        underside: bool = False,
    ) -> None:
        """Puts a part down, turned anticlockwise, with its reference printed at `text` from it."""
        part = self.circuit[ref]
        library, name = part.component.footprint.split(":")
        footprint = pcbnew.FootprintLoad(str(kicad.SHARE / f"footprints/{library}.pretty"), name)
        self._board.Add(footprint)
        footprint.SetFPID(pcbnew.LIB_ID(library, name))
        footprint.SetPath(pcbnew.KIID_PATH(f"/{self._netlist.symbol_ids[ref]}"))
        footprint.SetReference(ref)
        footprint.SetValue(part.value)
        footprint.SetPosition(vector(point))
        footprint.SetOrientationDegrees(turn)
        if underside:
            footprint.Flip(vector(point), pcbnew.FLIP_DIRECTION_LEFT_RIGHT)
        footprint.Reference().SetVisible(text is not None)
        if text is not None:
            style(footprint.Reference(), (point[0] + text[0], point[1] + text[1]), 0.8, text_turn)
        for pad in footprint.Pads():
            if pad.GetNumber():
                pad.SetNet(self._net(f"{ref}.{pad.GetNumber()}"))

    def pad(self, pin: str) -> Point:
        ref, number = pin.split(".")
        pad = self._board.FindFootprintByReference(ref).FindPadByNumber(number)
        return point_of(pad.GetPosition())

    def track(
        self, *stops: str | Point, layer: int = FRONT, width: float = SIGNAL_MM, net_of: str = ""
    ) -> None:
        """Joins pads (as "R1.2") and points."""
        net = self._net(net_of or next(stop for stop in stops if isinstance(stop, str)))
        points = [self.pad(stop) if isinstance(stop, str) else stop for stop in stops]
        for start, end in pairwise(map(vector, mitred(points))):
            if start == end:  # two mitres that meet
                continue
            track = pcbnew.PCB_TRACK(self._board)
            track.SetStart(start)
            track.SetEnd(end)
            track.SetLayer(layer)
            track.SetWidth(pcbnew.FromMM(width))
            track.SetNet(net)
            self._board.Add(track)

    def via(self, point: Point, net_of: str) -> None:
        self._via(vector(point), self._net(net_of))

    def legend(
        self, words: str, point: Point, size_mm: float = 1, turn: int = 0, underside: bool = False
    ) -> None:
        text = pcbnew.PCB_TEXT(self._board)
        text.SetText(words)
        text.SetLayer(pcbnew.B_SilkS if underside else pcbnew.F_SilkS)
        text.SetMirrored(underside)
        style(text, point, size_mm, turn)
        self._board.Add(text)

    def save(self) -> None:
        """Pours ground on both sides, stitches the two together, and writes the board."""
        # Filling needs the design rules, which KiCad sets up only for a board that it has loaded.
        pcbnew.SaveBoard(self._path, self._board, True)
        self._board = pcbnew.LoadBoard(self._path)
        pours = [self._pour(layer) for layer in (FRONT, BACK)]
        pcbnew.ZONE_FILLER(self._board).Fill(self._board.Zones())
        self._stitch([pour.GetFilledPolysList(pour.GetLayer()) for pour in pours])
        for pour in pours:
            pour.SetIslandRemovalMode(pcbnew.ISLAND_REMOVAL_MODE_ALWAYS)
        self._board.BuildConnectivity()
        pcbnew.ZONE_FILLER(self._board).Fill(self._board.Zones())
        pcbnew.SaveBoard(self._path, self._board, True)

    def _stitch(self, fills: list[pcbnew.SHAPE_POLY_SET]) -> None:
        clear = [(0, 0), *product((-0.6, 0.6), repeat=2)]
        printed = [
            item.GetBoundingBox()
            for item in self._board.GetDrawings()
            if isinstance(item, pcbnew.PCB_TEXT)
        ]
        references = (footprint.Reference() for footprint in self._board.GetFootprints())
        printed += [text.GetBoundingBox() for text in references if text.IsVisible()]
        for x, y in product(*(range(3, int(side), STITCH_PITCH_MM) for side in self._size)):
            around = [vector((x + across, y + down)) for across, down in clear]
            if all(fill.Contains(spot) for fill in fills for spot in around) and not any(
                box.Contains(spot) for box in printed for spot in around
            ):
                self._via(around[0], self._board.FindNet(GROUND))

    def _pour(self, layer: int) -> pcbnew.ZONE:
        zone = pcbnew.ZONE(self._board)
        zone.SetLayer(layer)
        zone.SetNet(self._board.FindNet(GROUND))
        zone.SetLocalClearance(pcbnew.FromMM(0.3))
        zone.SetMinThickness(pcbnew.FromMM(0.3))
        zone.SetThermalReliefGap(pcbnew.FromMM(0.3))
        zone.SetThermalReliefSpokeWidth(pcbnew.FromMM(0.4))
        zone.SetIslandRemovalMode(pcbnew.ISLAND_REMOVAL_MODE_NEVER)
        width, depth = self._size
        for corner in ((0, 0), (width, 0), (width, depth), (0, depth)):
            zone.AppendCorner(vector(corner), -1)
        self._board.Add(zone)
        return zone

    def _via(self, position: pcbnew.VECTOR2I, net: pcbnew.NETINFO_ITEM) -> None:
        via = pcbnew.PCB_VIA(self._board)
        via.SetPosition(position)
        via.SetWidth(pcbnew.FromMM(0.8))
        via.SetDrill(pcbnew.FromMM(0.4))
        via.SetNet(net)
        self._board.Add(via)

    def _edge(self, kind: int) -> pcbnew.PCB_SHAPE:
        shape = pcbnew.PCB_SHAPE(self._board, kind)
        shape.SetLayer(pcbnew.Edge_Cuts)
        shape.SetWidth(pcbnew.FromMM(0.1))
        self._board.Add(shape)
        return shape

    def _net(self, pin: str) -> pcbnew.NETINFO_ITEM:
        return self._board.FindNet(self._netlist.nets[pin])

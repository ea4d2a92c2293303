"""Where every part and track lies on the two boards.

The hub needs no autorouter, because its sockets are in the order of both the Pico's pins and the
multiplexer's. So the I2C lines fan out on the front, the button lines on the back, and none cross.
"""

from hardware import kicad, pico
from hardware.circuit import (
    CABLE,
    GM_GROUP,
    MUX_ADDRESS_PINS,
    MUX_DATA_PINS,
    MUX_GROUND,
    MUX_RESET,
    MUX_SCL,
    MUX_SDA,
    MUX_SUPPLY,
)
from hardware.layout import BACK, BRANCH_MM, RAIL_MM, Layout, Point
from tminus_board import pins

SOCKET_ROW = 14.4  # of the odd pins, which puts the socket's face at the back edge
FAN_ROW = 18.4  # where tracks have cleared the even pins
SOCKET_RAIL_ROW, MUX_RAIL_ROW = 23, 50
LANE_MM = 0.8
PIN_MM = 0.4  # as wide as the multiplexer's pins


def pico_pin(signal: str) -> str:
    return f"A1.{pico.pin_of(signal)}"


def place_socket(board: Layout, ref: str, centre: float) -> None:
    board.place(ref, (centre + 4.445, SOCKET_ROW), 180)
    board.legend(board.circuit[ref].value, (centre, 20.3), 1.5)


def place_button(board: Layout, ref: str, x: float, y: float) -> None:
    """A switch centred on (x, y). Pin 1 has two legs, which the track joins."""
    board.place(ref, (x - 6.25, y - 2.5))
    board.track(f"{ref}.1", (x + 6.25, y - 2.5))
    board.legend(board.circuit[ref].value, (x, y + 9.3), 2.2)


def fan_out(board: Layout, start: str, end: str) -> None:
    """From a socket's pin: clear of the socket, across at 45 degrees, and down to a pad."""
    start_x, end_x = board.pad(start)[0], board.pad(end)[0]
    board.track(start, (start_x, FAN_ROW), (end_x, FAN_ROW + abs(end_x - start_x)), end)


def place_pull_ups(board: Layout, left: str, right: str, x: float, rail_row: float) -> None:
    """Two resistors end to end, for lines that run down at x and x + 6, fed from the rail."""
    row = rail_row + 2.5
    board.place(left, (x + 1, row), 180, (0.5, 1.7))
    board.place(right, (x + 5, row), 0, (-0.5, 1.7))
    board.track(f"{left}.1", f"{right}.1", width=BRANCH_MM)
    board.track((x + 3, row), (x + 3, rail_row), width=BRANCH_MM, net_of=f"{left}.1")
    board.via((x + 3, rail_row), f"{left}.1")


def place_screen_headers(board: Layout, x: float, y: float) -> None:
    """Side by side, with SDA in the row at y. The caller brings 3.3 V to J7.2, and I2C."""
    for ref, column, side in (("J7", x, -1), ("J8", x + 4, 1)):
        board.place(ref, (column, y + 7.62), 180, (0, -10.2))
        for pin, net in board.circuit[ref].nets.items():
            name = {"+3V3": "VCC"}.get(net, net[-3:])
            board.legend(name, (column + side * 3.3, board.pad(f"{ref}.{pin}")[1]))
    for pin in (3, 4):
        board.track(f"J7.{pin}", f"J8.{pin}")
    jog = ((x + 0.73, y + 5.08), (x + 3.27, y + 7.62))
    board.track("J7.2", *jog, "J8.1", layer=BACK, width=BRANCH_MM)
    board.legend("SCREEN: FIT ONE", (x + 2, y + 10.8))


def sign(board: Layout, name: str, point: Point) -> None:
    board.legend(f"T-MINUS CLOCK\n{name}  rev {kicad.REVISION}", point, 1.6)


def lay_seat(board: Layout, seat: int, centre: float) -> None:
    socket = f"J{seat}"
    place_socket(board, socket, centre)
    supply = f"{socket}.8"
    board.track(supply, (board.pad(supply)[0], SOCKET_RAIL_ROW), layer=BACK, width=RAIL_MM)

    place_pull_ups(board, f"R{seat}5", f"R{seat}4", centre + 1.905, SOCKET_RAIL_ROW)
    data_pin = MUX_DATA_PINS[pins.MUX_CHANNELS[seat]]
    for line, pull_up, pin in (("SDA", 4, data_pin), ("SCL", 5, data_pin + 1)):
        pad, mux = f"R{seat}{pull_up}.2", f"U1.{pin}"
        fan_out(board, f"{socket}.{CABLE[line]}", pad)
        board.track(pad, (board.pad(pad)[0], board.pad(mux)[1]), mux)

    for index, (legend, signal) in enumerate(pico.buttons_of(seat).items()):
        resistor, capacitor = f"R{seat}{index + 1}", f"C{seat}{index + 1}"
        x = centre - 1.2 - index * 3.2
        board.place(resistor, (x, 26), 270, (-1.6, 0), 90)
        board.place(capacitor, (x, 31.3), 270, (-1.6, -0.7), 90)
        fan_out(board, f"{socket}.{CABLE[legend]}", f"{resistor}.1")
        board.track(f"{resistor}.2", f"{capacitor}.1")
        board.via((x, 28.6), f"{resistor}.2")
        lane, end = 35.5 + pins.PINS[signal] * LANE_MM, pico_pin(signal)
        board.track((x, 28.6), (x, lane), (board.pad(end)[0], lane), end, layer=BACK)
        if index:
            board.track(f"{capacitor}.2", f"C{seat}{index}.2", width=BRANCH_MM)
    board.via((centre - 2.8, board.pad(f"C{seat}1.2")[1]), f"C{seat}1.2")


def lay_multiplexer(board: Layout) -> None:
    spine = 51.5
    board.place("C1", (49.675, 47), 0, (3.2, 0.2))
    ground = f"U1.{MUX_GROUND}"
    board.track(ground, (spine, board.pad(ground)[1]), (spine, 47), "C1.2", width=PIN_MM)
    board.track(ground, (board.pad(ground)[0], 34), (55.3, 33.06), "C41.2", width=PIN_MM)
    for pin in (f"U1.{number}" for number in MUX_ADDRESS_PINS):
        board.track(pin, (spine, board.pad(pin)[1]), width=PIN_MM)
    board.track(f"U1.{MUX_SUPPLY}", "C1.1", width=PIN_MM)

    board.place("R1", (60, 47), 90, (1.7, 0.3), 90)
    for pad in ("C1.1", "R1.1"):
        on_rail = (board.pad(pad)[0], MUX_RAIL_ROW)
        board.track(pad, on_rail, width=BRANCH_MM)
        board.via(on_rail, pad)
    reset, end = f"U1.{MUX_RESET}", pico_pin("mux_reset")
    row, (x, y) = board.pad(reset)[1], board.pad(end)
    board.track(reset, (56, row), (56 + 46 - row, 46), "R1.2")
    board.track("R1.2", (x - 1.27, 46), (x - 1.27, y - 1.27), end)

    place_pull_ups(board, "R3", "R2", 39.5, MUX_RAIL_ROW)
    place_pull_ups(board, "R4", "R5", 29, MUX_RAIL_ROW)
    gm_data = MUX_DATA_PINS[pins.MUX_CHANNELS[pins.GM]]
    for number, ref in ((MUX_SDA, "R2"), (MUX_SCL, "R3"), (gm_data, "R4"), (gm_data + 1, "R5")):
        mux, pad = f"U1.{number}", f"{ref}.2"
        board.track(mux, (board.pad(pad)[0], board.pad(mux)[1]), pad)
    for pad, signal, lane in (("R2.2", "sda", 72.1), ("R3.2", "scl", 72.9)):
        drop_to_pico(board, pad, 56.5, lane, signal)
    place_screen_headers(board, 17, 56)
    for pad, header in (("R4.2", "J8.4"), ("R5.2", "J8.3")):
        board.track(pad, (board.pad(pad)[0], board.pad(header)[1]), header)


def drop_to_pico(board: Layout, pad: str, via_row: float, lane: float, signal: str) -> None:
    """Down through a via, and along the back to the Pico's front row."""
    x, end = board.pad(pad)[0], pico_pin(signal)
    board.track(pad, (x, via_row))
    board.via((x, via_row), pad)
    board.track((x, via_row), (x, lane), (board.pad(end)[0], lane), end, layer=BACK)


def lay_power(board: Layout) -> None:
    supply, vsys = f"A1.{pico.header_pin('3V3')}", f"A1.{pico.header_pin('VSYS')}"
    rail = [(board.pad(supply)[0], 60), (130.4, 60), (130.4, SOCKET_RAIL_ROW)]
    rail += [(8, SOCKET_RAIL_ROW), (8, MUX_RAIL_ROW), (60, MUX_RAIL_ROW)]
    board.track(supply, *rail, layer=BACK, width=RAIL_MM)
    corner = (12, board.pad("J7.2")[1])
    board.track((12, MUX_RAIL_ROW), corner, "J7.2", layer=BACK, width=RAIL_MM)
    board.place("C2", (126, SOCKET_RAIL_ROW), 270, (0, 4.8))

    row = 77
    board.place("J9", (101.5, row), 0, (-1, 4), underside=True)
    for words, x in (("+", 104.8), ("-", 96.2)):
        board.legend(words, (x, row), 1.6, underside=True)
    board.legend("BATTERY 3 x AA", (100.5, row - 3.7), 1.2, underside=True)
    board.legend("J9 IS BELOW", (99.5, row + 2.4), 0.8)
    board.place("F1", (105.8, row), 0, (0, -2))
    board.place("D1", (120.6, row), 180, (-5, -2.4))
    board.place("SW1", (board.pad(vsys)[0], 84), 90)
    board.track("J9.1", "F1.1", width=RAIL_MM)
    board.track("F1.2", "D1.2", width=RAIL_MM)
    board.track("D1.1", (123.6, 80), "SW1.2", width=RAIL_MM)
    board.track("SW1.3", vsys, width=1)  # it passes one of the switch's lugs
    board.legend("SW1\nBATTERY", (126.5, 90.4))


def lay_gm_buttons(board: Layout) -> None:
    for index, signal in enumerate(pico.buttons_of(pins.GM).values()):
        number, x, row = GM_GROUP * 10 + 1 + index, 21 + index * 22.5, 83.5
        place_button(board, f"SW{number}", x, 93)
        board.place(f"C{number}", (x + 1.0375, row), 0, (3.6, 0))
        board.place(f"R{number}", (x - 3.3, row), 0, (-3.6, 0))
        start, lane = pico_pin(signal), 77.8 + index * LANE_MM
        board.track(start, (board.pad(start)[0], lane), (x, lane), f"C{number}.1")
        board.track(f"C{number}.1", f"R{number}.2")
        board.track(f"R{number}.1", (x - 4.3, 88.55), f"SW{number}.1")


def hub(board: Layout) -> None:
    board.outline(132, 106)
    board.place("A1", (128.3, 51), 270)
    board.legend("A1  Raspberry Pi Pico    USB >", (106, 60), 1.4)
    board.place("U1", (51.5, 41), 180, (5.5, -4.5))
    for seat in pico.SEATS:
        lay_seat(board, seat, 113.5 - (seat - 1) * 19)
    board.legend("SOCKETS ARE FOR PADS: NOT ETHERNET", (58, 75), 1.2)
    lay_multiplexer(board)
    lay_power(board)
    lay_gm_buttons(board)
    board.place("BZ1", (64, 62), 180, (-11, 0))
    board.place("R6", (71, 63), 90, (1.7, 0), 90)
    board.track("R6.2", "BZ1.1")
    drop_to_pico(board, "R6.1", 66.5, 71.3, "buzzer")
    sign(board, "GM'S HUB", (20, 73))


def pad(board: Layout) -> None:
    board.outline(90, 80)
    place_socket(board, "J1", 22)
    board.legend("NOT ETHERNET", (42, 7), 1.4)
    place_screen_headers(board, 68, 24)
    for line, header in (("SDA", "J7.4"), ("SCL", "J7.3")):
        pin = f"J1.{CABLE[line]}"
        board.track(pin, (board.pad(pin)[0], board.pad(header)[1]), header)

    row = board.pad("J7.2")[1]
    board.track("J1.8", (board.pad("J1.8")[0], row), (50, row), layer=BACK, width=RAIL_MM)
    for x in (48.5, 50):
        board.via((x, row), "J1.8")
    board.track((48.5, row), "J7.2", width=RAIL_MM)
    for ref, x in (("C2", 55), ("C1", 59)):
        board.place(ref, (x, row + 1.0375), 270, (0, 2.8))

    for number, x in enumerate((25, 50.5, 70.5), 1):
        place_button(board, f"SW{number}", x, 64)
    x = board.pad("J1.4")[0]
    board.track("J1.4", (x, 61.5 - (x - board.pad("SW1.1")[0])), "SW1.1")
    # These two leave the socket to the left of GO's line, so they pass under it.
    for pin, switch, lane in (("J1.5", "SW2.1", 52), ("J1.7", "SW3.1", 48)):
        x = board.pad(pin)[0]
        board.track(pin, (x, lane))
        board.via((x, lane), pin)
        board.track((x, lane), (board.pad(switch)[0], lane), switch, layer=BACK)
    sign(board, "PLAYER'S PAD", (45, 40))


BOARDS = {"hub": hub, "pad": pad}

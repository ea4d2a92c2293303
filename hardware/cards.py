"""Lays the cards out as PDF sheets that print at full size on both A4 and US Letter."""

from html import escape
from pathlib import Path

from reportlab.lib import colors
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, Paragraph, Spacer, Table

from hardware import card_text
from hardware.card_text import Card, Rows

PAGE = (A4[0], LETTER[1])  # the part that the two sizes have in common
WIDTH, HEIGHT, MARGIN = 98 * mm, 132 * mm, 4 * mm
INNER = WIDTH - 2 * MARGIN
BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=8, leading=9.4)
CENTRED = ParagraphStyle("centred", BODY, alignment=1)
TITLE = ParagraphStyle("title", BODY, fontSize=15, leading=19)
SHADE = colors.Color(0.9, 0.9, 0.9)
EVERY_CELL = ((0, 0), (-1, -1))
SNUG = [
    ("VALIGN", *EVERY_CELL, "TOP"),
    *((f"{side}PADDING", *EVERY_CELL, 1.3) for side in ("TOP", "BOTTOM")),
    *((f"{side}PADDING", *EVERY_CELL, 2) for side in ("LEFT", "RIGHT")),
]


def two_columns(rows: Rows, *style: tuple) -> Table:
    cells = [
        [Paragraph(f"<b>{escape(key)}</b>", BODY), Paragraph(escape(words), BODY)]
        for key, words in rows
    ]
    return Table(cells, colWidths=(19 * mm, INNER - 19 * mm), style=[*SNUG, *style])


def contents(card: Card) -> list[Flowable]:
    ruled = ("LINEBELOW", *EVERY_CELL, 0.3, colors.grey)
    parts = [
        Paragraph(f"<b>{card.game}</b> · {card.holder}", TITLE),
        two_columns(card.buttons, ruled, ("BACKGROUND", (0, 0), (0, -1), SHADE)),
        Spacer(0, 2 * mm),
        two_columns(card.rules),
    ]
    if card.has_odds:
        cells = [[Paragraph(cell, CENTRED) for cell in row] for row in card_text.odds_table()]
        style = [*SNUG, ruled, ("BACKGROUND", (0, 0), (-1, 0), SHADE)]
        widths = [20 * mm] + [(INNER - 20 * mm) / 4] * 4
        parts += [Spacer(0, 2 * mm), Table(cells, colWidths=widths, style=style)]
        parts += [Spacer(0, mm), Paragraph(card_text.ODDS_KEY, BODY)]
    return parts


def draw_sheet(canvas: Canvas, cards: list[Card]) -> None:
    for index, card in enumerate(cards):
        x, y = PAGE[0] / 2 + (index % 2 - 1) * WIDTH, PAGE[1] / 2 - index // 2 * HEIGHT
        canvas.setStrokeColor(colors.grey)
        canvas.setLineWidth(0.3)
        canvas.rect(x, y, WIDTH, HEIGHT)
        left = contents(card)
        Frame(x, y, WIDTH, HEIGHT, *[MARGIN] * 4).addFromList(left, canvas)
        if left:
            raise SystemExit(f"The {card.game} card for the {card.holder} is too full")
    canvas.showPage()


def write(folder: Path) -> None:
    """A file for each game, with a card for every pad, four to a page."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, cards in card_text.SETS.items():
        canvas = Canvas(str(folder / f"{name}.pdf"), PAGE, invariant=True)
        canvas.setTitle(f"{cards[0].game}: cards for the pads")
        for first in range(0, len(cards), 4):
            draw_sheet(canvas, cards[first : first + 4])
        canvas.save()

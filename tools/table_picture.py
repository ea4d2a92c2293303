"""`python -m tools.table_picture`: draws docs/images/table.png, the virtual table in mid-roll.

The game is played in virtual time, and the page is then served with time standing still, so
every run gives the same screens.
"""

import asyncio
import io
import shutil
import tempfile
from pathlib import Path

from aiohttp.test_utils import TestServer
from PIL import Image
from playwright.async_api import async_playwright

from tminus.table.page import Page
from tminus.table.realtime import RealTimePico
from tools.rig import settings_files
from tools.rig.t_minus import NAMES, Table

PICTURE = Path(__file__).parents[1] / "docs/images/table.png"
GAME = """
questions how=1 why=2 against=3 help=4
moment 1 stake=2; wait 3:10; enter 3; wait 14:20; wrap; buy 1; adjourn
moment 2 stake=3; wait 2:40; enter 1; wait 4:05; enter 4; wait 1:30
roll 1; boost; boost; oppose; wait 4
"""


def play(folder: Path) -> RealTimePico:
    table = RealTimePico(folder, speed=1)
    table.pico.flash.files.update(settings_files({"players": NAMES}))
    rig = Table(pico=table.pico)
    rig.choose("T-Minus", "4 players", "Begin the game")
    rig.play(GAME)
    return table


async def photograph(table: RealTimePico) -> bytes:
    async with TestServer(Page(table, "").app) as server, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = await browser.new_page(viewport={"width": 1300, "height": 680})
        await tab.goto(str(server.make_url("/")))
        await tab.get_by_role("heading", name=NAMES[0]).wait_for()
        picture = await tab.screenshot(animations="disabled")
        await browser.close()
    return picture


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = play(Path(folder))
        picture = Image.open(io.BytesIO(asyncio.run(photograph(table))))
        table.save_and_stop()
    picture.convert("RGB").quantize(256, dither=Image.Dither.NONE).save(PICTURE, optimize=True)
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()

"""The tables of docs/atlas.md. `python -m tests.atlas` draws its oscillators and its gun again."""

import re
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from radius2_qt import Simulation
from radius2_qt.assets import resource
from radius2_qt.library.atlas import atlas_list
from radius2_qt.library.patterns import patterns
from radius2_qt.model.rule import RADIUS_TWO

DOCS = Path(__file__).parents[1] / "docs"
ATLAS = (DOCS / "atlas.md").read_text(encoding="utf-8")


class Oscillator(NamedTuple):
    period: int
    cells: int
    apgcode: str


OSCILLATORS = [
    Oscillator(int(row["period"]), int(row["cells"]), row["apgcode"]) for row in atlas_list("oscillators.csv")
]
#: A start as RLE, its tips and their speed, its gain, its period and its options.
GROWERS = re.findall(
    r"^\| `(\S+!)` \| (\w+), c/(\d) (\w+) \| gains (\d+) every (\d+) \| `(.*)` \|$", ATLAS, re.MULTILINE
)
#: An apgcode, its speed, its least cells and its options.
SHIPS = re.findall(r"^\| `(xq\w+)` \| (.*) \| (\d+) \| `(--rule .*)` \|", ATLAS, re.MULTILINE)
#: From the tables of finds: an apgcode, and the ends of its ranges of loss and crowding.
FINDS = re.findall(r"^\| `(x[pq]\w+)` \|.*\| (\d+)(?:–(\d+))? \| (\d+)(?:–(\d+))? \|$", ATLAS, re.MULTILINE)


def oscillator_sheet(rows=5, columns=10, side=120, caption=28):
    """Each after one period, so that its cells have their colours."""
    font = ImageFont.truetype(resource("fonts", "CaptionSans.ttf"), 18)
    background = Simulation.from_text("o!", RADIUS_TWO, "infinite").picture(4).convert("RGB").getpixel((1, 1))
    sheet = Image.new("RGB", (columns * side, rows * (side + caption)), background)
    for index, oscillator in enumerate(OSCILLATORS[: rows * columns]):
        simulation = Simulation.from_text(oscillator.apgcode, RADIUS_TWO, "infinite")
        simulation.step(oscillator.period)
        picture = simulation.picture(min(7, side // max(simulation.picture(1).size)))
        x, y = index % columns * side, index // columns * (side + caption)
        sheet.paste(picture, (x + (side - picture.width) // 2, y + (side - picture.height) // 2))
        ImageDraw.Draw(sheet).text(
            (x + side // 2, y + side), f"period {oscillator.period}", "white", font, "mt"
        )
    return sheet


def gun_picture():
    simulation = Simulation.from_state(patterns()["Lighthouse gun"].state(RADIUS_TWO))
    simulation.step(3 * 23)
    return simulation.picture(6)


if __name__ == "__main__":
    gun_picture().save(DOCS / "images" / "lighthouse.png", optimize=True)
    oscillator_sheet().save(DOCS / "images" / "oscillators.png", optimize=True)

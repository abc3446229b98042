"""Every size and format of the application icon, drawn from the one SVG."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installers.tools import PROJECT

SVG = PROJECT / "resources" / "icons" / "app.svg"
SIZES = [16, 24, 32, 48, 64, 128, 256]


def drawn(size: int) -> Image.Image:

    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))


def write_ico(path: Path) -> None:
    *smaller, largest = map(drawn, SIZES)
    largest.save(path, sizes=[(size, size) for size in SIZES], append_images=smaller)


def write_side_picture(path: Path) -> None:
    """For the last page of the setup program, at twice the size that NSIS lays out."""
    picture, icon = Image.new("RGB", (328, 628), "#1a2538"), drawn(200)
    picture.paste(icon, (64, 64), icon)
    picture.save(path)


def write_icns(path: Path) -> None:
    drawn(1024).save(path)

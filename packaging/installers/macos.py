"""The application bundle in a disk image, for the kind of Mac that builds it."""

import platform
from pathlib import Path

from installers import frozen, icons
from installers.product import COMMAND, NAME, VERSION
from installers.tools import DIST, empty_folder, output, require


def build(work: Path) -> list[Path]:
    require({"hdiutil": "part of macOS", "lipo": "Xcode's command line tools"})
    icons.write_icns(work / "app.icns")
    volume = empty_folder(work / "volume")
    (frozen.freeze(work) / f"{NAME}.app").rename(volume / f"{NAME}.app")
    (volume / "Applications").symlink_to("/Applications")
    for notice in (work / "notices").iterdir():
        notice.rename(volume / notice.name)
    image = DIST / f"{COMMAND}-{VERSION}-macos-{platform.machine()}.dmg"
    output("hdiutil", "create", "-volname", NAME, "-srcfolder", volume, "-format", "ULMO", "-ov", image)
    return [image]

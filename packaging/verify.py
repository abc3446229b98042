"""Install what build.py made on a clean machine, use it as a teacher would, and remove it. Needs root.

`pip` does the same with a wheel and a git URL on this machine, as any user.
"""

import argparse
import importlib

from installers.environment import enter_build_environment
from installers.tools import BUILD, empty_folder, exit_after, say


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=["linux", "windows", "pip"])
    parser.add_argument("--debian", choices=["12", "13"], help="for linux: this release alone, and not both")
    request = parser.parse_args()
    system = request.system
    if request.debian and system != "linux":
        parser.error("--debian is for linux")
    enter_build_environment()
    pictures = empty_folder(BUILD / f"verify-{system}")
    importlib.import_module(f"verification.{system}").verify(pictures, *filter(None, [request.debian]))
    say(f"The {system} installation passed. Its screenshots are in {pictures}")
    return 0


if __name__ == "__main__":
    exit_after(main)

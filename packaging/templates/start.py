"""The script that the installed programs start from."""

import sys

from radius2_qt.__main__ import main

if __name__ == "__main__":
    sys.exit(main())

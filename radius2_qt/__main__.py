"""The `radius2` command: a subcommand with no Qt, or else the window."""

import gc
import multiprocessing
import os
import sys


def main() -> int:
    # Nothing here multiplies large matrices, and the threads that numpy would start for that slow our start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    multiprocessing.freeze_support()

    from radius2_qt.cli.main import parse, perform

    request = parse(sys.argv[1:])
    if request.command:
        return perform(request)

    gc.disable()  # until `GarbageCollector` takes over: searching the imports for garbage delays the window

    from radius2_qt.app import show_window

    return show_window(request.files, request.platform)


if __name__ == "__main__":
    sys.exit(main())

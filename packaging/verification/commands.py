"""What a teacher does with the installed program's command line."""

import json
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from installers.tools import Word, output, say

from verification.checks import PATIENCE, expect

SOUP = ["--random", "0.2", "--seed", "1"]
POPULATION_AFTER_1000 = 7353
# The R-pentomino is at its final 116 cells from generation 1,103. Only HashLife gets this far.
R_PENTOMINO, FAR, FINAL_POPULATION = "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n", 10**15, 116

# A glider goes a cell in four generations, and an electron goes round this ring of eight cells in eight.
HISTORY_GLIDER = "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!\n"
WIRE_RING = "x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!\n"


@dataclass(frozen=True)
class Installed:
    """An installed program. The paths are the host's, and the commands are ready to run on the host."""

    folder: Path
    cache: Path
    documents: Path
    #: Runs `radius2 ARGUMENTS` in a folder, with these variables.
    console: Callable[[Path, list[str], Mapping[str, str]], list[Word]]
    double_click: Callable[[Path], list[Word]]
    spelled: Callable[[Path], str]  # a path as the user would type it
    variables: Mapping[str, str] = field(default_factory=dict)
    has_print_dialog: bool = True

    def prints(self, *arguments: str, folder: Path | None = None) -> str:
        command = self.console(folder or self.documents, list(arguments), self.variables)
        return output(*command, timeout=PATIENCE)

    def runs(self, *arguments: str, folder: Path | None = None) -> Any:
        return json.loads(self.prints("run", *arguments, "--json", folder=folder))


def run_the_kernel(program: Installed) -> None:
    say("Running 1,000 generations from two folders")
    for folder in (program.documents, program.documents.parent):
        began = time.monotonic()
        result = program.runs(*SOUP, "--generations", "1000", folder=folder)
        say(f"That took {time.monotonic() - began:.1f} s")
        expect(result["engine"] == "compiled", f"the engine was {result['engine']}")
        expect(result["population"] == POPULATION_AFTER_1000, f"the population was {result['population']}")


def run_other_families(program: Installed) -> None:
    say("Running a LifeHistory file and a rule table")
    for name, text, wanted in (
        ("history.rle", HISTORY_GLIDER, "spaceship"),
        ("wire.rle", WIRE_RING, "every 8 generations"),
    ):
        (program.documents / name).write_text(text)
        quick, plain = (
            program.runs(name, "--generations", "100", "--engine", engine) for engine in ("compiled", "numpy")
        )
        expect(
            quick["population"] == plain["population"] > 0, f"the engines differ on {name}: {quick}, {plain}"
        )
        verdict = program.prints("identify", name)
        expect(wanted in verdict.lower(), f"{name} was identified as {verdict}")


def run_on_an_old_processor(program: Installed) -> None:
    say("Running as if without AVX, on numpy until the background has compiled a kernel")
    job = [*SOUP, "--generations", "200000"]
    kernels = set(program.cache.glob("tiles.*"))
    result = replace(program, variables={"NUMBA_ENABLE_AVX": "0"}).runs(*job)
    expect(set(program.cache.glob("tiles.*")) - kernels, "no kernel was compiled for the old processor")
    expect(result == program.runs(*job), f"the old processor's result was {result}")


def jump(program: Installed) -> None:
    say("Jumping with HashLife, and opening the result as macrocell")
    (program.documents / "r.rle").write_text(R_PENTOMINO)
    jumped = program.runs("r.rle", "--generations", str(FAR), "--algorithm", "hashlife", "--out", "far.mc")
    expect(jumped["algorithm"] == "hashlife", f"the algorithm was {jumped['algorithm']}")
    for result in (jumped, program.runs("far.mc")):
        reached = result["generation"], result["population"]
        expect(reached == (FAR, FINAL_POPULATION), f"the jump's generation and population were {reached}")


def use_two_processes(program: Installed) -> None:
    say("Sweeping in one process and in two")
    sweep = [
        "sweep",
        "--loss",
        "4..6",
        "--crowding",
        "11..13",
        "--seeds",
        "2",
        "--generations",
        "50",
        "--json",
    ]
    alone, shared = (program.prints(*sweep, "--jobs", jobs) for jobs in "12")
    expect(alone == shared, "a sweep in two processes differs from the same sweep in one")


def take_a_census(program: Installed) -> None:
    say("Taking a census in two processes and in one")
    census = ["census", "--soups", "2000", "--size", "4x4", "--json"]  # long enough for its own kernels
    shared = program.prints(*census, "--jobs", "2")
    expect(json.loads(shared)["objects"].get("xs4_33"), "the census found no block")
    expect(shared == program.prints(*census, "--jobs", "1"), "a census in two processes differs from one")

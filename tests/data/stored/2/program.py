"""A program written against release 1.1, which uses every public name, argument and flag that it added.

Run in an empty folder, it prints what it saw. program.json is what it printed under that release.
"""

import copy
import csv
import hashlib
import io
import json
import pickle
import runpy
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from radius2_qt import Radius2Error, Radius2Warning, Rule, Simulation, census, load, save, sweep

GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
FILES = {
    "gun.rle": f"x = 36, y = 9, rule = B3/S23\n{GUN}\n",
    "glider.rle": "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n",
    "hensel.rle": "x = 4, y = 2, rule = B2-a/S12\no2bo$b2o!\n",
    "blinker.mcl": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L 3A\n",
    "row.dblife": "!A row\n3.3O\n",
}
VERDICT = ["fate", "from_generation", "population", "period", "dx", "dy", "speed", "apgcode", "name"]
VERDICT += ["objects", "min_population", "max_population", "heat", "rotor", "stator"]
CENSUS = ["rule", "size", "soups", "symmetry", "density", "first"]
CENSUS += ["died", "settled", "exploded", "undecided", "objects", "escapes"]
#: Each command line, and the files that it writes.
COMMANDS = {
    "run gun.rle --generations 2^100 --out later.mc --json": "",
    "run later.mc --generations 1e9 --algorithm hashlife --memory 256 --json": "",
    "run gun.rle --generations 1,000 --algorithm tiles --engine compiled --json": "",
    "run gun.rle --generations 60 --style paper --svg gun.svg --png gun.png": "gun.svg gun.png",
    "run gun.png --algorithm auto --engine numpy --json": "",
    "run glider.rle --gif glider.gif --loop --cell-size 24 --style dark": "glider.gif",
    "run blinker.mcl --generations 1 --out blinker.rle": "blinker.rle",
    "run row.dblife --out row.rle": "row.rle",
    "inspect hensel.rle 1 0 --generations 2 --json": "",
    "inspect glider.rle 1 1 --json": "",
    "identify glider.rle --rule B3/S23/Loss5/Crowd12 --json": "",
    "census --soups 32 --size 3x3 --symmetry all --density 0.6 --first 5 --jobs 1 --json": "",
    "census --soups 20 --size 6x6 --escapes --jobs 1 --csv few.csv --json": "few.csv",
}
#: Only their exit status counts.
OTHER_COMMANDS = [
    *[f"compile --only {kernel}" for kernel in ("tiles", "hashlife", "census")],
    *["run gun.rle --gif gun.gif --loop", "run gun.rle --out new/", "run gun.rle --generations 1e301"],
]


def describe(simulation):
    return [str(simulation.rule), str(simulation.field), simulation.generation, simulation.to_rle()]


def pixels(image):
    return [image.size, hashlib.sha256(image.convert("RGB").tobytes()).hexdigest()[:16]]


def contents(path):
    if path.suffix in (".png", ".gif"):
        with Image.open(path) as image:
            return [image.format, image.size, image.n_frames]
    if path.suffix == ".svg":
        return ElementTree.parse(path).getroot().tag
    if path.suffix == ".csv":
        columns = zip(*csv.reader(io.StringIO(path.read_text())), strict=True)
        return {column[0]: " ".join(column[1:]) for column in columns}
    return path.read_text()


def refusal(function, *arguments):
    try:
        function(*arguments)
    except Radius2Error as error:
        return {"is a TypeError": isinstance(error, TypeError)}


def use_simulations():
    tee = Simulation.from_text("3o!", rule=Rule())
    tee.set_cells([(1, 1), (5, 5)])
    tee.set_cells(points=[(5, 5)], alive=False)
    tee.name, tee.author, tee.comments = "T-tetromino", "Nobody", ("Four cells.",)
    yield "tee", describe(tee)
    twins = [tee.copy(), copy.copy(tee), copy.deepcopy(tee), pickle.loads(pickle.dumps(tee))]
    yield "twins", [[twin.step(n).population, twin.name] for n, twin in enumerate(twins, 1)]
    save(tee, "tee.mc")
    again = load("tee.mc", engine="compiled", algorithm="hashlife")
    yield "macrocell", [describe(again), again.name, again.author, again.comments]

    for algorithm in ("tiles", "hashlife"):
        gun = Simulation.from_text(text=GUN, field="infinite", engine="compiled", algorithm=algorithm)
        yield algorithm, [gun.step(300), gun.algorithm, gun.bounds]
    glider = Simulation([[0, 1, 0], [0, 0, 1], [1, 1, 1]], "B3/S23", "infinite", algorithm="auto")
    yield "a jump", [glider.step(10**12), glider.generation, glider.bounds]
    yield "a soup on tiles", Simulation.random(field="torus:9x9", algorithm="tiles").step(3)
    yield "apgcode", describe(Simulation.from_text("xq4_153", None, "torus:9x9"))

    rule = Rule.parse("B2-a3/S12")
    yield "hensel", [str(rule), sorted(rule.birth), sorted(rule.survival), str(replace(rule, loss=4))]
    yield "arrangement", Simulation.from_text("2o!", rule).inspect(0, 1).arrangement

    glider, pentomino = load("glider.rle"), Simulation.from_text("b2o$2o$bo!")
    for name, pattern in (("tee", tee), ("glider", glider), ("r", pentomino)):
        verdict = pattern.identify(max_generations=2000)
        seen = {key: getattr(verdict, key) for key in VERDICT}
        thresholds = verdict.thresholds and [len(verdict.thresholds), (5, 12) in verdict.thresholds]
        yield (
            f"verdict on {name}",
            seen | {"thresholds": thresholds, "json": set(seen) < set(verdict.as_json())},
        )
    verdict = gun.identify()
    yield "verdict on the gun", [str(verdict.fate), bool(verdict.evidence)]

    tee.step(12)
    yield "pictures", [pixels(tee.picture()), pixels(tee.picture(10)), pixels(tee.picture(4, style="dark"))]
    yield "paper", tee.picture(cell_size=10, style="paper").size
    yield "notebook", Image.open(io.BytesIO(tee._repr_png_())).size
    tee.save_picture("tee.png", style="paper", title="Period 3", legend=True, caption=True)
    reopened = load("tee.png")
    yield "snapshot", [str(reopened.rule), reopened.generation, reopened.bounds, reopened.cells().tolist()]
    for name in ("tee.svg", "tee.gif"):
        tee.save_picture(Path(name), 8, "dark")
        yield name, contents(Path(name))

    yield "refusals", [refusal(tee.step, 1e6), refusal(tee.step, -1), refusal(Simulation.from_text, "No.")]
    small = Simulation(field="walled:9x9")
    yield "outside", [refusal(small.set_cells, [(1, 1), (9, 9)]), small.population]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        Simulation.from_text("x = 3, y = 1\n3o!\nx = 2, y = 1\n2o!\n")
    yield "warning", [issubclass(each.category, Radius2Warning) for each in caught]


def use_the_lab():
    everything = census(exhaustive=True, size=(3, 2), jobs=1, out="all.json", csv="all.csv")
    soups = census(
        soups=24,
        rule="B3/S23",
        seed=2,
        size="4x4",
        symmetry="D2_x",
        density=0.6,
        first=3,
        escapes=True,
        jobs=1,
    )
    for name, found in (("exhaustive", everything), ("soups", soups)):
        yield name, {key: getattr(found, key) for key in CENSUS} | {"json": found.as_json()}
    yield "start", [everything.start("xp2_7").cells().tolist(), contents(Path("all.csv"))]
    near = sweep(
        **{"loss": range(4, 6), "crowding": "11..12", "seeds": 1, "generations": 30, "field": "torus:16x16"},
        **{"density": 0.4, "rule": "B36/S23", "csv": "near.csv", "png": "near.png", "measure": "activity"},
        out="near.json",
        jobs=1,
    )
    yield "sweep", {"parameters": near.parameters, "pairs": near.pairs, "json": sorted(near.as_json())}
    yield "sweep's files", [contents(Path("near.csv")), Image.open("near.png").format]
    yield "heat map", [isinstance(near.picture(measure="crowded"), Image.Image), near._repr_png_()[:4].hex()]
    yield "one pair", sweep(loss=5, crowding=12, seeds=1, generations=5, field="torus:8x8", jobs=1).pairs


def radius2(line):
    sys.argv = ["radius2", *line.split()]
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
        try:
            runpy.run_module("radius2_qt", run_name="__main__")
        except SystemExit as stop:
            return stop.code or 0, printed.getvalue()


def use_commands():
    for line, files in COMMANDS.items():
        status, printed = radius2(line)
        seen = {"status": status, "printed": json.loads(printed) if "--json" in line else None}
        yield line, seen | {name: contents(Path(name)) for name in files.split()}
    for line in OTHER_COMMANDS:
        yield line, radius2(line)[0]


if __name__ == "__main__":
    for name, text in FILES.items():
        Path(name).write_text(text)
    results = [*use_simulations(), *use_the_lab(), *use_commands(), ("no Qt", "PySide6" not in sys.modules)]
    print("{", ",\n".join(json.dumps({name: seen})[1:-1] for name, seen in results), "}", sep="\n")

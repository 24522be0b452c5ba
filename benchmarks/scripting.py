"""The Python API at the usual size and at ten times it: `python benchmarks/scripting.py
[RULESET...]`.

Each cell is milliseconds of processor time for the two sizes. Every call starts from files, so
nothing is remembered.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measure import best

import starkeel
from starkeel.core.text.document import Grid
from starkeel.files.saving import design_data
from starkeel.files.toml.writing import to_toml
from starkeel.reports.formats import FORMATS, render


def jobs(name: str, scale: int, folder: Path) -> dict[str, Callable[[], object]]:
    """`scale` multiplies the lines of a design, and the designs and ships of a fleet of four."""

    def write(stem: str, data: dict) -> Path:
        file = folder / f"{stem}.toml"
        file.write_text(to_toml(data), encoding="utf-8")
        return file

    def fleet(data: dict) -> Path:
        files = [
            write(f"{data['name']} {n}", data | {"name": f"{data['name']} {n}"})
            for n in range(4 * scale)
        ]
        return write(
            f"{data['name']} fleet", {"ruleset": name, "ships": [file.name for file in files]}
        )

    first, second = starkeel.ruleset(name).demo
    one = design_data(starkeel.design(f"{name}:{first}"))
    other = design_data(starkeel.design(f"{name}:{second}"))
    design = write("design", one | {"parts": one["parts"] * scale})
    target = write("target", other)
    sides = fleet(one), fleet(other)
    return {
        "check a design": lambda: starkeel.check(design),
        "sheet, in all seven formats": lambda: [
            starkeel.sheet(design, format=each) for each in FORMATS
        ],
        "save over its file": lambda: starkeel.save(
            starkeel.design(design).but(notes=str(time.time())), design
        ),
        "share_code, and back": lambda: starkeel.load(starkeel.share_code(starkeel.design(design))),
        "odds": lambda: starkeel.report(starkeel.odds(design, target, allow_illegal=True)),
        "load a fleet and save it": lambda: starkeel.save(
            starkeel.load(sides[0]), folder / f"{time.time()}.toml"
        ),
        "fight fleets, told": lambda: starkeel.report(starkeel.fight(*sides, seed=1)),
        "simulate fleets 1,000 times": lambda: starkeel.simulate(
            *sides, battles=1_000, seed=1, workers=1
        ),
    }


def milliseconds(name: str, scale: int) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        times = {
            what: best(job, 2, time.process_time)
            for what, job in jobs(name, scale, Path(folder)).items()
        }
    return {what: f"{1000 * seconds:,.{int(seconds < 0.01)}f}" for what, seconds in times.items()}


if __name__ == "__main__":
    names = sys.argv[1:] or starkeel.ruleset_names()
    rows: dict[str, list[str]] = {}
    for name in names:
        usual = milliseconds(name, 1)
        large = milliseconds(name, 10)
        for what in usual:
            rows.setdefault(what, [what]).append(f"{usual[what]} / {large[what]}")
    table = Grid(["ms, usual / ten times", *names], list(rows.values()))
    print(render([table], "markdown"), end="")

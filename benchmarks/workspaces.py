"""A workspace for timing the web app, at some times the usual size."""

from pathlib import Path

from campaigning import large_campaign

import starkeel
from starkeel.files.saving import design_data
from starkeel.files.toml.writing import to_toml
from starkeel.referee.game import Game
from starkeel.web.workspace.library import LibraryItem, examples

DESIGNS = 10
SHIPS_A_SIDE = 20
ROUNDS = 10
CAMPAIGN_SHIPS = 100
UNSINKABLE = {"full_hull": 900_000, "hull": 900_000}


def largest(name: str, kind: str) -> LibraryItem:
    def size(item: LibraryItem) -> int:
        side = starkeel.load(item.reference)
        return len(side.parts if kind == "design" else side.berths)

    return max((item for item in examples(starkeel.ruleset(name)) if item.kind == kind), key=size)


def furnish(folder: Path, size: int) -> None:
    """A campaign, and a folder for each rule system."""
    large_campaign(folder / "large.campaign", CAMPAIGN_SHIPS * size).turn(1)
    for name in starkeel.ruleset_names():
        (folder / name).mkdir()
        _files(folder / name, name, size)
        _games(folder / name, name, size)


def _files(folder: Path, name: str, size: int) -> None:
    system = starkeel.ruleset(name)
    designs = [
        design_data(starkeel.load(item.reference))
        for item in examples(system)
        if item.kind == "design"
    ]
    files = {
        str(n): designs[n % len(designs)] | {"name": f"Design {n}"} for n in range(DESIGNS * size)
    }
    design = max(designs, key=lambda data: len(data["parts"]) + len(data.get("crew", ())))
    files["design"] = design | {
        key: design[key] * size for key in ("parts", "crew") if key in design
    }
    for side, example in enumerate(system.demo):
        ships = [
            {"design": f"{name}:{example}", "name": f"{example} {n}"}
            for n in range(SHIPS_A_SIDE * size)
        ]
        files[f"fleet-{side}"] = {"ruleset": name, "name": example, "ships": ships}
    for stem, data in files.items():
        (folder / f"{stem}.toml").write_text(to_toml(data), encoding="utf-8")


def _games(folder: Path, name: str, size: int) -> None:
    """One of many ships after a round, and one of few after a long run of rounds."""
    Game.create(
        folder / "wide.game", [starkeel.load(folder / f"fleet-{side}.toml") for side in (0, 1)]
    ).resolve()
    fleets = [
        starkeel.Fleet.of(starkeel.design(f"{name}:{example}"), 5)
        for example in starkeel.ruleset(name).demo
    ]
    game = Game.create(folder / "long.game", fleets)
    for ship in game.ship_names()[:10]:
        game.edit(ship, UNSINKABLE)
    game.resolve(rounds=ROUNDS * size)  # a guide battle ends sooner, in a stalemate

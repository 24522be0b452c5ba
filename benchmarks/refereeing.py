"""How long a referee waits for a round: `python benchmarks/refereeing.py [RULESET...]`.

It also shows how that grows from 200 ships to 2,000, which takes a few minutes.
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from measure import best, starkeel

import starkeel as api
from starkeel.referee.game import Game


def round_seconds(ruleset_name: str, folder: Path) -> float:
    """The whole `battle resolve` command for 20 ships against 20, in the round with the most
    attacks.
    """
    fleets = [
        api.Fleet.of(api.design(f"{ruleset_name}:{name}"), 20)
        for name in api.ruleset(ruleset_name).demo
    ]
    ready = folder / f"{ruleset_name}-ready.game"
    played = folder / f"{ruleset_name}-played.game"
    game = Game.create(ready, fleets)
    game.resolve(until=["loss"])
    attacks = [game.history.battle(entry).attacks for entry in game.log]
    busiest = max(range(1, len(attacks)), key=lambda number: attacks[number] - attacks[number - 1])
    while game.round >= busiest:
        game.undo()

    def resolve() -> None:
        shutil.copy(ready, played)
        starkeel("battle", "resolve", played)

    return best(resolve, 4)


def large_round_seconds(ruleset_name: str, ships: int, folder: Path) -> tuple[float, float]:
    """Processor time for the first round in which many ships attack, and for its report.

    The first figure is for the whole command, and the second leaves out starting Python.
    """
    fleets = [
        api.Fleet.of(api.design(f"{ruleset_name}:{name}"), ships // 2)
        for name in api.ruleset(ruleset_name).demo
    ]
    ready = folder / f"{ruleset_name}-{ships}.game"
    played = folder / "played.game"
    game = Game.create(ready, fleets)
    while game.battle().attacks < ships // 4 and not game.over:
        shutil.copy(ready, played)
        game.resolve()
    shutil.copy(played, ready)
    del game

    def by_command() -> None:
        shutil.copy(ready, played)
        starkeel("battle", "resolve", played)

    def in_python() -> None:
        shutil.copy(ready, played)
        game = Game(played)
        game.resolve()
        api.report(game.report())

    return best(by_command, 2, childrens_time), best(in_python, 3, time.process_time)


def childrens_time() -> float:
    times = os.times()
    return times.children_user + times.children_system


if __name__ == "__main__":
    names = sys.argv[1:] or api.ruleset_names()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name in names:
            print(f"{name}: {round_seconds(name, folder):.2f} s")
        print("\n| 200 and 2,000 ships | The command | In Python |\n| --- | ---: | ---: |")
        for name in names:
            smaller = large_round_seconds(name, 200, folder)
            larger = large_round_seconds(name, 2_000, folder)
            cells = [
                f"{small:.2f} and {large:.2f} s: {large / small:.1f} times"
                for small, large in zip(smaller, larger, strict=True)
            ]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)

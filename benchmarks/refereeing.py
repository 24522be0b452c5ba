"""How long a referee waits for a round: `python benchmarks/refereeing.py [RULESET...]`."""

import shutil
import sys
import tempfile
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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for name in sys.argv[1:] or api.ruleset_names():
            print(f"{name}: {round_seconds(name, Path(temporary)):.2f} s")

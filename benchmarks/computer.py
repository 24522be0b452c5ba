"""How well and how quickly the computer plays, with the same fleet on both sides.

    python benchmarks/computer.py [--games N] [--seed N] [RULESET ...]

Its opponent gives no orders, and so goes by usual tactics. A draw scores half. The fleets are drawn
from the rule system's example designs, and the computer takes each side in turn. Each score is
given with its standard error, and times are of the processor.
"""

import argparse
import hashlib
import math
import statistics
import time
from random import Random

import starkeel
from starkeel.core.errors import StarkeelError
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet, number_duplicates
from starkeel.engine.matchup import Matchup
from starkeel.engine.simulate import simulate
from starkeel.referee.game import Game
from starkeel.referee.game_file import BATTLE
from starkeel.referee.state.computer_sides import Difficulty
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.storage.memory_store import MemoryStore
from starkeel.storage.secret import Secret

FLEET_SIZES = (2, 3, 4, 5)
LONGEST_MEAN_ROUNDS = 30


def example_designs(name: str) -> list[Design]:
    sides = [starkeel.load(f"{name}:{example}") for example in ruleset(name).examples]
    return [side for side in sides if isinstance(side, Design)]


def fleet_of(designs: list[Design]) -> Fleet:
    berths = [Fleet.of(design).berths[0] for design in designs]
    names = number_duplicates([berth.name for berth in berths])
    named = [berth._replace(name=name) for berth, name in zip(berths, names, strict=True)]
    return Fleet("Fleet", named)


def fighting_fleet(name: str, classes: int, ships: int, random: Random) -> Fleet:
    """A random fleet whose battles with itself come to an end."""
    designs = example_designs(name)
    while True:
        chosen = random.sample(designs, min(classes, len(designs)))
        fleet = fleet_of([chosen[index % len(chosen)] for index in range(ships)])
        try:
            result = simulate(Matchup([fleet, fleet]), 20, seed=1, workers=1)
        except StarkeelError:
            continue
        if result.mean_rounds <= LONGEST_MEAN_ROUNDS or ships > max(FLEET_SIZES):
            return fleet


def new_game(fleet: Fleet, side: int, difficulty: Difficulty, random: Random) -> Game:
    secret = Secret(hashlib.sha256(random.randbytes(16)).hexdigest())
    store = MemoryStore(BATTLE)
    return Game.create(store, [fleet, fleet], computer=side, difficulty=difficulty, secret=secret)


def scores(name: str, difficulty: Difficulty, games: int, seed: int) -> list[float]:
    random = Random(seed)
    found = []
    for number in range(games):
        fleet = fighting_fleet(name, random.choice((1, 2)), random.choice(FLEET_SIZES), random)
        side = number % 2
        game = new_game(fleet, side, difficulty, random)
        game.resolve(until="end")
        found.append(float(side in game.winners) if game.winners else 0.5)
    return found


def slowest_orders(name: str, seed: int) -> float:
    """The longest that it takes over any of the first rounds, with 20 ships of 4 classes a side."""
    random = Random(seed)
    game = new_game(fighting_fleet(name, 4, 20, random), 0, "hard", random)
    seconds = []
    while not game.over and game.round < 3:
        started = time.process_time()
        orders = game.orders_due(0)
        seconds.append(time.process_time() - started)
        game.play(0, orders or {})
    return max(seconds)


def summary(groups: list[list[float]]) -> str:
    """The mean of the groups' means, and its standard error."""
    mean = statistics.mean(map(statistics.mean, groups))
    variance = sum(statistics.variance(group) / len(group) for group in groups)
    return f"{mean:4.0%} ± {100 * math.sqrt(variance) / len(groups):2.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=ruleset_names())
    parser.add_argument("--games", type=int, default=20, help="for each rule system and level")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    print(f"{'':10} {'hard':>9} {'easy':>11}   20 a side")
    hard = []
    easy = []
    for name in options.rulesets:
        hard.append(scores(name, "hard", options.games, options.seed))
        easy.append(scores(name, "easy", options.games, options.seed))
        seconds = slowest_orders(name, options.seed)
        row = f"{name:10} {summary(hard[-1:])}   {summary(easy[-1:])}   {seconds:.2f} s"
        print(row, flush=True)
    print(f"{'average':10} {summary(hard)}   {summary(easy)}")


if __name__ == "__main__":
    main()

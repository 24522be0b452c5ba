"""How well and how quickly the computer plays, with the same fleet on both sides.

    python benchmarks/computer.py [--games N] [--seed N] [RULESET ...]

Its opponent gives no orders, and so goes by usual tactics. A draw scores half. The fleets are drawn
from the rule system's example designs, and the computer takes each side in turn. Each score is
given with its standard error, and times are of the processor.

A few games say little, so each has an expected score too, which leaves out the luck of the dice. It
is a half, plus what each round's orders added to the computer's prospects in the true battle. The
two have the same mean.
"""

import argparse
import math
import statistics
import time
from random import Random
from typing import Any, NamedTuple

import starkeel
from starkeel.core.battle.state import Battle
from starkeel.core.errors import StarkeelError
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet, number_duplicates
from starkeel.engine.backends import kernels
from starkeel.engine.matchup import Matchup
from starkeel.engine.simulate import simulate
from starkeel.engine.trials import PackedBattle
from starkeel.referee.game import Game
from starkeel.referee.game_file import BATTLE
from starkeel.referee.orders.standing_orders import change_standing_orders
from starkeel.referee.state.computer_sides import Difficulty
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.storage.memory_store import MemoryStore
from starkeel.storage.secret import Secret

FLEET_SIZES = (2, 3, 4, 5)
LONGEST_MEAN_ROUNDS = 30
PLAYOUTS = 500


class Scores(NamedTuple):
    result: float
    expected: float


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
    secret = Secret(random.randbytes(32).hex())
    store = MemoryStore(BATTLE)
    return Game.create(store, [fleet, fleet], computer=side, difficulty=difficulty, secret=secret)


def prospects(game: Game, battle: Battle[Any], side: int, seed: int) -> float:
    """The side's mean score from the true state of a battle, if no more orders were given."""
    kernel = kernels.kernel(game.setup.ruleset, type(battle))
    wins = PackedBattle(battle, 2, begun=True).run(kernel, seed, 0, PLAYOUTS).tally.wins
    return 0.5 + (wins[side] - wins[1 - side]) / (2 * PLAYOUTS)


def play_out(game: Game, side: int, random: Random) -> Scores:
    gained = 0.0
    while not game.over:
        orders = game.orders_due(side) or {}
        if orders:
            ordered = game.battle()
            given = [orders if each == side else {} for each in range(2)]
            change_standing_orders(game.setup, game.log.in_force(), ordered, given)
            seed = random.randrange(2**32)
            gained += prospects(game, ordered, side, seed)
            gained -= prospects(game, game.battle(), side, seed)
        game.play(side, orders)
    result = float(side in game.winners) if game.winners else 0.5
    return Scores(result, 0.5 + gained)


def play_games(name: str, difficulty: Difficulty, games: int, seed: int) -> list[Scores]:
    random = Random(seed)
    found = []
    for number in range(games):
        fleet = fighting_fleet(name, random.choice((1, 2)), random.choice(FLEET_SIZES), random)
        side = number % 2
        dice = Random(random.random())
        found.append(play_out(new_game(fleet, side, difficulty, dice), side, dice))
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


def estimate(groups: list[list[float]]) -> str:
    """The mean of the groups' means, and its standard error."""
    mean = statistics.mean(map(statistics.mean, groups))
    variance = sum(statistics.variance(group) / len(group) for group in groups)
    return f"{mean:5.0%} ± {100 * math.sqrt(variance) / len(groups):<4.1f}"


def summary(groups: list[list[Scores]]) -> str:
    results = [[scores.result for scores in group] for group in groups]
    expected = [[scores.expected for scores in group] for group in groups]
    return f"{estimate(results)} {estimate(expected)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=ruleset_names())
    parser.add_argument("--games", type=int, default=16, help="for each rule system and level")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    print(f"{'':11} {'hard':12} {'expected':14} {'easy':12} {'expected':13} 20 a side")
    hard = []
    easy = []
    for name in options.rulesets:
        hard.append(play_games(name, "hard", options.games, options.seed))
        easy.append(play_games(name, "easy", options.games, options.seed))
        seconds = slowest_orders(name, options.seed)
        row = f"{name:10} {summary(hard[-1:])}   {summary(easy[-1:])}   {seconds:.2f} s"
        print(row, flush=True)
    print(f"{'average':10} {summary(hard)}   {summary(easy)}")


if __name__ == "__main__":
    main()

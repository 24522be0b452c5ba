"""The example games' odds and duels, worked out again with icepool from their rules."""

import math
from collections import defaultdict
from fractions import Fraction

import icepool
import pytest
from icepool import d6, d10
from nocode_builders import example_data, example_game, example_ship, ship

import starkeel
from starkeel.authoring.checks import run_checks
from starkeel.conformance import Subject
from starkeel.conformance.in_browsers import plain_and_webassembly_agree
from starkeel.nocode.games import EXAMPLE_GAMES
from starkeel.nocode.ruleset import ruleset_from

BATTLES = 200_000


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def chain(start, step, rounds=100):
    """The chance of each ending. `step` gives a state's next states, and an ending is a word."""
    states = {start: 1.0}
    endings = defaultdict(float)
    for _ in range(rounds):
        following = defaultdict(float)
        for state, chance in states.items():
            for after, share in step(state):
                (endings if isinstance(after, str) else following)[after] += chance * float(share)
        states = {state: chance for state, chance in following.items() if chance > 1e-11}
    return endings


def ending(first_hull, second_hull):
    if first_hull > 0 and second_hull > 0:
        return None
    if first_hull > 0:
        return "first"
    return "second" if second_hull > 0 else "draw"


def slugging(first_volley, second_volley):
    """A round in which both ships fire at once, and only their hulls change."""

    def step(state):
        for dealt, one in chances(first_volley).items():
            for taken, other in chances(second_volley).items():
                hulls = state[0] - taken, state[1] - dealt
                yield ending(*hulls) or hulls, one * other

    return step


def assert_wins(first, second, expected):
    result = starkeel.simulate(first, second, battles=BATTLES, seed=1, tactics="usual", workers=1)
    for wins, chance in zip(result.wins, (expected["first"], expected["second"]), strict=True):
        assert 0.02 < chance < 0.98
        assert abs(wins / BATTLES - chance) < 4.5 * math.sqrt(chance * (1 - chance) / BATTLES)


def scoring(number):
    return (d10 >= number).map({True: 1, False: 0})


def test_tenfold_odds():
    citadel = example_ship("tenfold", "citadel")
    flagship = example_ship("tenfold", "flagship")
    # A Jammer makes the Citadel's 4 a 5, and a Veteran Crew makes the Battleship's 5 a 4.
    assert starkeel.odds(citadel, flagship).volley.chances == chances(3 @ scoring(5))
    assert starkeel.odds(flagship, citadel).volley.chances == chances(scoring(4))


def test_tenfold_duel():
    expected = chain((1, 2), slugging(scoring(6), scoring(5)))
    assert_wins(example_ship("tenfold", "cruiser"), example_ship("tenfold", "battleship"), expected)


def test_tenfold_two_cruisers_against_a_battleship():
    def step(state):
        cruisers = state[0]
        return slugging(cruisers @ scoring(6), scoring(5))(state)

    cruisers = starkeel.Fleet.of(example_ship("tenfold", "cruiser"), 2)
    assert_wins(cruisers, example_ship("tenfold", "battleship"), chain((2, 2), step))


BEAM = d6.map({1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2})


def test_lanterns_odds():
    lighthouse = example_ship("lanterns", "lighthouse")
    spark = example_ship("lanterns", "spark")
    veiled = d6.map({1: 0, 2: 0, 3: 0, 4: 0, 5: 1, 6: 2})
    assert starkeel.odds(lighthouse, spark).volley.chances == chances(8 @ BEAM)
    assert starkeel.odds(spark, lighthouse).volley.chances == chances(3 @ veiled)


def test_lanterns_rockets_against_one_flak():
    system = example_game("lanterns")
    rocket = d6.map({1: 0, 2: 0, 3: 0, 4: icepool.d(3), 5: icepool.d(3), 6: 2 * icepool.d(3)})

    def volley(first, second, flak):
        hits = [damage for damage in (first, second) if damage]
        return sum(hits[1:] if flak >= 4 else hits)

    odds = starkeel.odds(ship(system, "Sloop", "Rocket Rack"), ship(system, "Sloop", "Flak"))
    assert odds.volley.chances == chances(icepool.map(volley, rocket, rocket, d6))


@pytest.mark.parametrize(
    ("distance", "first_dice", "second_dice"), [(10, 3, 5), (11, 2, 2), (20, 2, 2)]
)
def test_lanterns_duel_of_ships_with_no_sails(distance, first_dice, second_dice):
    data = example_data("lanterns")
    data["movement"]["start"] = distance
    system = ruleset_from(data)
    first = ship(system, "Sloop", "Beacon")
    second = ship(system, "Sloop", "Lantern", "Lantern", "Candle")
    assert_wins(first, second, chain((6, 6), slugging(first_dice @ BEAM, second_dice @ BEAM)))


def ironwake_hit(bonus, evasion):
    """0 for a miss, 1 for a hit, and 2 for one that may be critical."""

    def result(roll):
        hits = roll == 12 or (roll > 2 and roll + bonus >= evasion)
        return (2 if roll >= 11 else 1) if hits else 0

    return (2 @ d6).map(result)


def test_ironwake_odds():
    """Two Pulse Guns and a Rail Cannon fire on a Hammer: evasion 7, armor 1, shields 4."""

    def shot(state, hit, rolled, table, armor):
        shields, total = state
        if not hit:
            return state
        damage = max(0, rolled - shields - armor)
        breach = 3 if damage and hit == 2 and table >= 5 else 0
        return max(0, shields - rolled), total + damage + breach

    state = icepool.Die([(4, 0)])
    for bonus, damage, armor in (1, d6, 1), (1, d6, 1), (0, 3 @ d6, 0):
        state = icepool.map(shot, state, ironwake_hit(bonus, 7), damage, d6, armor, star=False)
    odds = starkeel.odds(example_ship("ironwake", "anvil"), example_ship("ironwake", "hammer"))
    assert odds.volley.chances == chances(state.marginals[1])


def test_ironwake_duel():
    """A Needle against a Corvette with a Pulse Gun and Belt Armor, both ordered to medium range.

    A ship is (hull, shields, has its gun, has its Shield).
    """
    hit = chances(ironwake_hit(1 - 1, 8))
    lost = (0, 0, False, False)

    def fired_on(target, armor):
        hull, shields, gun, shield = target
        results = defaultdict(float, {target: float(hit[0])})
        for kind in (1, 2):
            for rolled in range(1, 7):
                damage = max(0, rolled - shields - armor)
                left = hull - damage
                worn = max(0, shields - rolled)
                after = [(left, worn, gun, shield)]
                if damage and kind == 2:
                    after = [(left, worn, False, shield), (left, 0, gun, False)]
                    after.append((left - 3, worn, gun, shield))
                for each in after:
                    results[each if each[0] > 0 else lost] += float(hit[kind]) / 6 / len(after)
        return results

    def recharged(hull, shields, gun, shield):
        return hull, min(4, shields + 1) if shield else 0, gun, shield

    def step(state):
        first, second = state
        firsts = fired_on(first, 0) if second[2] else {first: 1}
        seconds = fired_on(second, 1) if first[2] else {second: 1}
        outcomes = defaultdict(float)
        for one, one_chance in firsts.items():
            for other, other_chance in seconds.items():
                # Initiative is tied 6 times in 36. A ship that first loses its gun does not fire.
                chance = one_chance * other_chance
                outcomes[one, other] += chance * 6 / 36
                outcomes[one if other[2] else first, other] += chance * 15 / 36
                outcomes[one, other if one[2] else second] += chance * 15 / 36
        for (one, other), chance in outcomes.items():
            yield ending(one[0], other[0]) or (recharged(*one), recharged(*other)), chance

    steps = {}

    def remembered(state):
        if state not in steps:
            steps[state] = list(step(state))
        return steps[state]

    system = example_game("ironwake")
    orders = {"range": "medium", "retreat_at": 0}
    first = ship(system, "Corvette", "Pulse Gun", "Shield", orders=orders)
    second = ship(system, "Corvette", "Pulse Gun", "Belt Armor", orders=orders)
    start = (12, 4, True, True), (12, 0, True, False)
    assert_wins(first, second, chain(start, remembered))


@pytest.mark.parametrize("name", EXAMPLE_GAMES)
def test_conformance(name):
    results = list(run_checks(example_game(name)))
    assert [result for result in results if result.failure] == []
    assert len(results) > 15


@pytest.mark.parametrize("name", EXAMPLE_GAMES)
def test_webassembly_ends_every_battle_as_plain_python_does(name):
    plain_and_webassembly_agree(Subject(example_game(name)))

import tomllib
from pathlib import Path

import pytest

import starkeel
from starkeel.core.battle.state import Status
from starkeel.core.ships.survivors import survivors_of
from starkeel.engine.matchup import Matchup
from starkeel.rulesets import ruleset, ruleset_names

every_ruleset = pytest.mark.parametrize("name", ruleset_names())


def demo(name):
    return [f"{name}:{example}" for example in ruleset(name).demo]


def dented(write, name, **line):
    keys = "".join(f", {key} = {value}" for key, value in line.items())
    return write("f.toml", f'ruleset = "{name}"\nships = [{{ design = "{demo(name)[0]}"{keys} }}]')


def hurt_winner(name):
    """The demo's sides, with first a side that comes through damaged; the seed; and that ship."""
    for seed in range(50):
        for ship in starkeel.fight(*map(starkeel.load, demo(name)), seed=seed).battle.ships:
            if (
                ship.status != Status.DESTROYED
                and ship.hull < ship.full_hull
                and not ship.auxiliary
            ):
                return demo(name)[:: -1 if ship.side else 1], seed, ship
    raise AssertionError(name)


@every_ruleset
def test_every_command_takes_the_survivors_of_a_fight(run, name):
    sides, seed, ship = hurt_winner(name)
    assert run("fight", *sides, "--seed", seed, "--survivors", "left.toml", "--json").json
    assert run("sheet", "left.toml", "--json").json["hull"] == ship.hull / ship.GRAIN
    assert "Ships as they are now" in run("sheet", "left.toml").out
    assert "as they are now" not in run("sheet", "left.toml", "--public").out
    assert run("check", "left.toml").status == 0
    assert run("fight", "left.toml", sides[1]).status == 0
    assert run("simulate", "left.toml", sides[1], "--battles", 3, "--plain").status == 0
    assert run("battle", "new", "g.game", "left.toml", sides[1]).status == 0
    (again,) = run(
        "battle", "survivors", "g.game", "--side", "A", "--save", "again.toml", "--json"
    ).json
    assert again["hull"] == ship.hull / ship.GRAIN
    assert Path("again.toml").read_bytes() == Path("left.toml").read_bytes()


@every_ruleset
def test_a_ship_cannot_have_lost_all_of_its_hull(run, write, name):
    full = Matchup(list(map(starkeel.load, demo(name))), as_listed=True).muster().ships[0]
    points = full.full_hull // full.GRAIN
    assert run("check", dented(write, name, hull_lost=points - 1)).status == 0
    ran = run("check", dented(write, name, hull_lost=points))
    assert (ran.status, f"so it cannot have lost {points:,}" in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("proposed", {"hull_lost": 0.1}, "goes in steps of 1/4"),
        ("proposed", {"damage": "{ Teapot = 1 }"}, 'unknown key "Teapot"'),
        ("sphere", {"hull_lost": -1}, "must be a whole number"),
        ("starships", {"damaged": '"enginez"'}, 'Did you mean "engines"'),
        ("starships", {"life_support_used": 33}, "from 0 to 32"),
    ],
)
def test_bad_values_are_named_with_their_line(run, write, name, line, message):
    ran = run("check", dented(write, name, **line))
    assert ran.status == 2
    assert "line 2" in ran.err
    assert message in ran.err


def test_no_file_is_replaced_and_a_lost_side_gets_none(run, write):
    sides, seed, _ = hurt_winner("loe")
    write("mine.toml", "precious")
    assert run("fight", *sides, "--survivors", "mine.toml").status == 2
    assert Path("mine.toml").read_text("utf-8") == "precious"
    assert run("fight", *sides, "--survivors", "a.toml", "--survivors", "a.toml").status == 2
    ran = run("fight", *sides, "--seed", seed, "--survivors", "a.toml", "--survivors", "b.toml")
    assert (ran.status, Path("a.toml").exists(), Path("b.toml").exists()) == (1, True, False)
    assert "no ships left" in ran.err


def test_house_rules_and_standing_orders_go_with_the_survivors(run, write):
    write("house.toml", "[rulings]\nround_limit = 1")
    fleet = dented(write, "proposed", orders="{ retreat_at = 30 }")
    run(
        "fight", fleet, "proposed:raider", "--house-rules", "house.toml", "--survivors", "left.toml"
    )
    assert tomllib.loads(Path("left.toml").read_text("utf-8"))["house_rules"] == {
        "rulings": {"round_limit": 1}
    }
    assert starkeel.load("left.toml").berths[0].orders["retreat_at"] == 30


@pytest.mark.parametrize("name", ["proposed", "sphere"])
def test_craft_go_back_aboard_only_if_their_carrier_came_through(name):
    sides = map(starkeel.load, ruleset(name).examples.values())
    fleet = next(
        s for s in sides if any(berth.placement.get("aboard") for berth in getattr(s, "berths", ()))
    )
    matchup = Matchup([fleet, starkeel.load(demo(name)[0])], as_listed=True)
    battle = matchup.muster()
    assert any(
        each.berth.placement.get("aboard") for each in survivors_of(matchup.berths, battle, 0)
    )
    for carrier in {ship.carrier for ship in battle.ships} - {None}:
        carrier.status = Status.DESTROYED
    left = survivors_of(matchup.berths, battle, 0)
    assert left
    assert not any(each.berth.placement.get("aboard") for each in left)

"""The computer's orders depend on nothing that its side may not know."""

import dataclasses
from random import Random

import pytest
from referee.games import SECRET, every_ruleset, random_orders, variant

import starkeel
from starkeel.core.battle.scene import Scene
from starkeel.core.fields import write_table
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.core.ships.orders import read_orders
from starkeel.core.ships.sampling import sample_table
from starkeel.engine.backends.packing import pack
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import ships_in_view
from starkeel.referee.computer.belief import imagine
from starkeel.referee.computer.knowledge import knowledge_of
from starkeel.referee.game import Game
from starkeel.referee.game_file import BATTLE
from starkeel.referee.state.snapshots import freeze
from starkeel.rulesets import ruleset
from starkeel.storage.memory_store import MemoryStore
from starkeel.storage.secret import Secret

PLAYER = 0
COMPUTER = 1
OTHER_SECRET = Secret("c3" * 32)


@pytest.fixture(autouse=True)
def _same_dice_so_far(monkeypatch):
    """Games with different secrets then reach the same position."""
    monkeypatch.setattr(
        "starkeel.referee.history.SecretDice", lambda secret, round, mix="": Seeded(7, round)
    )


def pairs(name):
    return [Fleet.of(starkeel.design(f"{name}:{each}"), 2) for each in ruleset(name).demo]


def new_game(sides, secret=SECRET):
    return Game.create(MemoryStore(BATTLE), sides, computer=COMPUTER, secret=secret)


def thinking(game):
    """Every word of the battle that it imagines, and the orders that it gives."""
    imagined = imagine(knowledge_of(game.history, COMPUTER)).battle
    return pack(imagined).words, game.orders_due(COMPUTER)


def change_all_that_is_unseen(game):
    """Change each number and flag of the player's ships that makes no difference to the view."""
    battle = game.battle()
    system = game.setup.ruleset

    def view():
        return ships_in_view(Scene(battle, system.observe, COMPUTER))

    before = view()
    changed = 0
    for ship in (ship for ship in battle.ships if ship.side == PLAYER):
        for field in dataclasses.fields(ship):
            value = getattr(ship, field.name)
            if type(value) not in (int, bool) or field.name in ("side", "team", "auxiliary"):
                continue
            if "number" in field.name:
                continue
            setattr(ship, field.name, not value if isinstance(value, bool) else value + 1)
            if view() == before:
                changed += 1
            else:
                setattr(ship, field.name, value)

    latest = game.history.latest
    attachments = {**latest.attachments, "state": freeze(system, battle)}
    game.log.entries[latest.number] = dataclasses.replace(latest, attachments=attachments)
    return changed


@every_ruleset
@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_orders_the_secret_and_unseen_state_change_nothing(name, rounds):
    game = new_game(pairs(name))
    twin = new_game(pairs(name), OTHER_SECRET)
    for _ in range(rounds):
        if not game.over:
            game.resolve()
            twin.resolve()
    if not twin.over:
        random_orders(twin, PLAYER, Random(rounds))
    assert change_all_that_is_unseen(twin) > 0
    assert thinking(twin) == thinking(game)


@every_ruleset
def test_the_enemys_standing_orders_change_nothing(name):
    player, computer = pairs(name)
    fields = [field for field in ruleset(name).standing_orders if hasattr(field, "options")]
    expected = thinking(new_game([player, computer]))
    for seed in range(3):
        typed = write_table(fields, sample_table(fields, Random(seed))) | {"retreat_at": 90}
        orders = read_orders(ruleset(name).standing_orders, typed)
        berths = [berth._replace(orders=orders) for berth in player.berths]
        twin = new_game([Fleet(player.name, berths), computer], OTHER_SECRET)
        assert thinking(twin) == expected


def test_an_unidentified_contact_is_guessed_at():
    """Two ships of one class swap places, where only their class can be made out."""
    armed = as_fleet(starkeel.design("proposed:picket")).berths[0]
    hulk = as_fleet(variant("proposed:picket", name="Hulk", parts=[])).berths[0]
    sides = [Fleet("Pair", [armed, hulk]), starkeel.design("proposed:raider")]
    thoughts = []
    for places in ((0, 5), (5, 0)):
        game = new_game(sides)
        raider = game.battle().ships[-1]
        x = raider.x - raider.sight * 95 // 100
        for berth, y in zip((armed, hulk), places, strict=True):
            game.edit(berth.name, {"x": x, "y": y})
        contacts = [ship for ship in game.report(COMPUTER).ships_seen if ship.side is None]
        assert len(contacts) == 2
        thoughts.append(thinking(game))
    assert thoughts[0] == thoughts[1]

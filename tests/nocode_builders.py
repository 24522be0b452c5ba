"""Games without code, and their ships, for tests."""

import tomllib

from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.files.loading import Loader
from starkeel.nocode.games import EXAMPLE_GAMES
from starkeel.nocode.ruleset import ruleset_from


def example_data(name):
    return tomllib.loads(EXAMPLE_GAMES[name].read_text("utf-8"))


def example_game(name):
    return ruleset_from(example_data(name))


def example_ship(game, name):
    return Loader().side(example_game(game).examples[name])


def game(**keys):
    return ruleset_from({"id": "trial", "title": "Trial", **keys})


def ship(system, hull, *parts, **values):
    values = {"name": hull, "hull": hull, "parts": list(parts), **values}
    return Design.read(Rules.as_written(system), values)


def pair(attacker, target, **mechanics):
    """Two ships whose hulls have these keys. Unless the mechanics say, every shot hits."""
    hulls = [{"name": "A", "hull": 10, **attacker}, {"name": "B", "hull": 10, **target}]
    system = game(hulls=hulls, **{"to_hit": {"method": "automatic"}, **mechanics})
    return ship(system, "A"), ship(system, "B")

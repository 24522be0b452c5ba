"""Short ways to make games, and to play them as players would."""

import contextlib
import json
import re
from pathlib import Path

import pytest

import starkeel
from starkeel.core.battle.scene import PUBLIC, Scene
from starkeel.core.errors import Unusable
from starkeel.core.fields import write_table
from starkeel.core.ships.fleet import Fleet
from starkeel.core.ships.sampling import sample_table
from starkeel.files import codes
from starkeel.referee.order_templates import order_template
from starkeel.referee.reports.odds import attackers, targets
from starkeel.referee.reports.report import Report
from starkeel.reports.formats import FORMATS, render
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.storage.order_messages import PREFIX
from starkeel.storage.secret import Secret
from starkeel.web.offline.battle_page import player_page

SAVED = Path(__file__).parent / "saved"
SECRET = Secret("5a" * 32)
every_ruleset = pytest.mark.parametrize("name", ruleset_names())


def examples(name):
    return [starkeel.load(f"{name}:{example}") for example in ruleset(name).examples]


def three_sides(name):
    """Two pairs of the demo's ships, and a third side that is an example fleet if there is one."""
    first, second = (starkeel.design(f"{name}:{example}") for example in ruleset(name).demo)
    third = next((each for each in examples(name) if isinstance(each, Fleet)), Fleet.of(first))
    sides = Fleet.of(first, 2), Fleet.of(second, 2), third
    return [
        Fleet(colour, side.berths)
        for colour, side in zip(("Red", "Blue", "Gold"), sides, strict=True)
    ]


def duel(apart=4, **rulings):
    """Picket and Raider, in range from the first round."""
    house = {"rulings": {"start_distance": apart, **rulings}}
    designs = (starkeel.design(f"proposed:{name}").write() for name in ("picket", "raider"))
    return [
        starkeel.design({"ruleset": "proposed", "house_rules": house, **design})
        for design in designs
    ]


def variant(example, *more, without="", **changes):
    data = starkeel.design(example).write()
    parts = [part for part in data["parts"] if part["part"] != without]
    return starkeel.design(
        {"ruleset": example.partition(":")[0], **data, "parts": [*parts, *more], **changes}
    )


def random_orders(game, side, random):
    """Legal orders for one of the side's ships, if a few tries find some."""
    forms = game.forms(side)
    for _ in range(6 if forms else 0):
        ship = random.choice(list(forms))
        values = {
            key: value
            for key, value in sample_table(forms[ship], random).items()
            if random.random() < 0.3
        }
        with contextlib.suppress(Unusable):
            return game.give(side, {ship: write_table(forms[ship], values)})
    return {}


def order_code(heading, **body):
    """What a player's page makes."""
    return codes.encode({**heading, **body}, PREFIX)


def code_for(game, side, ships):
    return order_code(game.heading(side), ships=ships)


def all_odds(game, side):
    """Of the side's first ship, on each enemy that it sees."""
    scene = Scene(game.battle(), game.setup.ruleset.observe, side)
    found = [
        game.odds(ship, target, side)
        for ship in list(attackers(scene))[:1]
        for target in targets(scene)
    ]
    return [starkeel.report(odds) + json.dumps(odds.data()) for odds in found]


def all_received(game, side, round=None):
    """Everything that a side is sent or can read. Seals, which are noise without the secret, are
    blanked.
    """
    spans = [{"round": round}] if round else [{}, {"whole": True}]
    reports = [Report(game.history, viewer, **span) for viewer in (side, PUBLIC) for span in spans]
    texts = [
        render(report.document(pictures=True), format) for report in reports for format in FORMATS
    ]
    texts += [render(report.document()) for report in reports]
    texts += [render(report.document(rolls=True)) for report in reports]
    texts += [json.dumps(report.data()) for report in reports]
    texts += [
        player_page(game, side),
        order_template(game, side),
        repr(game.waiting),
        *all_odds(game, side),
    ]
    return [re.sub("|".join(entry.seal for entry in game.log), "SEAL", text) for text in texts]

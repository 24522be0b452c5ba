"""What comes back from a battle, however it was settled."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.campaign.turns.battles import battle_name, battle_secret, battle_title, ships_present
from starkeel.core.battle.scene import REFEREE
from starkeel.core.battle.state import Unit
from starkeel.core.campaign.records import CampaignBattle
from starkeel.core.campaign.world import World
from starkeel.core.fields import write_table
from starkeel.core.ships.fleet import Berth
from starkeel.core.ships.survivors import survivors_among
from starkeel.core.text.words import count_of
from starkeel.engine.fight import StoryLine
from starkeel.storage.secret import Secret, SecretDice

# A battle's "title", and the "lines" that each empire witnessed, under the empire's key.
Account = dict[str, Any]
REFEREE_KEY = ""
PRIZES = "Prizes"  # the fleet that captured ships join
MOST_LOSSES_TOLD = 8  # in the news of one battle


class Participant(NamedTuple):
    """A ship as it went into a battle, and as it came out."""

    side: int
    berth: Berth
    unit: Unit


class BattleResult(NamedTuple):
    empires: Sequence[str]  # by side
    ships: Sequence[Participant]
    winners: Sequence[int]
    rounds: int
    lines: Mapping[int, Sequence[StoryLine]]  # what each side, and the REFEREE, was told


def take_result(
    world: World, battle: CampaignBattle, secret: Secret, result: BattleResult
) -> Account:
    """Settle a battle that has been fought out, and tell each empire how it went."""
    with aftermath(world, battle, secret):
        _bring_back_ships(world, result)
    for side, name in enumerate(result.empires):
        world.tell(name, world.square_name(battle.place), _news_for(side, result))

    keys = {side: world.empires[name].key for side, name in enumerate(result.empires)}
    keys[REFEREE] = REFEREE_KEY
    lines = {}
    for viewer, key in keys.items():
        lines[key] = [[line.round, line.text] for line in result.lines[viewer]]
    return {"title": battle_title(world, battle), "lines": lines}


def _news_for(side: int, result: BattleResult) -> str:
    """How the battle ended, and which ships this side saw fall or leave."""
    if not result.winners:
        ending = "nobody won"
    elif side in result.winners:
        ending = "your side won"
    else:
        ending = "your side lost"

    seen = [line.text for line in result.lines[side] if line.kind in ("Destroyed", "Left")]
    untold = len(seen) - MOST_LOSSES_TOLD
    if untold > 1:
        seen = [*seen[:MOST_LOSSES_TOLD], f"{untold:,} more are seen to fall or leave."]
    losses = " ".join(seen) or "No ship was seen to fall."
    return f"{ending}, after {count_of(result.rounds, 'round')}. {losses}"


def _bring_back_ships(world: World, result: BattleResult) -> None:
    survivors = survivors_among((berth, unit) for _, berth, unit in result.ships)
    berths_after = {unit: berth for berth, unit in survivors}
    owned = [world.empires[name].ships for name in result.empires]
    for side, berth, unit in result.ships:
        fleet, ship = owned[side][berth.name]
        if unit not in berths_after:
            world.remove_ship(fleet, ship)
            continue
        fields = world.rules.ruleset.placement(berth.design)
        ship.condition = write_table(fields, berths_after[unit].placement)
        if unit.side != side:
            captor = world.empires[result.empires[unit.side]]
            if captor.name != fleet.owner:
                world.transfer(fleet, ship, captor.fleet_at(fleet.place, PRIZES))


@contextlib.contextmanager
def aftermath(world: World, battle: CampaignBattle, secret: Secret) -> Iterator[None]:
    """Settle a battle whose ships the block changes, and tell their owners what became of them."""
    before = [
        (fleet.owner, ship.name, ship, dict(ship.condition))
        for fleet, ship in ships_present(world, battle)
    ]
    yield
    battle.settled = True

    where = f"in {battle_name(world, battle)}"
    dice_secret = battle_secret(world, battle, secret)
    fleets_now = {id(ship): fleet for fleet in world.fleets for ship in fleet.ships}
    for owner, name, ship, condition in before:
        fleet = fleets_now.get(id(ship))
        if fleet is None:
            world.tell(owner, name, f"destroyed {where}")
            continue
        if fleet.owner != owner:
            world.tell(owner, name, f"captured {where}")
            world.tell(fleet.owner, ship.name, f"taken as a prize {where}")
        elif ship.condition != condition:
            world.tell(owner, name, f"damaged {where}")
        dice = SecretDice(dice_secret, 0, f"{owner}: {name}")
        world.campaign_rules.after_battle(world, fleet, ship, condition, dice)

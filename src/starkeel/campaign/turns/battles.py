"""A battle that is due: its title, its ships and its dice."""

from collections.abc import Iterator

from starkeel.core.campaign.records import CampaignBattle, CampaignFleet, CampaignShip
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Remedy
from starkeel.core.fields import Whole
from starkeel.core.ships.fleet import Fleet
from starkeel.storage.secret import Secret

PAUSE = Remedy("To stop at a year's battles", {"pause": True}, command="campaign turn")


def waiting_battle(world: World, number: int) -> CampaignBattle:
    """The battle of this number, counted from 1, which must not be settled yet."""
    if not world.clashes:
        raise Refused("no battle is waiting", remedy=PAUSE)
    number = Whole("the battle", low=1, high=len(world.clashes)).read(number)
    battle = world.clashes[number - 1]
    if battle.settled:
        raise Refused(f"{battle_name(world, battle)} is settled")
    return battle


def battle_name(world: World, battle: CampaignBattle) -> str:
    return f"the battle at {world.square_name(battle.place)}"


def battle_title(world: World, battle: CampaignBattle) -> str:
    return f"Year {world.year}: {battle_name(world, battle)}"


def ships_present(
    world: World, battle: CampaignBattle
) -> Iterator[tuple[CampaignFleet, CampaignShip]]:
    """A battle's ships, without any that the referee has since taken away."""
    for empire, names in battle.ships.items():
        owned = world.empires[empire].ships
        for name in names:
            if name in owned:
                fleet, ship = owned[name]
                if fleet.place == battle.place:
                    yield fleet, ship


def battle_sides(world: World, battle: CampaignBattle) -> list[Fleet]:
    """A side for each empire that takes part; or none, if no two enemies are left."""
    taking_part: list[CampaignFleet] = []
    for name in battle.teams:
        taking_part += [
            fleet for fleet in world.empires[name].fleets if fleet.place == battle.place
        ]

    sides = []
    for name, team in battle.teams.items():
        own = [fleet for fleet in taking_part if fleet.owner == name]
        enemies = [fleet for fleet in taking_part if battle.teams[fleet.owner] != team]
        met = set(battle.ships[name])
        combatants = world.campaign_rules.combatants(world, own, enemies)
        berths = [berth for berth in combatants if berth.name in met]
        if berths:
            sides.append(Fleet(name, berths, f"Team {team + 1}"))
    alliances = {side.alliance for side in sides}
    return sides if len(alliances) > 1 else []


def battle_secret(world: World, battle: CampaignBattle, campaign_secret: Secret) -> Secret:
    """The source of a battle's dice, which tells nothing of the campaign's secret.

    It is the same after an undo, so that an undo is no way to roll again.
    """
    empires = [world.empires[name].key for name in battle.teams]
    return Secret(campaign_secret.digest("battle", world.year, battle.place, empires).hex())

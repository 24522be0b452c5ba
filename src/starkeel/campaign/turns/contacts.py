"""Hostile contact: who fights whom, once the fleets have moved."""

import itertools
from collections.abc import Mapping, Sequence

from starkeel.core.campaign.records import HOSTILE, CampaignBattle, CampaignFleet
from starkeel.core.campaign.world import World


def find_battles(world: World) -> list[CampaignBattle]:
    """Empires that draw one another in fight one battle, and are told so."""
    battles = []
    for square, fleets in world.squares().items():
        by_owner: dict[str, list[CampaignFleet]] = {}
        for fleet in fleets:
            by_owner.setdefault(fleet.owner, []).append(fleet)

        for group in _fighting_groups(world, by_owner):
            teams = _teams(world, [name for name in by_owner if name in group])
            ships = {name: _ship_names(by_owner[name]) for name in teams}
            battles.append(CampaignBattle(square, ships, teams))
            for name in teams:
                world.tell(name, world.square_name(square), "your ships are drawn into a battle")
    return battles


def _ship_names(fleets: Sequence[CampaignFleet]) -> list[str]:
    return [ship.name for fleet in fleets for ship in fleet.ships]


def _fighting_groups(
    world: World, by_owner: Mapping[str, Sequence[CampaignFleet]]
) -> list[set[str]]:
    """Which of the empires in one square fight in the same battle."""
    groups: list[set[str]] = []
    for one, other in itertools.permutations(by_owner, 2):
        if world.stance(one, other) != HOSTILE:
            continue
        if world.campaign_rules.engages(world, by_owner[one], by_owner[other]):
            joined = [group for group in groups if one in group or other in group]
            groups = [group for group in groups if group not in joined]
            groups.append({one, other}.union(*joined))
    return groups


def _teams(world: World, names: Sequence[str]) -> dict[str, int]:
    """Each empire joins the first team on which it has no enemy."""
    teams: dict[str, int] = {}
    for name in names:
        hostile = {team for other, team in teams.items() if world.stance(name, other) == HOSTILE}
        teams[name] = next(team for team in itertools.count() if team not in hostile)
    return teams

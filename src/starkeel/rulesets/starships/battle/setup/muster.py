"""Gathering ships into a battle, at its start or when a referee adds some."""

from collections.abc import Sequence

from starkeel.kit import Lineup, Rules, as_words
from starkeel.rulesets.starships.battle.memory import Dossier
from starkeel.rulesets.starships.battle.scales import RANGES
from starkeel.rulesets.starships.battle.setup.tables import action_figures, effects_of, rulings_of
from starkeel.rulesets.starships.battle.ship import Ship, Squadron
from starkeel.rulesets.starships.battle.state import Battle


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    # A newcomer starts at the same range from everyone.
    start = RANGES.index(as_words(rules.ruling("start_range")))
    for ship in ships:
        ship.ranges = ship.ranges + [start] * (len(ships) - len(ship.ranges))
        ship.nearest = min(ship.ranges)

    share_dossiers([ship for ship in ships if ship.leader_number < 0])
    for number, ship in enumerate(ships):
        if ship.leader_number < 0:
            ship.leader_number = number  # a newcomer flies alone
    pair_fighters(ships)
    form_squadrons(ships)
    assign_friends_to_guide(ships)
    teams = 1 + max(ship.team for ship in ships)
    return Battle(
        ships=ships,
        actions=action_figures(rules),
        effects=effects_of(rules),
        turns=list(ships),
        acting=Lineup(list(ships)),
        enemies=tuple(Lineup(list(ships)) for _ in range(teams)),
        dogfighting=any(ship.maneuver_target for ship in ships),
        rulings=rulings_of(rules, ships),
    )


def share_dossiers(newcomers: Sequence[Ship]) -> None:
    """What an enemy learns of one ship, it presumes of those that look the same."""
    dossiers: dict[object, Dossier] = {}
    for ship in newcomers:
        if not ship.cloak:
            weapons = [mount.weapon.name for mount in ship.mounts if not mount.concealed]
            looks = (ship.side, ship.size, ship.speed.rank, *weapons)
            ship.shown.dossier = dossiers.setdefault(looks, ship.shown.dossier)


def pair_fighters(ships: Sequence[Ship]) -> None:
    """Every second like fighter has a partner whose wing it can join."""
    unpaired: dict[object, Ship] = {}
    for ship in ships:
        ship.wing_partner = None
        if ship.standing_orders.wings:
            likeness = (ship.side, ship.build, ship.standing_orders)
            ship.wing_partner = unpaired.pop(likeness, None)
            if ship.wing_partner is None:
                unpaired[likeness] = ship


def form_squadrons(ships: Sequence[Ship]) -> None:
    """Ships of a side that are armed alike, and have the same orders, share their choice of foe."""
    squadrons: dict[object, Squadron] = {}
    for ship in ships:
        weapons = [(mount.weapon.max_damage, mount.weapon.linked) for mount in ship.mounts]
        likeness = (ship.side, ship.size, ship.standing_orders, *weapons)
        ship.squadron = squadrons.setdefault(likeness, Squadron())


def assign_friends_to_guide(ships: Sequence[Ship]) -> None:
    """Each ship signals to the next of its team, and the last to the first."""
    for team in {ship.team for ship in ships}:
        friends = [ship for ship in ships if ship.team == team]
        for ship, following in zip(friends, friends[1:] + friends[:1], strict=True):
            ship.friend_to_guide = None if following is ship else following

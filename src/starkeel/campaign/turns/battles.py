"""Hostile contact: who fights whom, the ways to settle it, and what comes back."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.core.battle.scene import REFEREE, side_letter
from starkeel.core.battle.state import Battle
from starkeel.core.campaign.world import HOSTILE, CampaignBattle, CampaignFleet, CampaignShip, World
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import write_table
from starkeel.core.ships.fleet import Berth, Fleet
from starkeel.core.ships.survivors import survivors_among
from starkeel.core.text.words import count_of
from starkeel.engine.fight import Narrator, StoryLine
from starkeel.engine.matchup import Matchup
from starkeel.referee.game import Game
from starkeel.storage.secret import Secret, SecretDice

# A battle's title, and the lines that each empire witnessed, by its key. The referee's key is "".
Account = dict[str, Any]
PRIZES = "Prizes"
MOST_TOLD = 8  # ships, in the news of one battle


def contacts(world: World) -> list[CampaignBattle]:
    """Empires that are drawn in by one another fight one battle, on as few teams as their stances
    allow.
    """
    found = []
    for place, fleets in world.squares().items():
        owned: dict[str, list[CampaignFleet]] = {}
        for fleet in fleets:
            owned.setdefault(fleet.owner, []).append(fleet)
        for melee in _melees(world, owned):
            teams = _teams(world, [name for name in owned if name in melee])
            ships = {
                name: [ship.name for fleet in owned[name] for ship in fleet.ships] for name in teams
            }
            found.append(CampaignBattle(place, ships, teams))
            for name in teams:
                world.tell(name, world.square_name(place), "your ships are drawn into a battle")
    return found


def _melees(world: World, owned: Mapping[str, Sequence[CampaignFleet]]) -> list[set[str]]:
    """Among the empires with fleets in one square."""
    melees: list[set[str]] = []
    for one, other in itertools.permutations(owned, 2):
        if world.stance(one, other) == HOSTILE and world.campaign_rules.engages(
            world, owned[one], owned[other]
        ):
            joined = [melee for melee in melees if one in melee or other in melee]
            melees = [melee for melee in melees if melee not in joined] + [
                {one, other}.union(*joined)
            ]
    return melees


def _teams(world: World, names: Sequence[str]) -> dict[str, int]:
    """Each empire joins the first team on which it has no enemy."""
    teams: dict[str, int] = {}
    for name in names:
        foes = {team for other, team in teams.items() if world.stance(name, other) == HOSTILE}
        teams[name] = next(team for team in itertools.count() if team not in foes)
    return teams


def title(world: World, clash: CampaignBattle) -> str:
    return f"Year {world.year}: the battle at {world.square_name(clash.place)}"


def present(world: World, clash: CampaignBattle) -> Iterator[tuple[CampaignFleet, CampaignShip]]:
    """Its ships, but for any that the referee has since taken away."""
    for name, ships in clash.ships.items():
        own = world.empires[name].ships
        yield from (
            own[ship] for ship in ships if ship in own and own[ship][0].place == clash.place
        )


def sides(world: World, clash: CampaignBattle) -> list[Fleet]:
    """Empty, if no two enemies are left."""
    there = {
        name: [f for f in world.empires[name].fleets if f.place == clash.place]
        for name in clash.teams
    }
    found = []
    for name, team in clash.teams.items():
        enemies = [
            fleet
            for other, fleets in there.items()
            if clash.teams[other] != team
            for fleet in fleets
        ]
        met = set(clash.ships[name])
        if berths := [
            berth
            for berth in world.campaign_rules.combatants(world, there[name], enemies)
            if berth.name in met
        ]:
            found.append(Fleet(name, berths, f"Team {team + 1}"))
    return found if len({fleet.alliance for fleet in found}) > 1 else []


def aliases(world: World, clash: CampaignBattle, names: Sequence[str]) -> dict[str, str]:
    """A game shows every side's name to all, so an empire that another cannot identify here plays
    under an alias.
    """
    known = set(names)
    for name in names:
        sightings = world.campaign_rules.sightings(world, world.empires[name])
        known &= {
            name,
            *(sighting.owner for sighting in sightings if sighting.place == clash.place),
        }
    return {
        name: f"Unidentified {side_letter(side)}"
        for side, name in enumerate(names)
        if name not in known
    }


def secret_of(world: World, clash: CampaignBattle, secret: Secret) -> Secret:
    """The same after an undo, so that an undo is no way to roll again. It tells nothing of the
    campaign's own.
    """
    empires = [world.empires[name].key for name in clash.teams]
    return Secret(secret.digest("battle", world.year, clash.place, empires).hex())


def fight(world: World, clash: CampaignBattle, secret: Secret) -> list[Account]:
    """By standing orders."""
    if not (matchup := matchup_of(world, clash)):
        clash.settled = True
        return []
    own = secret_of(world, clash, secret)
    battle = matchup.muster()
    for ship in battle.ships:
        ship.tag = own.digest("tag", ship.side, ship.name)[:3].hex().upper()
    narrator = Narrator(
        matchup.ruleset, battle, SecretDice(own, 0), [*range(len(matchup.names)), REFEREE]
    )
    narrator.begin()
    while not battle.over:
        narrator.play_round()
    with aftermath(world, clash, secret):
        _bring_back(world, matchup.names, list(zip(matchup.berths, battle.ships, strict=False)))
    outcome = Result(matchup.sides_of(battle.winner), battle.round, narrator.lines)
    return [_tell_result(world, clash, matchup.names, outcome)]


class Result(NamedTuple):
    """How a battle ended, and the lines that each side and the REFEREE were told."""

    winners: Sequence[int]
    rounds: int
    lines: Mapping[int, Sequence[StoryLine]]


def _tell_result(
    world: World, clash: CampaignBattle, empires: Sequence[str], result: Result
) -> Account:
    """Each empire hears how the battle ended, and which ships it saw fall or leave."""
    for side, name in enumerate(empires):
        seen = [line.text for line in result.lines[side] if line.kind in ("Destroyed", "Left")]
        if len(seen) > MOST_TOLD + 1:
            seen[MOST_TOLD:] = [f"{len(seen) - MOST_TOLD:,} more are seen to fall or leave."]
        if not result.winners:
            ending = "nobody won"
        elif side in result.winners:
            ending = "your side won"
        else:
            ending = "your side lost"
        losses = " ".join(seen) or "No ship was seen to fall."
        world.tell(
            name,
            world.square_name(clash.place),
            f"{ending}, after {count_of(result.rounds, 'round')}. {losses}",
        )

    keys = {side: world.empires[name].key for side, name in enumerate(empires)} | {REFEREE: ""}
    lines = {
        key: [[line.round, line.text] for line in result.lines[viewer]]
        for viewer, key in keys.items()
    }
    return {"title": title(world, clash), "lines": lines}


def matchup_of(world: World, clash: CampaignBattle) -> Matchup | None:
    if not (fleets := sides(world, clash)):
        return None
    try:
        return Matchup(fleets, allow_illegal=True, as_listed=True)
    except Unusable as error:
        advice = "Play the year with --pause, and enter that battle's result with --sheet."
        raise Refused(
            f"the battle at {world.square_name(clash.place)} has {error}. {advice}"
        ) from None


def is_game_of(world: World, clash: CampaignBattle, secret: Secret, game: Game) -> bool:
    return game.log.secret == secret_of(world, clash, secret)


def has_same_ships(world: World, clash: CampaignBattle, game: Game) -> bool:
    """Did the game start with the battle's ships as they are now?"""
    return _roll_call(sides(world, clash)) == _roll_call(game.setup.matchup.fleets)


def take_game(world: World, clash: CampaignBattle, secret: Secret, game: Game) -> list[Account]:
    """Ships that the referee added in the game are not the campaign's, and stay out of it."""
    file = game.store.path.name
    if not is_game_of(world, clash, secret, game):
        raise Unusable(f"{file} is not the game that was handed out for this battle")
    if not game.over:
        raise Refused(
            f"the battle in {file} is not over: play on, or stop it with starkeel battle end"
        )
    if not has_same_ships(world, clash, game):
        raise Refused(
            f"the ships have changed since {file} was handed out: undo that, or hand it out again"
        )

    empires = [fleet.name for fleet in sides(world, clash)]
    with aftermath(world, clash, secret):
        _bring_back(
            world, empires, _by_tag(game.setup.matchup, game.battle(), game.log.entries[0]["tags"])
        )

    lines = {side: game.report(side, whole=True).lines for side in range(len(empires))}
    lines[REFEREE] = game.report(referee=True, whole=True).lines
    return [_tell_result(world, clash, empires, Result(game.winners, game.round, lines))]


def _roll_call(fleets: Sequence[Fleet]) -> list[dict[str, object]]:
    return [
        {berth.name: (berth.design.canonical_key, berth.placement) for berth in fleet.berths}
        for fleet in fleets
    ]


def _by_tag(
    matchup: Matchup, battle: Battle[Any], tags: Sequence[str]
) -> list[tuple[tuple[int, Berth], Any]]:
    ships = {ship.tag: ship for ship in battle.ships}
    return [(seat, ships[tag]) for seat, tag in zip(matchup.berths, tags, strict=True)]


def _bring_back(
    world: World, empires: Sequence[str], ships: Sequence[tuple[tuple[int, Berth], Any]]
) -> None:
    left = {
        ship: berth for berth, ship in survivors_among((berth, ship) for (_, berth), ship in ships)
    }
    fleets = [world.empires[name].ships for name in empires]
    for (side, berth), ship in ships:
        fleet, vessel = fleets[side][berth.name]
        if ship not in left:
            world.remove_ship(fleet, vessel)
            continue
        vessel.condition = write_table(
            world.rules.ruleset.placement(berth.design), left[ship].placement
        )
        if ship.side != side:
            _hand_over(world, fleet, vessel, empires[ship.side])


def _hand_over(world: World, fleet: CampaignFleet, vessel: CampaignShip, empire: str) -> None:
    if empire != fleet.owner:
        world.transfer(fleet, vessel, world.empires[empire].fleet_at(fleet.place, PRIZES))


@contextlib.contextmanager
def aftermath(world: World, clash: CampaignBattle, secret: Secret) -> Iterator[None]:
    """The block changes the battle's ships, and their owners are then told."""
    before = [
        (fleet.owner, ship.name, ship, dict(ship.condition))
        for fleet, ship in present(world, clash)
    ]
    yield
    clash.settled, where = True, f"in the battle at {world.square_name(clash.place)}"
    now = {id(ship): fleet for fleet in world.fleets for ship in fleet.ships}
    own = secret_of(world, clash, secret)
    for owner, name, ship, condition in before:
        if (fleet := now.get(id(ship))) is None:
            world.tell(owner, name, f"destroyed {where}")
        elif fleet.owner != owner:
            world.tell(owner, name, f"captured {where}")
            world.tell(fleet.owner, ship.name, f"taken as a prize {where}")
        elif ship.condition != condition:
            world.tell(owner, name, f"damaged {where}")
        if fleet:
            world.campaign_rules.after_battle(
                world, fleet, ship, condition, SecretDice(own, 0, f"{owner}: {name}")
            )

"""Hostile contact: who fights whom, the ways to settle it, and what comes back."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from starkeel.core.battle import Battle
from starkeel.core.campaign import HOSTILE, Clash, Place, Squadron, Vessel, World
from starkeel.core.condition import survivors_among
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import write_table
from starkeel.core.fleet import Berth, Fleet
from starkeel.core.scene import REFEREE
from starkeel.engine.fight import Narrator
from starkeel.engine.matchup import Matchup
from starkeel.referee.game import Game
from starkeel.referee.secret import Drawn, Secret

Account = dict[str, Any]  # a battle's title, and what each empire witnessed; the referee's lines are under ""
PRIZES = "Prizes"
MOST_TOLD = 8  # ships, in the news of one battle


def contacts(world: World) -> list[Clash]:
    """Empires that are drawn in by one another fight one battle, on as few teams as their stances allow."""
    squares: dict[Place, list[Squadron]] = {}
    for fleet in world.fleets:
        squares.setdefault(fleet.place, []).append(fleet)
    found = []
    for place, fleets in sorted(squares.items()):
        melees: list[set[str]] = []
        for fleet, enemy in itertools.permutations(fleets, 2):
            pair = {fleet.owner, enemy.owner}
            known = any(pair <= melee for melee in melees)
            if (
                not known
                and world.stance(fleet.owner, enemy.owner) == HOSTILE
                and world.law.engages(world, fleet, enemy)
            ):
                melees = [*(m for m in melees if not m & pair), pair.union(*(m for m in melees if m & pair))]
        for melee in melees:
            teams: dict[str, int] = {}
            for name in (name for name in world.empires if name in melee):
                foes = {team for other, team in teams.items() if world.stance(name, other) == HOSTILE}
                teams[name] = next(team for team in itertools.count() if team not in foes)
                world.tell(name, world.named(place), "your ships are drawn into a battle")
            ships = {name: [s.name for fleet in fleets if fleet.owner == name for s in fleet.ships] for name in teams}
            found.append(Clash(place, ships, teams))
    return found


def title(world: World, clash: Clash) -> str:
    return f"Year {world.year}: the battle at {world.named(clash.place)}"


def present(world: World, clash: Clash) -> Iterator[tuple[Squadron, Vessel]]:
    """Its ships, but for any that the referee has since taken away."""
    for name, ships in clash.ships.items():
        own = world.empires[name].ships
        yield from (own[ship] for ship in ships if ship in own and own[ship][0].place == clash.place)


def sides(world: World, clash: Clash) -> list[Fleet]:
    """None, if no two enemies are left."""
    found = []
    for name, team in clash.teams.items():
        fleets = (fleet for fleet in world.empires[name].fleets if fleet.place == clash.place)
        berths = [b for fleet in fleets for b in world.law.combatants(world, fleet) if b.name in clash.ships[name]]
        found += [Fleet(name, berths, f"Team {team + 1}")] * bool(berths)
    return found if len({fleet.alliance for fleet in found}) > 1 else []


def secret_of(world: World, clash: Clash, secret: Secret) -> Secret:
    """The same after an undo, so that an undo is no way to roll again. It tells nothing of the campaign's own."""
    return Secret(secret.digest("battle", world.year, clash.place, list(clash.teams)).hex())


def fight(world: World, clash: Clash, secret: Secret) -> list[Account]:
    """By standing orders."""
    if not (fleets := sides(world, clash)):
        clash.settled = True
        return []
    own, matchup = secret_of(world, clash, secret), Matchup(fleets, allow_illegal=True, as_listed=True)
    battle, viewers = matchup.muster(), dict(enumerate(matchup.names)) | {REFEREE: ""}
    for ship in battle.ships:
        ship.tag = own.digest("tag", ship.side, ship.name)[:3].hex().upper()
    narrator = Narrator(matchup.ruleset, battle, Drawn(own, 0), list(viewers))
    narrator.begin()
    while not battle.over:
        narrator.play_round()
    with aftermath(world, clash, secret):
        _bring_back(world, matchup, list(zip(matchup.berths, battle.ships, strict=False)))
    for side, name in enumerate(matchup.names):
        seen = [line.text for line in narrator.lines[side] if line.kind in ("Destroyed", "Left")]
        if len(seen) > MOST_TOLD + 1:
            seen[MOST_TOLD:] = [f"{len(seen) - MOST_TOLD:,} more are seen to fall or leave."]
        world.tell(name, world.named(clash.place), " ".join(seen) or "no ship was seen to fall")
    lines = {name: [[line.round, line.text] for line in narrator.lines[viewer]] for viewer, name in viewers.items()}
    return [{"title": title(world, clash), "lines": lines}]


def take_game(world: World, clash: Clash, secret: Secret, game: Game) -> None:
    """Ships that the referee added in the game are not the campaign's, and stay out of it."""
    if game.log.secret != secret_of(world, clash, secret):
        raise Unusable(f"{game.store.path} is not the game that was handed out for this battle")
    if not game.over:
        raise Refused(f"the battle in {game.store.path} is not over: play on, or stop it with starkeel battle end")
    matchup, battle = game.setting.matchup, game.battle()
    now = {(f.name, b.name): (b.design.substance, b.placement) for f in sides(world, clash) for b in f.berths}
    if now != {(matchup.names[side], b.name): (b.design.substance, b.placement) for side, b in matchup.berths}:
        raise Refused(f"the ships have changed since {game.store.path} was handed out: undo that, or hand it out again")
    with aftermath(world, clash, secret):
        _bring_back(world, matchup, _by_tag(matchup, battle, game.log.entries[0]["tags"]))


def _by_tag(matchup: Matchup, battle: Battle[Any], tags: Sequence[str]) -> list[tuple[tuple[int, Berth], Any]]:
    ships = {ship.tag: ship for ship in battle.ships}
    return [(seat, ships[tag]) for seat, tag in zip(matchup.berths, tags, strict=True)]


def _bring_back(world: World, matchup: Matchup, ships: Sequence[tuple[tuple[int, Berth], Any]]) -> None:
    left = {ship: berth for berth, ship in survivors_among((berth, ship) for (_, berth), ship in ships)}
    fleets = [world.empires[name].ships for name in matchup.names]
    for (side, berth), ship in ships:
        fleet, vessel = fleets[side][berth.name]
        if ship not in left:
            world.strike(fleet, vessel)
            continue
        vessel.condition = write_table(matchup.ruleset.placement(berth.design), left[ship].placement)
        if ship.side != side:
            hand_over(world, fleet, vessel, matchup.names[ship.side])


def hand_over(world: World, fleet: Squadron, vessel: Vessel, empire: str) -> None:
    if empire != fleet.owner:
        world.transfer(fleet, vessel, world.empires[empire].fleet_at(fleet.place, PRIZES))


@contextlib.contextmanager
def aftermath(world: World, clash: Clash, secret: Secret) -> Iterator[None]:
    """The block changes the battle's ships, and their owners are then told."""
    before = [(fleet.owner, ship.name, ship, dict(ship.condition)) for fleet, ship in present(world, clash)]
    yield
    clash.settled, where = True, f"in the battle at {world.named(clash.place)}"
    now = {id(ship): fleet for fleet in world.fleets for ship in fleet.ships}
    for owner, name, ship, condition in before:
        if (fleet := now.get(id(ship))) is None:
            world.tell(owner, name, f"destroyed {where}")
        elif fleet.owner != owner:
            world.tell(owner, name, f"captured {where}")
            world.tell(fleet.owner, ship.name, f"taken as a prize {where}")
        elif ship.condition != condition:
            world.tell(owner, name, f"damaged {where}")
        if fleet:
            dice = Drawn(secret_of(world, clash, secret), 0, f"{owner}: {name}")
            world.law.after_battle(world, fleet, ship, condition, dice)

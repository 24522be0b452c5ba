"""Handing a battle out as a refereed game, finding that game again, and bringing it back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from starkeel.campaign.state.campaign_file import CampaignFile
from starkeel.campaign.turns.battles import battle_name, battle_secret, battle_sides, battle_title
from starkeel.campaign.turns.results import Account, BattleResult, Participant, take_result
from starkeel.core import limits
from starkeel.core.battle.scene import REFEREE, side_letter
from starkeel.core.campaign.records import CampaignBattle
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Remedy, StarkeelError, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.game import Game
from starkeel.storage.saved_game import Location
from starkeel.storage.secret import Secret


def hand_out(file: CampaignFile, world: World, battle: CampaignBattle, path: Location) -> Game:
    """Make a battle's game, and log that the year waits for it."""
    earlier = find_game(file, world, battle)
    if earlier:
        raise Refused(
            f"{battle_name(world, battle)} has been handed out already, as {earlier.store.path}. "
            "To start it afresh, undo that first."
        )

    sides = battle_sides(world, battle)
    battle.aliases = _aliases(world, battle, [side.name for side in sides])
    game = Game.create(
        path,
        [replace(side, name=battle.aliases.get(side.name, side.name)) for side in sides],
        title=battle_title(world, battle)[: limits.NAME_LENGTH],
        allow_illegal=True,
        in_campaign=True,
        secret=battle_secret(world, battle, file.log.secret),
    )

    battle.game = _path_from(file.store.path.absolute().parent, game.store.path.absolute())
    try:
        mark_handed_out(file, world, battle)
    except StarkeelError:
        game.store.delete()
        raise
    return game


def mark_handed_out(file: CampaignFile, world: World, battle: CampaignBattle) -> None:
    """Log that a battle is fought elsewhere, so that the year does not settle it by itself."""
    battle.handed_out = True
    file.save_step("battle", f"the handing out of {battle_name(world, battle)}", world)


def _aliases(world: World, battle: CampaignBattle, empires: Sequence[str]) -> dict[str, str]:
    """A game shows every side's name, so an empire that some cannot identify gets an alias."""
    known_to_all = set(empires)
    for name in empires:
        sightings = world.campaign_rules.sightings(world, world.empires[name])
        identified = {sighting.owner for sighting in sightings if sighting.place == battle.place}
        known_to_all &= identified | {name}
    return {
        name: f"Unidentified {side_letter(side)}"
        for side, name in enumerate(empires)
        if name not in known_to_all
    }


def _path_from(folder: Path, path: Path) -> str:
    """A path within the folder is kept relative, so that the two can be moved together."""
    if path.is_relative_to(folder):
        path = path.relative_to(folder)
    return path.as_posix()


def find_game(
    file: CampaignFile, world: World, battle: CampaignBattle, paths: Iterable[Path] | None = None
) -> Game | None:
    """The game that a battle was handed out as: where it was put, or else among some `paths`."""
    if not battle.handed_out:
        return None
    if paths is None:
        paths = [file.store.path.parent / battle.game] if battle.game else []
    given_name = Path(battle.game).name
    for path in sorted(paths, key=lambda path: path.name != given_name):
        try:
            game = Game(path)
        except Unusable:
            continue  # A game that is gone or damaged can only be handed out again.
        is_its_game = _is_game_of(world, battle, file.log.secret, game)
        if is_its_game and _has_same_ships(world, battle, game):
            return game
    return None


def has_handed_out(file: CampaignFile, game: Game) -> bool:
    """Is the game one of this campaign's battles, of any year?"""
    for entry in reversed(file.log.entries):
        if entry.kind == "battle":
            world = file.world_after(entry)
            if any(_is_game_of(world, battle, file.log.secret, game) for battle in world.clashes):
                return True
    return False


def _is_game_of(world: World, battle: CampaignBattle, secret: Secret, game: Game) -> bool:
    return game.log.secret == battle_secret(world, battle, secret)


def _has_same_ships(world: World, battle: CampaignBattle, game: Game) -> bool:
    """Did the game start with the battle's ships as they are now?"""
    now = [_ships_of(side) for side in battle_sides(world, battle)]
    then = [_ships_of(side) for side in game.setup.matchup.fleets]
    return now == then


def _ships_of(side: Fleet) -> dict[str, object]:
    return {berth.name: (berth.design.canonical_key, berth.placement) for berth in side.berths}


def take_game(world: World, battle: CampaignBattle, secret: Secret, game: Game) -> Account:
    """Settle a battle as its game ended. Ships that were added in the game do not come back."""
    name = game.store.path.name
    if not _is_game_of(world, battle, secret, game):
        raise Unusable(f"{name} is not the game that was handed out for this battle")
    if not game.over:
        stop = Remedy("To stop it where it stands", command="battle end")
        raise Refused(f"the battle in {name} is not over: play on, or stop it", remedy=stop)
    if not _has_same_ships(world, battle, game):
        raise Refused(
            f"the ships have changed since {name} was handed out: undo that, or hand it out again"
        )

    empires = [side.name for side in battle_sides(world, battle)]
    units = {unit.tag: unit for unit in game.battle().ships}
    tags = game.log.entries[0]["tags"]
    ships = [
        Participant(side, berth, units[tag])
        for (side, berth), tag in zip(game.setup.matchup.berths, tags, strict=True)
    ]
    lines = {side: game.report(side, whole=True).lines for side in range(len(empires))}
    lines[REFEREE] = game.report(referee=True, whole=True).lines
    result = BattleResult(empires, ships, game.winners, game.round, lines)
    return take_result(world, battle, secret, result)

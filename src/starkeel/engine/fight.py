"""One battle in plain Python, told roll by roll."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.battle.markers import Marker, markers_in_view
from starkeel.core.battle.scene import REFEREE, Scene, Sightings
from starkeel.core.battle.state import (
    Battle,
    LooksChanged,
    SightChanged,
    Status,
    Unit,
    advance_round,
)
from starkeel.core.battle.story import BATTLE_EVENTS, narrate_battle_event
from starkeel.core.dice import Roll, Table
from starkeel.core.fields import Whole
from starkeel.core.plane.story import PLANE_EVENTS, narrate_plane_event
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.words import as_words
from starkeel.engine.deeds import Deed, own_deed, shared_deed
from starkeel.engine.dice_tables import Seeded, Watched, seed_or_random
from starkeel.engine.matchup import Matchup


class StoryLine(NamedTuple):
    """An event as one viewer is told it. Only the referee's lines have `rolls` and `details`."""

    round: int
    kind: str
    text: str
    rolls: Sequence[Roll] = ()
    details: dict[str, Any] | None = None
    deed: Deed | None = None


class ShipView(NamedTuple):
    """A ship at the end of a round, as one viewer knows it. `side` is None if the ship is not
    identified.
    """

    tag: str
    name: str
    side: int | None
    status: str
    position: tuple[int, int] | None
    facts: dict[str, str]
    auxiliary: bool = False


def ships_in_view(scene: Scene) -> list[ShipView]:
    """The ships in sight, in an order that tells nothing more of them."""
    found = [
        ShipView(
            ship.tag,
            scene.name(ship),
            ship.side if contact.identified else None,
            as_words(ship.status.name),
            contact.position,
            dict(contact.facts),
            ship.auxiliary and contact.identified,
        )
        for ship, contact in scene.contacts.items()
    ]
    return sorted(
        found, key=lambda m: (m.side is None, m.side, "" if m.side is not None else m.tag)
    )


class Narrator:
    """Plays a battle and writes down what each of some viewers witnesses, at the moment it
    happens.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        battle: Battle[Any],
        dice: Table,
        viewers: Sequence[int] = (REFEREE,),
        out: Collection[int] = (),  # as a Scene takes it
    ) -> None:
        self.ruleset = ruleset
        self.battle = battle
        self.table = Watched(dice, self.hear)
        self._sightings: Sightings = {}
        self.scenes = {
            viewer: Scene(battle, ruleset.observe, viewer, self._sightings, out)
            for viewer in viewers
        }
        self.lines: dict[int, list[StoryLine]] = {viewer: [] for viewer in viewers}

    def begin(self) -> None:
        self.ruleset.begin(self.table, self.battle)
        self._look()

    def play_round(self) -> None:
        advance_round(self.table, self.battle, self.ruleset.play_round, self.ruleset.can_hurt)
        self._look()

    def _look(self) -> None:
        self._sightings.clear()
        for scene in self.scenes.values():
            scene.look(self._sightings)

    def _look_at(self, ship: Unit) -> None:
        self._sightings.pop(ship, None)
        for scene in self.scenes.values():
            scene.look_at(ship)

    def hear(self, event: Any, rolls: list[Roll]) -> None:
        if isinstance(event, SightChanged):
            return self._look()
        if isinstance(event, LooksChanged):
            return self._look_at(event.ship)
        for viewer, scene in self.scenes.items():
            scene.rolls = rolls
            scene.pools = self.table.pools
            if line := self._line(event, scene):
                self.lines[viewer].append(line)
        return None

    def _line(self, event: Any, scene: Scene) -> StoryLine | None:
        if isinstance(event, BATTLE_EVENTS):
            text = narrate_battle_event(event, scene)
        elif isinstance(event, PLANE_EVENTS):
            text = narrate_plane_event(event, scene)
        else:
            text = self.ruleset.narrate(event, scene)
        if not text:
            return None

        if isinstance(event, BATTLE_EVENTS + PLANE_EVENTS):
            deed = shared_deed(event, scene, text)
        else:
            deed = own_deed(self.ruleset, event, scene, text)
        kind = type(event).__name__
        if scene.viewer != REFEREE:
            return StoryLine(self.battle.round, kind, text, deed=deed)
        return StoryLine(self.battle.round, kind, text, scene.rolls, _details(event, scene), deed)


def _details(event: Any, scene: Scene) -> dict[str, Any]:
    details: dict[str, Any] = {}
    for key, value in zip(event._fields, event, strict=True):
        if isinstance(value, Enum):
            details[key] = as_words(value.name or "")
        elif value is None or isinstance(value, int):
            details[key] = value
        elif hasattr(value, "name"):
            details[key] = scene.name(value) if hasattr(value, "team") else value.name
    return details


@dataclass(frozen=True)
class Fight:
    matchup: Matchup
    seed: int
    trial: int
    battle: Battle[Any]  # as it ended
    lines: list[StoryLine]
    frames: list[list[ShipView]]  # the ships at the start and after each round
    hulls: list[list[float]]  # likewise, the share of its hull that each side has left
    markers: list[dict[str, Marker]]  # likewise, how the board shows each ship, by its tag

    @property
    def winners(self) -> list[int]:
        """The winning side and its allies; nobody, in a draw."""
        return self.matchup.sides_of(self.battle.winner)


def fight(matchup: Matchup, seed: int | None = None, trial: int = 0) -> Fight:
    """Battle number `trial` of the simulation with this seed."""
    seed = seed_or_random(seed)
    trial = Whole("trial", high=limits.BATTLES).read(trial)
    matchup = matchup.for_trial(seed, trial)
    narrator = Narrator(matchup.ruleset, matchup.muster(), Seeded(seed, trial))
    narrator.begin()
    frames = []
    hulls = []
    markers = []
    while True:
        frames.append(ships_in_view(narrator.scenes[REFEREE]))
        hulls.append([_hull_left(narrator.battle, side) for side in range(len(matchup.fleets))])
        markers.append(markers_in_view(narrator.scenes[REFEREE], matchup.ruleset.marker))
        if narrator.battle.over:
            lines = narrator.lines[REFEREE]
            return Fight(matchup, seed, trial, narrator.battle, lines, frames, hulls, markers)
        narrator.play_round()


def _hull_left(battle: Battle[Any], side: int) -> float:
    ships: list[Unit] = [ship for ship in battle.ships if ship.side == side and not ship.auxiliary]
    left = sum(ship.hull for ship in ships if ship.status != Status.DESTROYED)
    return left / max(1, sum(ship.full_hull for ship in ships))


def fight_out(ruleset: Ruleset, battle: Battle[Any], table: Table) -> None:
    """A whole battle, untold."""
    ruleset.begin(table, battle)
    while not battle.over:
        advance_round(table, battle, ruleset.play_round, ruleset.can_hurt)

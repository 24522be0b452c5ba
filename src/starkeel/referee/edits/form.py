"""What a referee would change on a ship or on the battle, under the names that the sheet uses."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import partial
from typing import Any

from starkeel.core import limits
from starkeel.core.battle.editable import Editable, attribute
from starkeel.core.battle.state import Battle, Status, Unit
from starkeel.core.condition import Points, in_points
from starkeel.core.errors import Unusable
from starkeel.core.fields import Text, Whole, choice_of, enum_member
from starkeel.core.plane.geometry import EDGE
from starkeel.core.plane.state import Mover
from starkeel.core.text.words import as_words, fold, format_value, match_name
from starkeel.referee.edits import values as editing
from starkeel.referee.orders.standing_orders import berths_after
from starkeel.referee.state.setup import GameSetup
from starkeel.storage.log import Entry


class EditForm:
    """The lines for one `ship` of a battle or, with None, for the battle itself.

    `entries` are those of the log that stand.
    """

    def __init__(
        self, setup: GameSetup, entries: Sequence[Entry], battle: Battle[Any], ship: Unit | None
    ) -> None:
        self.setup = setup
        self.ship = ship
        self.thing = ship or battle
        if ship is None:
            lines = [attribute(battle, "round_limit", help="after this round it is a draw")]
        elif setup.ruleset.edit_form:
            lines = [*_of_every_ship(ship), *setup.ruleset.edit_form(battle, ship)]
        else:
            lines = [*_of_every_ship(ship), *_on_the_sheet(setup, entries, battle, ship)]
        self.lines: dict[str, Editable] = {}
        for line in lines:
            self.lines.setdefault(line.field.key, line)

    def values(self) -> dict[str, str]:
        """As they now are, written as `change` reads them."""
        return {name: _written(line.value) for name, line in self.lines.items()}

    def change(self, values: Mapping[str, str]) -> list[str]:
        """Set some values by their names on the form, and say what was done to each."""
        done = []
        for name, raw in values.items():
            line = self.lines[match_name(name, self.lines, "value")]
            value = line.field.read(raw)
            line.set(value)
            done.append(f"{name} from {_written(line.value)} to {_written(value)}")
        return done

    def sort(self, typed: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
        """Divide typed values into those that the form takes, and those for the state's own keys.

        The keys reach values that the form leaves out, and are not held to its bounds.
        """
        keys = editing.places(self.setup, self.thing)
        folded_keys = {fold(key) for key in keys}
        by_name: dict[str, str] = {}
        by_key: dict[str, str] = {}
        for spelling, raw in typed.items():
            name = match_name(spelling, [*self.lines, *keys], "value")
            line = next((line for key, line in self.lines.items() if fold(key) == fold(name)), None)
            if line is None:
                by_key[name] = raw
                continue
            try:
                line.field.read(raw)
                by_name[line.field.key] = raw
            except Unusable:
                if fold(name) not in folded_keys:
                    raise
                by_key[name] = raw
        if self.ship and "hull" not in by_key:
            _match_hull_and_status(self.ship, self.lines, by_name)
        return by_name, by_key


def _match_hull_and_status(
    ship: Unit, lines: Mapping[str, Editable], values: dict[str, str]
) -> None:
    """Add to `values`, so that no ship is destroyed with hull left or fights with none."""
    hull = lines["hull"].field.read(values["hull"]) if "hull" in values else None
    status = lines["status"].field.read(values["status"]) if "status" in values else None
    if status is None:
        if ship.status == Status.DESTROYED and hull is not None and hull > 0:
            values["status"] = "fighting"
    elif hull is None:
        if status == "destroyed" and ship.hull > 0:
            values["hull"] = "0"
        elif status in ("fighting", "stowed") and ship.hull <= 0:
            values["hull"] = "1"
    elif status in ("fighting", "stowed") and hull <= 0:
        raise Unusable("a ship with no hull is destroyed: give it some hull too")


def _written(value: object) -> str:
    return value if isinstance(value, str) else format_value(value).replace(",", "")


def _of_every_ship(ship: Unit) -> Iterator[Editable]:
    def set_status(name: str) -> None:
        ship.status = enum_member(Status, name)

    def set_points(key: str, points: int | Fraction) -> None:
        setattr(ship, key, int(points * ship.GRAIN))

    yield Editable(Text("name"), ship.name, partial(setattr, ship, "name"))
    yield Editable(choice_of(Status, "status"), as_words(ship.status.name), set_status)
    for key, help in {"hull": "0 destroys it, and more brings it back", "full_hull": ""}.items():
        whole = Whole(as_words(key), help, high=limits.COUNT)
        fractional = Points(as_words(key), help, high=limits.COUNT, grain=ship.GRAIN)
        points = in_points(ship, max(0, getattr(ship, key)))
        yield Editable(whole if ship.GRAIN == 1 else fractional, points, partial(set_points, key))
    if isinstance(ship, Mover):
        for key, help in {"x": "its place, from west to east", "y": "from south to north"}.items():
            yield Editable(
                Whole(key, help, low=-EDGE, high=EDGE),
                getattr(ship, key),
                partial(setattr, ship, key),
            )
        yield Editable(Whole("speed", high=EDGE), ship.speed, partial(setattr, ship, "speed"))


def _on_the_sheet(
    setup: GameSetup, entries: Sequence[Entry], battle: Battle[Any], ship: Unit
) -> Iterator[Editable]:
    """Where a rule system has no form: the counts and flags that its sheet or reports name."""
    seen = setup.ruleset.observe(battle, ship, ship.team)
    names = {fold(fact): fact for fact in (seen.facts if seen else ())}
    if berth := berths_after(setup, entries).get(ship.tag):
        stats = berth.design.evaluation.stats
        names |= {fold(key): stat.label or as_words(key) for key, stat in stats.items()}
    for key, place in editing.places(setup, ship).items():
        is_count = isinstance(place.value, int) and not isinstance(place.value, Enum)
        if is_count and fold(key) in names and key not in ("hull", "full_hull"):
            yield attribute(ship, key, names[fold(key)])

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
from starkeel.core.fields import Field, Text, Whole, choice_of, enum_member
from starkeel.core.text.words import as_words, fold, format_value, match_name
from starkeel.referee.edits.values import state_values, under_old_key
from starkeel.referee.orders.standing_orders import berths_after
from starkeel.referee.state.setup import GameSetup
from starkeel.storage.log import Entry


class EditForm:
    """The lines for one `ship` of a battle or, with None, for the battle itself.

    `entries` are those of the log that are in force.
    """

    def __init__(
        self, setup: GameSetup, entries: Sequence[Entry], battle: Battle[Any], ship: Unit | None
    ) -> None:
        self.setup = setup
        self.battle = battle
        self.ship = ship
        if ship is None:
            lines = [attribute(battle, "round_limit", help="after this round it is a draw")]
        elif setup.ruleset.edit_form:
            lines = [*_common_lines(ship), *setup.ruleset.edit_form(battle, ship)]
        else:
            lines = [*_common_lines(ship), *_sheet_lines(setup, entries, battle, ship)]
        self.lines: dict[str, Editable] = {}
        for line in lines:
            self.lines.setdefault(line.field.key, line)

    def values(self) -> dict[str, str]:
        """The values as they now are, written as `change` reads them."""
        return {name: _write(line.value) for name, line in self.lines.items()}

    def change(self, values: Mapping[str, str]) -> list[str]:
        """Set some values by their names on the form, and say what was done to each."""
        done = []
        for name, text in values.items():
            line = self.lines[match_name(name, self.lines, "value")]
            value = line.field.read(text)
            line.set(value)
            done.append(f"{name} from {_write(line.value)} to {_write(value)}")
        return done

    def split(self, typed: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
        """Divide typed values into those that the form takes, and those for the state's own keys.

        The keys reach values that the form leaves out, and are not held to its bounds.
        """
        known = state_values(self.setup, self.ship or self.battle)
        by_name: dict[str, str] = {}
        by_key: dict[str, str] = {}
        for spelling, text in typed.items():
            keys = [*known, *under_old_key(known, spelling)]
            name = match_name(spelling, [*self.lines, *keys], "value")
            line = self._line_named(name)
            if line is None:
                by_key[name] = text
                continue
            try:
                line.field.read(text)
                by_name[line.field.key] = text
            except Unusable:
                if fold(name) not in map(fold, keys):
                    raise
                by_key[name] = text
        if self.ship and "hull" not in by_key:
            self._match_hull_and_status(self.ship, by_name)
        return by_name, by_key

    def _line_named(self, name: str) -> Editable | None:
        return next((line for key, line in self.lines.items() if fold(key) == fold(name)), None)

    def _match_hull_and_status(self, ship: Unit, values: dict[str, str]) -> None:
        """Add to `values`, so that no ship is destroyed with hull left or fights with none."""
        hull = self.lines["hull"].field.read(values["hull"]) if "hull" in values else None
        status = self.lines["status"].field.read(values["status"]) if "status" in values else None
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


def _write(value: object) -> str:
    return value if isinstance(value, str) else format_value(value).replace(",", "")


def _common_lines(ship: Unit) -> Iterator[Editable]:
    """The lines that a ship has in every rule system."""

    def set_status(name: str) -> None:
        ship.status = enum_member(Status, name)

    yield Editable(Text("name"), ship.name, partial(setattr, ship, "name"))
    yield Editable(choice_of(Status, "status"), as_words(ship.status.name), set_status)
    yield _hull_line(ship, "hull", "0 destroys it, and more brings it back")
    yield _hull_line(ship, "full_hull", "")
    yield from ship.position_lines()


def _hull_line(ship: Unit, key: str, help: str) -> Editable:
    def set_points(points: int | Fraction) -> None:
        setattr(ship, key, int(points * ship.GRAIN))

    field: Field
    if ship.GRAIN == 1:
        field = Whole(as_words(key), help, high=limits.COUNT)
    else:
        field = Points(as_words(key), help, high=limits.COUNT, grain=ship.GRAIN)
    return Editable(field, in_points(ship, max(0, getattr(ship, key))), set_points)


def _sheet_lines(
    setup: GameSetup, entries: Sequence[Entry], battle: Battle[Any], ship: Unit
) -> Iterator[Editable]:
    """For a rule system with no form: the counts and flags that its sheet or reports name."""
    names = {}
    if seen := setup.ruleset.observe(battle, ship, ship.team):
        names = {fold(fact): fact for fact in seen.facts}
    if berth := berths_after(setup, entries).get(ship.tag):
        for key, stat in berth.design.evaluation.stats.items():
            names[fold(key)] = stat.label or as_words(key)

    for key, found in state_values(setup, ship).items():
        is_count = isinstance(found.value, int) and not isinstance(found.value, Enum)
        if not is_count or key in ("hull", "full_hull"):
            continue
        for spelling in map(fold, found.every_key):
            if spelling in names:
                yield attribute(ship, key, names[spelling])
                break

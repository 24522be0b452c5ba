"""The part of a Game with which a referee changes it by hand, or takes a change back."""

from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.engine.matchup import Matchup, check_size
from starkeel.files.inputs import Loadable, load_sides
from starkeel.files.loading import wrong_ruleset
from starkeel.referee import corrections
from starkeel.referee.edits.form import EditForm
from starkeel.referee.edits.values import values_as_text
from starkeel.referee.game_reading import ReadableGame, SideName
from starkeel.referee.state.setup import berths_from_data, berths_to_data
from starkeel.referee.state.ship_names import all_ships, ship_named
from starkeel.rulesets import is_same


class EditableGame(ReadableGame):
    # Edits

    def ship_names(self) -> list[str]:
        """Every ship, as `edit` knows it."""
        return list(all_ships(self.battle()))

    def values(self, ship: str | None = None) -> dict[str, str]:
        """What `edit` can change on a ship, or on the battle itself."""
        battle = self.battle()
        return values_as_text(self.setup, ship_named(battle, ship) if ship else battle)

    def edit_form(self, ship: str | None = None) -> EditForm:
        """What a referee would change, under the sheet's names, which `edit` takes too."""
        battle = self.battle()
        unit = ship_named(battle, ship) if ship else None
        return EditForm(self.setup, self.log.in_force(), battle, unit)

    def edit(
        self, ship: str | None, values: Values, *, side: SideName | None = None, note: str = ""
    ) -> str:
        """Set values of a ship or the battle, or hand a ship to a `side`. Returns what was done."""
        if not values and (side is None or not ship):
            raise Unusable("say what to change, such as the hull")
        edit: dict[str, Any] = {}
        if ship:
            edit["ship"] = ship
            if side is not None:
                edit["side"] = self.setup.side(side)
        by_name, by_key = self.edit_form(ship).split(_as_text(values))
        edit["values"] = by_key
        edit["form"] = by_name
        return corrections.save_edit(self.file, edit, note)

    def add(
        self,
        side: SideName,
        ships: Loadable,
        values: Values | None = None,
        *,
        note: str = "",
        allow_illegal: bool = False,
    ) -> str:
        """Add ships to a side. They come under the game's own copy of the rules."""
        fleet = as_fleet(load_sides([ships])[0])
        system = fleet.rules.ruleset
        if system.id == self.setup.ruleset.id and not is_same(system, self.setup.ruleset):
            raise Unusable(wrong_ruleset(system, self.setup.ruleset, fleet.name))
        if not is_same(system, self.setup.ruleset):
            raise Unusable(f"{fleet.name} is for the {system.id} rules, and this game is not")
        berths = berths_to_data(fleet.berths)
        joining = Fleet(fleet.name, berths_from_data(self.setup.rules, berths))
        check_size([joining])
        if Matchup([joining, joining], allow_illegal=allow_illegal).illegal:
            note = f"Illegal, and allowed to fight anyway. {note}".strip()
        edit = {"side": self.setup.side(side), "add": berths, "values": _as_text(values or {})}
        return corrections.save_edit(self.file, edit, note)

    def remove(self, ship: str, *, note: str = "") -> str:
        return corrections.save_edit(self.file, {"ship": ship, "remove": True}, note)

    def remove_side(self, side: SideName, *, note: str = "") -> str:
        """Take out any ships that a side has, and tell everybody that it is out."""
        edit = {"side": self.setup.side(side), "remove": True}
        return corrections.save_edit(self.file, edit, note)

    # Truces

    def make_truce(self, *sides: SideName, note: str = "") -> str:
        """Make some sides, and any allies that they have, one team until the truce is ended."""
        edit = {"truce": sorted({self.setup.side(side) for side in sides})}
        return corrections.save_edit(self.file, edit, note)

    def end_truce(self, *sides: SideName, note: str = "") -> str:
        """Take each of some sides out of its truce or alliance, to fight alone."""
        edit = {"end_truce": sorted({self.setup.side(side) for side in sides})}
        return corrections.save_edit(self.file, edit, note)

    # Going back

    def undo(self, *, step: bool = False, keep_edits: bool = False) -> str:
        """Take back a round or, with `step`, the last lock, edit or end. Returns which it was.

        The edits made since the round go with it, unless `keep_edits` applies them again at once.
        """
        return corrections.undo(self.file, step=step, keep_edits=keep_edits)

    def undo_drops(self, *, keep_edits: bool = False) -> list[str]:
        """What else would go if the last round were taken back."""
        return corrections.undo_drops(self.file, keep_edits=keep_edits)

    def dropped_edits(self) -> list[str]:
        """The edits that an undo dropped, and that `redo_edits` would apply."""
        return [str(entry["text"]) for entry in corrections.dropped_edits(self.history)]

    def redo_edits(self) -> list[str]:
        """Apply the dropped edits again. Returns a line for each, with any that failed last."""
        return corrections.redo_edits(self.file)


def _as_text(values: Values) -> dict[str, str]:
    return {str(key): str(value) for key, value in values.items()}

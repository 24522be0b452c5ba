"""The referee's table of ships, damaged ones too."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from starkeel.campaign.orders.forms import X, Y
from starkeel.campaign.records.base import DESIGN, EMPIRE, NAME, NEW_NAME, RecordTable, read_row
from starkeel.campaign.state.designs import code_of, design_named
from starkeel.campaign.turns.results import PRIZES
from starkeel.core import limits
from starkeel.core.campaign.records import MOST_SHIPS, CampaignFleet, CampaignShip, Empire, Square
from starkeel.core.campaign.rules import load_keys
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Flag, Text, Values, write_table
from starkeel.core.ships.design import Design
from starkeel.core.text.names import Names
from starkeel.core.text.words import fold, match_name
from starkeel.files.spreadsheets.rows import Cell, SpreadsheetRow, to_cell

LEADING_COLUMNS = (
    EMPIRE,
    NAME,
    Text("class"),
    Text("fleet", "named after the ship, if blank", default=""),
    Text("system", "where its whole fleet is; or else give x and y", default=""),
    replace(X, default=None),
    replace(Y, default=None),
)
LOST = Flag("lost", "yes takes it out of the campaign", default=False)
TRAILING_COLUMNS = (
    Text("aboard", "the ship of its fleet that carries it", default=""),
    LOST,
    Text("taken_by", "the empire that it passes to", default=""),
    replace(DESIGN, help="only where it is not as its class would now be built", default=""),
    NEW_NAME,
)
PLACE_COLUMNS = ("system", "x", "y")

Key = tuple[str, str]  # an empire's name, and the folded name of one of its ships or fleets


class DeferredRow(NamedTuple):
    """A row whose ship goes aboard another, is lost or is taken once all the rows are in."""

    row: SpreadsheetRow
    key: Key
    values: Values


class ShipTable(RecordTable):
    KEYS = ("empire", "name")
    NOUN = "ship"

    def __init__(self, world: World, reason: str = "") -> None:
        super().__init__(world, reason)
        self.ships: dict[Key, tuple[CampaignFleet, CampaignShip]] = {}
        self.fleets: dict[Key, CampaignFleet] = {}
        self.fleet_squares: dict[Key, Square] = {}  # where the rows so far have put each fleet
        self.deferred: list[DeferredRow] = []
        self.design_numbers: dict[tuple[str, Path | None], int] = {}  # by a cell and its folder
        self.checked_designs: set[int] = set()  # those known to have few enough parts

    @cached_property
    def fields(self) -> Sequence[Field]:
        placement = self.world.rules.ruleset.placement(Design.read(self.world.rules, {}))
        lasting = [
            field for field in placement if field.key not in self.world.campaign_rules.FLEETING
        ]
        return [*LEADING_COLUMNS, *lasting, *self.world.campaign_rules.MARKS, *TRAILING_COLUMNS]

    def rows(self) -> Iterator[dict[str, Cell]]:
        return (self.row(fleet, ship) for fleet in self.world.fleets for ship in fleet.ships)

    def row(self, fleet: CampaignFleet, ship: CampaignShip) -> dict[str, Cell]:
        system = self.world.system_at(fleet.place)
        x, y = fleet.place
        place: Values = {"system": system.name} if system else {"x": x, "y": y}
        row = {
            "empire": fleet.owner,
            "name": ship.name,
            "class": ship.kind,
            "fleet": fleet.name,
            **place,
            **ship.condition,
            **ship.marks,
            "aboard": ship.carrier,
            "design": self._design_cell(fleet, ship),
        }
        return {key: to_cell(value) for key, value in row.items()}

    def _design_cell(self, fleet: CampaignFleet, ship: CampaignShip) -> str:
        """A share code; or nothing, if the ship is as its class would now be built."""
        world = self.world
        empire = world.empires[fleet.owner]

        def own_code() -> str:
            if ship.kind in empire.classes:
                usual = world.as_built(empire, ship.kind)
                if world.berth(fleet, ship).design.canonical_key == usual.canonical_key:
                    return ""
            return code_of(world, ship.design)

        key = ("own design", empire.name, ship.design, empire.classes.get(ship.kind))
        return world.memo.recall(key, own_code)

    def take(self, rows: Sequence[SpreadsheetRow]) -> None:
        """Ships are lost or taken last: the captives first, while they are still in their fleet."""

        def is_free(deferred: DeferredRow) -> bool:
            _, ship = self.ships[deferred.key]
            return not ship.carrier

        super().take(rows)
        for row, key, values in sorted(self.deferred, key=is_free):
            fleet, ship = self.ships[key]
            with row.located():
                if values["lost"]:
                    self.world.remove_ship(fleet, ship)
                elif values["taken_by"]:
                    self._hand_over(fleet, ship, values)

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        for fleet in self.world.fleets:
            self.fleets[fleet.owner, fold(fleet.name)] = fleet
            for ship in fleet.ships:
                self.ships[fleet.owner, fold(ship.name)] = (fleet, ship)
        self._check_ship_limit(rows)
        super().put_all(rows)
        for row, key, values in self.deferred:
            with row.located():
                _put_aboard(*self.ships[key], values["aboard"])

    def _check_ship_limit(self, rows: Sequence[SpreadsheetRow]) -> None:
        """Refuse too many ships before any of the slow work is done."""
        ships = set(self.ships)
        for row in rows:
            with row.located():
                key = self.empire(row).name, fold(row.cells.get("name", ""))
                if read_row([LOST], row)["lost"]:
                    ships.discard(key)
                else:
                    ships.add(key)
        limits.at_most(MOST_SHIPS, len(ships), "ships in a campaign")

    def _hand_over(self, fleet: CampaignFleet, ship: CampaignShip, values: Values) -> None:
        """A fleet or a place that the row changes is the one under its new owner."""
        captor = self.world.empires[match_name(values["taken_by"], self.world.empires, "empire")]
        if captor.name == fleet.owner:
            return
        place = self._place(values) or fleet.place
        name = PRIZES if fold(values["fleet"]) in ("", fold(fleet.name)) else values["fleet"]
        named = [each for each in captor.fleets if fold(each.name) == fold(name) and name != PRIZES]
        to = named[0] if named and place == fleet.place else captor.fleet_at(place, name)
        self.world.transfer(fleet, ship, to)
        self.touch(captor.name, ship.name)

    def put(self, row: SpreadsheetRow) -> None:
        world = self.world
        empire = self.empire(row)
        folded_name = fold(row.cells.get("name", ""))
        key = (empire.name, folded_name)
        old = self.ships.get(key)

        # Read the row over the one that the ship had, but for its place.
        before = self.row(*old) if old else {}
        if not old and not row.cells.get("class"):
            self._refuse_anothers_ship(empire, folded_name)
        if old and "class" in row.cells and fold(row.cells["class"]) != fold(str(before["class"])):
            row = self._for_new_class(row, before)
        unplaced = {column: cell for column, cell in before.items() if column not in PLACE_COLUMNS}
        values = read_row([*LEADING_COLUMNS, *TRAILING_COLUMNS], row, unplaced)

        # Find the ship, or make it, and put it in its fleet. A captured one is moved later.
        if old:
            fleet, ship = old
            if fold(values["taken_by"]) in ("", fold(empire.name)):
                new_fleet = self._fleet(empire, values, fleet)
                self._transfer(fleet, ship, new_fleet)
                fleet = new_fleet
        else:
            fleet = self._fleet(empire, values, None)
            ship = CampaignShip(values["name"], "", 0)
            fleet.ships.append(ship)
            self.ships[key] = (fleet, ship)

        # A ship of a new design starts as good as new, with the load that it had.
        if (
            not old
            or fold(values["class"]) != fold(ship.kind)
            or values["design"] != before["design"]
        ):
            self._set_class(empire, ship, values, row)
            loads = load_keys(world.campaign_rules)
            before = {column: before[column] for column in loads if column in before}
            self.touch(empire.name, ship.name)

        # Set its condition.
        if not values["lost"]:
            placement = world.placement(ship.design)
            marks = world.campaign_rules.MARKS
            ship.condition = write_table(placement, read_row(placement, row, before))
            ship.marks = write_table(marks, read_row(marks, row, before))
            world.campaign_rules.complete(world, fleet, ship)

        leaves = values["lost"] or values["taken_by"]
        if leaves or values["aboard"] or ship.carrier:
            self.deferred.append(DeferredRow(row, key, values))
        if leaves or {**self.row(fleet, ship), "aboard": values["aboard"]} != before:
            self.touch(empire.name, ship.name)

    def _refuse_anothers_ship(self, empire: Empire, folded_name: str) -> None:
        for (owner, name), (_, ship) in self.ships.items():
            if name == folded_name:
                raise Unusable(
                    f"{ship.name} is a ship of {owner}. To hand it over, give that empire, with "
                    f'{empire.name} under "taken by". To add another ship, give its class.'
                )

    def _for_new_class(self, row: SpreadsheetRow, before: Mapping[str, Cell]) -> SpreadsheetRow:
        """Take the old design out of a row, and the hull, damage and crew that a copy brings."""
        cells = dict(row.cells)
        if cells.get("design", before["design"]) == before["design"]:
            cells["design"] = ""
        kept = {field.key for field in (*LEADING_COLUMNS, *TRAILING_COLUMNS)} | set(
            load_keys(self.world.campaign_rules)
        )
        condition = [column for column in cells if column not in kept]
        unchanged = [column for column in condition if cells[column] == str(before.get(column, ""))]
        if row.line or len(unchanged) > 1:
            cells = {column: text for column, text in cells.items() if column not in unchanged}
        return row._replace(cells=cells)

    def _transfer(self, fleet: CampaignFleet, ship: CampaignShip, to: CampaignFleet) -> None:
        for moved in self.world.transfer(fleet, ship, to):
            self.ships[to.owner, fold(moved.name)] = (to, moved)
        if not fleet.ships:
            del self.fleets[fleet.owner, fold(fleet.name)]

    def _set_class(
        self, empire: Empire, ship: CampaignShip, values: Values, row: SpreadsheetRow
    ) -> None:
        world = self.world
        if values["taken_by"] and values["class"] not in Names(empire.classes):
            empire = world.empires[match_name(values["taken_by"], world.empires, "empire")]
        if values["design"]:
            ship.kind = Names(empire.classes).spelled(values["class"])
            key = (values["design"], row.folder)
            if key not in self.design_numbers:
                self.design_numbers[key] = world.keep(design_named(world, *key))
            ship.design = self.design_numbers[key]
        else:
            ship.kind = match_name(values["class"], empire.classes, f"class of {empire.name}")
            ship.design = world.number_as_built(empire, ship.kind)
        if ship.design not in self.checked_designs:
            limits.at_most(
                limits.LINES,
                world.rules.ruleset.pieces(world.design(ship.design)),
                "parts in a ship",
            )
            self.checked_designs.add(ship.design)

    def _place(self, values: Values) -> Square | None:
        place = values["x"], values["y"]
        if values["system"]:
            system = self.world.system_named(values["system"])
            if place not in ((None, None), system.place):
                raise Unusable(
                    f"{system.name} is at {system.place}: give a system, or else x and y"
                )
            return system.place
        if place.count(None) == 1:
            raise Unusable("give both x and y")
        return None if None in place else place

    def _fleet(self, empire: Empire, values: Values, was: CampaignFleet | None) -> CampaignFleet:
        """The fleet that a row names. Only the row of a ship that `was` in it can move it."""
        name = values["fleet"] or values["name"]
        key = (empire.name, fold(name))
        fleet = self.fleets.get(key)

        place = self._place(values)
        if place is None:
            home = fleet or was
            if home is None:
                raise Unusable("say where it is: give a system, or else x and y")
            place = home.place

        # The first row to name a fleet settles where it is.
        self.fleet_squares.setdefault(key, fleet.place if fleet and fleet is not was else place)
        if self.fleet_squares[key] != place:
            raise Unusable(f"the fleet {name} is in two places")

        if fleet is None:
            fleet = empire.new_fleet(place, name)
            self.fleets[key] = fleet
        fleet.place = place
        return fleet

    def remove(self, row: SpreadsheetRow) -> None:
        name = match_name(read_row([NAME], row)["name"], self.empire(row).ships, "ship")
        self.take([SpreadsheetRow({"empire": row.cells["empire"], "name": name, "lost": "yes"})])


def _put_aboard(fleet: CampaignFleet, ship: CampaignShip, carrier: str) -> None:
    """Put a ship aboard a carrier of its fleet or, with no carrier, let it go."""
    ship.carrier = ""
    if carrier:
        if any(other.carrier == ship.name for other in fleet.ships):
            raise Unusable(f"{ship.name} carries a ship, and so cannot be aboard one")
        others = [other.name for other in fleet.ships if other is not ship and not other.carrier]
        ship.carrier = match_name(carrier, others, "carrier in its fleet")

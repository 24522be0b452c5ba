"""The referee's table of ships, damaged ones too."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from starkeel.campaign.orders.forms import X, Y
from starkeel.campaign.records.base import DESIGN, EMPIRE, NAME, NEW_NAME, RecordTable, read_row
from starkeel.campaign.state.designs import code_of, design_named
from starkeel.campaign.turns.battles import PRIZES
from starkeel.core import limits
from starkeel.core.campaign.world import MOST_SHIPS, CampaignFleet, CampaignShip, Empire, Square
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Flag, Text, Values, write_table
from starkeel.core.ships.design import Design
from starkeel.core.text.names import Names
from starkeel.core.text.words import fold, match_name
from starkeel.files.spreadsheets.rows import Cell, SpreadsheetRow, to_cell

WHO = (
    *(EMPIRE, NAME, Text("class")),
    Text("fleet", "named after the ship, if blank", default=""),
    Text("system", "where its whole fleet is; or else give x and y", default=""),
    *(replace(X, default=None), replace(Y, default=None)),
)
LOST = Flag("lost", "yes takes it out of the campaign", default=False)
REST = (
    Text("aboard", "the ship of its fleet that carries it", default=""),
    LOST,
    Text("taken_by", "the empire that it passes to", default=""),
    replace(DESIGN, help="only where it is not as its class would now be built", default=""),
    NEW_NAME,
)


class Ships(RecordTable):
    KEYS = ("empire", "name")
    NOUN = "ship"

    @cached_property
    def fields(self) -> Sequence[Field]:
        placement = self.world.rules.ruleset.placement(Design.read(self.world.rules, {}))
        lasting = [
            field for field in placement if field.key not in self.world.campaign_rules.FLEETING
        ]
        return [*WHO, *lasting, *self.world.campaign_rules.MARKS, *REST]

    def rows(self) -> Iterator[dict[str, Cell]]:
        return (self.row(fleet, ship) for fleet in self.world.fleets for ship in fleet.ships)

    def row(self, fleet: CampaignFleet, ship: CampaignShip) -> dict[str, Cell]:
        system = self.world.system_at(fleet.place)
        row: Values = {
            "empire": fleet.owner,
            "name": ship.name,
            "class": ship.kind,
            "fleet": fleet.name,
            **({"system": system.name} if system else {"x": fleet.place[0], "y": fleet.place[1]}),
            **ship.condition,
            **ship.marks,
            "aboard": ship.carrier,
            "design": self._code(fleet, ship),
        }
        return {key: to_cell(value) for key, value in row.items()}

    def _code(self, fleet: CampaignFleet, ship: CampaignShip) -> str:
        world = self.world
        empire = self.world.empires[fleet.owner]

        def own_code() -> str:
            usual = ship.kind in empire.classes and world.as_built(empire, ship.kind).canonical_key
            same = world.berth(fleet, ship).design.canonical_key == usual
            return "" if same else code_of(world, ship.design)

        return world.memo.recall(
            ("own design", empire.name, ship.design, empire.classes.get(ship.kind)), own_code
        )

    def take(self, rows: Sequence[SpreadsheetRow]) -> None:
        """A ship is lost or taken only when all the rows are in."""
        super().take(rows)
        for row, key, values in sorted(
            self.later, key=lambda each: not self.known[each[1]][1].carrier
        ):
            with row.located():
                self._dispose_of(*self.known[key], values)

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        self.known = {
            (f.owner, fold(ship.name)): (f, ship) for f in self.world.fleets for ship in f.ships
        }
        self.fleets = {(fleet.owner, fold(fleet.name)): fleet for fleet in self.world.fleets}
        # Where the rows so far have said that each fleet is
        self.placed: dict[tuple[str, str], Square] = {}
        self.later: list[tuple[SpreadsheetRow, tuple[str, str], Values]] = []
        self.numbers: dict[tuple[str, Path | None], int] = {}  # of the designs that the rows name
        self.counted: set[int] = set()  # the designs that are known to have few enough parts
        self._check_room(rows)
        super().put_all(rows)
        for row, key, values in self.later:
            with row.located():
                _put_aboard(*self.known[key], values["aboard"])

    def _check_room(self, rows: Sequence[SpreadsheetRow]) -> None:
        """Before any of the slow work."""
        ships = set(self.known)
        for row in rows:
            with row.located():
                key = self.empire(row).name, fold(row.cells.get("name", ""))
                if read_row([LOST], row)["lost"]:
                    ships.discard(key)
                else:
                    ships.add(key)
        limits.at_most(MOST_SHIPS, len(ships), "ships in a campaign")

    def _dispose_of(self, fleet: CampaignFleet, ship: CampaignShip, values: Values) -> None:
        """Captives come before their carriers, so each ship is still in its fleet."""
        if values["lost"]:
            self.world.remove_ship(fleet, ship)
        elif values["taken_by"]:
            self._hand_over(fleet, ship, values)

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
        old = self.known.get(key := (empire.name, fold(row.cells.get("name", ""))))
        before = self.row(*old) if old else {}
        if not old and not row.cells.get("class"):
            self._refuse_anothers_ship(empire, key[1])
        if old and fold(row.cells.get("class", old[1].kind)) != fold(old[1].kind):
            row = self._for_new_class(row, before)
        values = read_row(
            [*WHO, *REST], row, {k: v for k, v in before.items() if k not in ("system", "x", "y")}
        )

        # Find the ship, or make it, and put it in its fleet.
        if old and fold(values["taken_by"]) not in ("", fold(empire.name)):
            fleet, ship = old
        elif old:
            fleet = self._fleet(empire, values, old[0])
            ship = self._moved(*old, fleet)
        else:
            fleet = self._fleet(empire, values, None)
            ship = CampaignShip(values["name"], "", 0)
            fleet.ships.append(ship)
            self.known[key] = fleet, ship

        # A ship of a new design starts as good as new, with the load that it had.
        if not old or (fold(values["class"]), values["design"]) != (
            fold(ship.kind),
            before["design"],
        ):
            self._classify(empire, ship, values, row)
            before = {
                column: before[column] for column in world.campaign_rules.LOADS if column in before
            }
            self.touch(empire.name, ship.name)

        if not values["lost"]:
            placement = world.placement(ship.design)
            ship.condition = write_table(placement, read_row(placement, row, before))
            ship.marks = write_table(
                world.campaign_rules.MARKS, read_row(world.campaign_rules.MARKS, row, before)
            )
            world.campaign_rules.complete(world, fleet, ship)
        leaves = values["lost"] or values["taken_by"]
        if leaves or values["aboard"] or ship.carrier:
            self.later.append((row, key, values))
        if leaves or self.row(fleet, ship) | {"aboard": values["aboard"]} != before:
            self.touch(empire.name, ship.name)

    def _refuse_anothers_ship(self, empire: Empire, folded_name: str) -> None:
        for (owner, name), (_, ship) in self.known.items():
            if name == folded_name:
                raise Unusable(
                    f"{ship.name} is a ship of {owner}. To hand it over, give that empire, with "
                    f'{empire.name} under "taken by". To add another ship, give its class.'
                )

    def _for_new_class(self, row: SpreadsheetRow, before: Mapping[str, Cell]) -> SpreadsheetRow:
        """Without the old design, nor the hull, damage and crew that a copied row brings."""
        cells = dict(row.cells)
        if cells.get("design", before["design"]) == before["design"]:
            cells["design"] = ""
        kept = {field.key for field in (*WHO, *REST)} | set(self.world.campaign_rules.LOADS)
        condition = [column for column in cells if column not in kept]
        unchanged = [column for column in condition if cells[column] == str(before.get(column, ""))]
        if row.line or len(unchanged) > 1:
            cells = {column: text for column, text in cells.items() if column not in unchanged}
        return row._replace(cells=cells)

    def _moved(self, fleet: CampaignFleet, ship: CampaignShip, to: CampaignFleet) -> CampaignShip:
        self.known |= {
            (to.owner, fold(each.name)): (to, each) for each in self.world.transfer(fleet, ship, to)
        }
        if not fleet.ships:
            del self.fleets[fleet.owner, fold(fleet.name)]
        return ship

    def _classify(
        self, empire: Empire, ship: CampaignShip, values: Values, row: SpreadsheetRow
    ) -> None:
        world = self.world
        if values["taken_by"] and values["class"] not in Names(empire.classes):
            empire = world.empires[match_name(values["taken_by"], world.empires, "empire")]
        if values["design"]:
            ship.kind = Names(empire.classes).spelled(values["class"])
            if (key := (values["design"], row.folder)) not in self.numbers:
                self.numbers[key] = world.keep(design_named(world, *key))
            ship.design = self.numbers[key]
        else:
            ship.kind = match_name(values["class"], empire.classes, f"class of {empire.name}")
            ship.design = world.number_as_built(empire, ship.kind)
        if ship.design not in self.counted:
            limits.at_most(
                limits.LINES,
                world.rules.ruleset.pieces(world.design(ship.design)),
                "parts in a ship",
            )
            self.counted.add(ship.design)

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
        """Only the row of a ship that is in a fleet already can move that fleet."""
        name = values["fleet"] or values["name"]
        fleet = self.fleets.get(key := (empire.name, fold(name)))
        home = fleet or was
        if not (place := self._place(values) or (home and home.place)):
            raise Unusable("say where it is: give a system, or else x and y")
        settled = fleet.place if fleet and fleet is not was else place
        if self.placed.setdefault(key, settled) != place:
            raise Unusable(f"the fleet {name} is in two places")
        self.fleets[key] = fleet or empire.new_fleet(place, name)
        self.fleets[key].place = place
        return self.fleets[key]

    def remove(self, row: SpreadsheetRow) -> None:
        name = match_name(read_row([NAME], row)["name"], self.empire(row).ships, "ship")
        self.take([SpreadsheetRow({"empire": row.cells["empire"], "name": name, "lost": "yes"})])


def _put_aboard(fleet: CampaignFleet, ship: CampaignShip, carrier: str) -> None:
    """Or, with no carrier, let it go."""
    ship.carrier = ""
    if carrier:
        if any(other.carrier == ship.name for other in fleet.ships):
            raise Unusable(f"{ship.name} carries a ship, and so cannot be aboard one")
        others = [other.name for other in fleet.ships if other is not ship and not other.carrier]
        ship.carrier = match_name(carrier, others, "carrier in its fleet")

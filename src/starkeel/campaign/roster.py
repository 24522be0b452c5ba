"""The referee's table of ships, damaged ones too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from starkeel.campaign.battles import hand_over
from starkeel.campaign.designs import design_named
from starkeel.campaign.orders import X, Y
from starkeel.campaign.records import DESIGN, EMPIRE, NAME, Records, read_row, spelled
from starkeel.campaign.spreadsheets import Cell, Row, cell
from starkeel.core import limits
from starkeel.core.campaign import MOST_SHIPS, Empire, Place, Squadron, Vessel
from starkeel.core.design import Design
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Flag, Text, Values, write_table
from starkeel.core.words import fold, match
from starkeel.files.saving import share_code

WHO = (
    *(EMPIRE, NAME, Text("class")),
    Text("fleet", "named after the ship, if blank", default=""),
    Text("system", "where its whole fleet is; or else give x and y", default=""),
    *(replace(X, default=None), replace(Y, default=None)),
)
REST = (
    Text("aboard", "the ship of its fleet that carries it", default=""),
    Flag("lost", "yes takes it out of the campaign", default=False),
    Text("taken_by", "the empire that it passes to", default=""),
    replace(DESIGN, help="only where it is not as its class would now be built", default=""),
)


class Ships(Records):
    KEYS = ("empire", "name")

    @cached_property
    def fields(self) -> Sequence[Field]:
        placement = self.world.rules.ruleset.placement(Design.read(self.world.rules, {}))
        lasting = [field for field in placement if field.key not in self.world.law.FLEETING]
        return [*WHO, *lasting, *self.world.law.MARKS, *REST]

    def rows(self) -> Iterator[dict[str, Cell]]:
        return (self.row(fleet, ship) for fleet in self.world.fleets for ship in fleet.ships)

    def row(self, fleet: Squadron, ship: Vessel) -> dict[str, Cell]:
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
        return {key: cell(value) for key, value in row.items()}

    def _code(self, fleet: Squadron, ship: Vessel) -> str:
        world, empire = self.world, self.world.empires[fleet.owner]
        if (key := ("code", empire.name, ship.design, empire.classes.get(ship.kind))) not in world.memo:
            usual = ship.kind in empire.classes and world.as_built(empire, ship.kind).substance
            same = world.berth(fleet, ship).design.substance == usual
            world.memo[key] = "" if same else share_code(world.design(ship.design))
        return str(world.memo[key])

    def take(self, rows: Sequence[Row]) -> None:
        """A ship can be put aboard, lost or taken only when all the rows are in."""
        self.placed, self.last = dict[tuple[str, str], Place](), list[tuple[Row, Empire, Vessel, Values]]()
        self.known = {(f.owner, fold(ship.name)): (f, ship) for f in self.world.fleets for ship in f.ships}
        super().take(rows)
        limits.at_most(MOST_SHIPS, sum(len(fleet.ships) for fleet in self.world.fleets), "ships in a campaign")
        for row, empire, ship, values in self.last:
            with row.located():
                ship.carrier = ""
                if values["aboard"]:
                    ships = empire.ships[ship.name][0].ships
                    if any(other.carrier == ship.name for other in ships):
                        raise Unusable(f"{ship.name} carries a ship, and so cannot be aboard one")
                    others = [other.name for other in ships if other is not ship and not other.carrier]
                    ship.carrier = match(values["aboard"], others, "carrier in its fleet")
        for row, empire, ship, values in sorted(self.last, key=lambda last: not last[2].carrier):
            with row.located():
                if values["lost"] and ship.name in empire.ships:
                    self.world.strike(*empire.ships[ship.name])
                elif values["taken_by"] and ship.name in empire.ships:
                    captor = match(values["taken_by"], self.world.empires, "empire")
                    hand_over(self.world, *empire.ships[ship.name], captor)
                    self.touch(captor, ship.name)

    def put(self, row: Row) -> None:
        world, empire = self.world, self.empire(row)
        old = self.known.get((empire.name, fold(row.cells.get("name", ""))))
        before = self.row(*old) if old else {}
        values = read_row([*WHO, *REST], row, {k: v for k, v in before.items() if k not in ("system", "x", "y")})
        fleet = self._fleet(empire, values, old[0] if old else None)
        ship = old[1] if old else Vessel(values["name"], "", 0)
        if not old:
            fleet.ships.append(ship)
        elif not any(ship is each for each in fleet.ships):
            world.transfer(empire.ships[ship.name][0], ship, fleet)
        if not old or (fold(values["class"]), values["design"]) != (fold(ship.kind), before["design"]):
            self._classify(empire, ship, values, row)
            before = {}
        placement = world.rules.ruleset.placement(world.design(ship.design))
        if not values["lost"]:
            ship.condition = write_table(placement, read_row(placement, row, before))
            ship.marks = write_table(world.law.MARKS, read_row(world.law.MARKS, row, before))
            world.law.complete(world, fleet, ship)
        if values["aboard"] or ship.carrier or values["lost"] or values["taken_by"]:
            self.last.append((row, empire, ship, values))
        if values["lost"] or values["taken_by"] or self.row(fleet, ship) | {"aboard": values["aboard"]} != before:
            self.touch(empire.name, ship.name)

    def _classify(self, empire: Empire, ship: Vessel, values: Values, row: Row) -> None:
        if values["design"]:
            ship.kind = spelled(values["class"], empire.classes)
            ship.design = self.world.keep(design_named(self.world, values["design"], row.folder))
        else:
            ship.kind = match(values["class"], empire.classes, f"class of {empire.name}")
            ship.design = self.world.keep(self.world.as_built(empire, ship.kind))
        limits.at_most(limits.LINES, self.world.rules.ruleset.pieces(self.world.design(ship.design)), "parts in a ship")

    def _place(self, values: Values) -> Place | None:
        place = values["x"], values["y"]
        if values["system"]:
            system = self.world.systems[match(values["system"], self.world.systems, "system")]
            if place not in ((None, None), system.place):
                raise Unusable(f"{system.name} is at {system.place}: give a system, or else x and y")
            return system.place
        if place.count(None) == 1:
            raise Unusable("give both x and y")
        return None if None in place else place

    def _fleet(self, empire: Empire, values: Values, was: Squadron | None) -> Squadron:
        """Only the row of a ship that is in a fleet already can move that fleet."""
        fleets = {fleet.name: fleet for fleet in empire.fleets}
        name = spelled(values["fleet"] or values["name"], fleets)
        fleet = fleets.get(name, was)
        if not (place := self._place(values) or (fleet and fleet.place)):
            raise Unusable("say where it is: give a system, or else x and y")
        settled = fleet.place if fleet and fleet is not was else place
        if self.placed.setdefault((empire.name, name), settled) != place:
            raise Unusable(f"the fleet {name} is in two places")
        if name in fleets:
            fleets[name].place = place
        return empire.fleet_at(place, name)

    def remove(self, row: Row) -> None:
        name = match(read_row([NAME], row)["name"], self.empire(row).ships, "ship")
        self.take([Row({"empire": row.cells["empire"], "name": name, "lost": "yes"})])

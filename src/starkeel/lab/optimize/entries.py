"""Finalists as a player would keep them: named, and with the ships that they bring to each foe."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet, number_duplicates
from starkeel.lab.search.fleet_design import FleetDesign, FleetLimits
from starkeel.lab.search.judging.candidates import Candidate
from starkeel.lab.search.judging.goals import Foe
from starkeel.lab.search.naming import name_designs


class Contender(NamedTuple):
    design: Design  # of a fleet, the first
    fleets: Sequence[Fleet]  # by foe: copies that match a foe's price differ in number
    is_fleet: bool

    @property
    def name(self) -> str:
        return self.fleets[0].name if self.is_fleet else self.design.name


def entry_for(side: Design | Fleet, foes: Sequence[Foe], as_fleet: bool) -> Contender:
    """A design alone or as copies, or a fleet as it is."""
    if isinstance(side, Fleet):
        return Contender(side.designs[0], [replace(side, alliance="")] * len(foes), is_fleet=True)
    fleets = [foe.plan.fleet(side) for foe in foes]
    if as_fleet:
        fleets = [replace(fleet, name=f"{side.name} Fleet") for fleet in fleets]
    return Contender(side, fleets, as_fleet)


def named_entries(
    finalists: Sequence[Candidate],
    foes: Sequence[Foe],
    as_fleet: bool,
    limits: FleetLimits | None,
    start: Design | Fleet | None,
) -> list[Contender]:
    """Designs that differ only in their orders share a name, unless they are in one fleet.

    Those that are still as they were in a starting fleet keep their names.
    """
    designs = {}
    for finalist in finalists:
        designs.update({_hardware(design): design for design in finalist.designs})
    names = dict(zip(designs, name_designs(list(designs.values())), strict=True))
    if isinstance(start, Fleet):
        names.update({_hardware(design): design.name for design in start.designs})

    if limits is None:
        lone = [each.design.but(name=names[_hardware(each.design)]) for each in finalists]
        return [entry_for(design, foes, as_fleet) for design in lone]
    fleets = [_named_fleet(each.fleet, names) for each in finalists if each.fleet]
    entries = []
    for fleet, name in zip(fleets, _fleet_names(fleets), strict=True):
        named = replace(fleet.fleet, name=name, budget=limits.budget)
        entries.append(entry_for(named, foes, as_fleet))
    return entries


def _hardware(design: Design) -> str:
    return design.but(orders=None).canonical_key


def _named_fleet(fleet: FleetDesign, names: Mapping[str, str]) -> FleetDesign:
    """Like designs get letters, since the ships of a class get numbers."""
    wanted = [names[_hardware(design)] for design in fleet.designs]
    designs = []
    for index, (design, name) in enumerate(zip(fleet.designs, wanted, strict=True)):
        letter = f" {ascii_uppercase[wanted[:index].count(name)]}" if wanted.count(name) > 1 else ""
        designs.append(design.but(name=name + letter))
    return fleet.with_designs(designs)


def _fleet_names(fleets: Sequence[FleetDesign]) -> list[str]:
    """Each is called after the class that it spends most on, of those not used for another."""
    names: list[str] = []
    for fleet in fleets:
        dearest_first = sorted(fleet.classes, key=lambda purchase: -purchase.price)
        choices = [f"{purchase.design.name} Fleet" for purchase in dearest_first]
        unused = [name for name in choices if name not in names]
        names.append((unused or choices)[0])
    return number_duplicates(names)


def as_successor(entry: Contender, start: Design | Fleet, foes: Sequence[Foe]) -> Contender:
    """The winner takes over the name of what it improves on, and a design's notes too."""
    if isinstance(start, Fleet):
        return entry_for(replace(entry.fleets[0], name=start.name), foes, entry.is_fleet)
    notes = {line.part: line.notes for line in start["parts"]}
    lines = tuple(line._replace(notes=notes.pop(line.part, "")) for line in entry.design["parts"])
    design = entry.design.but(name=start["name"], notes=start["notes"], parts=lines)
    return entry_for(design, foes, entry.is_fleet)

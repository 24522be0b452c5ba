"""Edits that went when a year or a battle was undone, and applying them again.

An edit is known by the difference between the states before and after it. Only the cells that it
changed are set again, so whatever else has happened to a row since then is kept.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from starkeel.campaign.records.base import RecordTable
from starkeel.campaign.records.tables import TABLES
from starkeel.campaign.state.renaming import rename
from starkeel.core.campaign.world import Rename, World
from starkeel.core.errors import Unusable
from starkeel.core.text.words import match_name
from starkeel.files.spreadsheets.rows import SpreadsheetRow
from starkeel.storage.log import Entry, Log

Cells = dict[str, str]
Rows = dict[tuple[str, ...], Cells]  # by the cells that a row is known by
PLACE = ("system", "x", "y")
BUILT_AS = "built as"  # beside a ship's cells: the number of its design


class DroppedEdit(NamedTuple):
    """`before` is the entry whose state it changed, and `undo` the one that had it dropped."""

    entry: Entry
    before: Entry
    undo: Entry


def describe_entry(entry: Entry) -> str:
    """What an entry did, and why."""
    reason = entry.data.get("reason")
    return f"{entry['text']}: {reason}" if reason else str(entry["text"])


def dropped_edits(log: Log) -> list[DroppedEdit]:
    """Those that were undone on the way to a year or a battle, and have not been made again."""
    in_force: list[Entry] = []
    dropped: list[DroppedEdit] = []
    on_the_way: list[DroppedEdit] = []
    for entry in log:
        if entry.kind != "undo":
            in_force.append(entry)
            on_the_way = []
            made_again = [
                each for each in dropped if describe_entry(each.entry) == describe_entry(entry)
            ]
            if made_again:
                dropped.remove(made_again[0])
            continue
        while in_force[-1].number >= entry["from"]:
            undone = in_force.pop()
            if undone.kind == "edit":
                on_the_way.append(DroppedEdit(undone, in_force[-1], entry))
            else:
                dropped = on_the_way[::-1] + dropped
                on_the_way = []
    return dropped


def apply_again(world: World, before: World, after: World, reason: str) -> None:
    """Make the change in `world` that led from `before` to `after`. `before` is used up."""
    for change in after.renames[len(before.renames) :]:
        _rename(before, change)
        _rename(world, change)

    # Whatever is removed goes last, as other changes may have needed it.
    removals: list[tuple[RecordTable, SpreadsheetRow]] = []
    for table in ("empires", "systems", "classes", "ships", "fleets"):
        kind = TABLES[table]
        records = kind(world, reason)
        old = _rows(kind(before))
        new = _rows(kind(after))
        gone = {key: cells for key, cells in old.items() if key not in new}
        records.take(list(_changed_rows(records, old, new, gone)))
        records.tell_owners()
        if table != "fleets":
            removals += [(kind(world, reason), SpreadsheetRow(cells)) for cells in gone.values()]
    for records, row in reversed(removals):
        records.remove(row)
        records.tell_owners()

    _change_queues(world, before, after, reason)
    _add_ledger_lines(world, before, after, reason)


def _rename(world: World, change: Rename) -> None:
    owners = {empire.key: empire for empire in world.empires.values()}
    owner = owners[match_name(change.owner, owners, "empire")] if change.owner else None
    rename(world, change.kind, owner, change.old, change.new)


def _rows(records: RecordTable) -> Rows:
    found = {}
    for row in records.all_rows():
        cells = {column: str(row.get(column, "")) for column in records.layout.columns}
        found[tuple(cells[key] for key in records.KEYS)] = cells
    if records.NOUN == "ship":
        for fleet in records.world.fleets:
            for ship in fleet.ships:
                found[fleet.owner, ship.name][BUILT_AS] = str(ship.design)
    return found


def _changed_rows(
    records: RecordTable, old: Rows, new: Rows, gone: Rows
) -> Iterator[SpreadsheetRow]:
    """A ship that has only changed hands is taken out of `gone`."""
    now = _rows(records)
    lost_ships = {key[1]: key for key in gone} if records.NOUN == "ship" else {}
    for key, cells in new.items():
        if key in old:
            was = old[key]
            change = _difference(was, cells)
            if not change:
                continue
        elif key[-1] in lost_ships:
            was = gone.pop(lost_ships.pop(key[-1]))
            change = _difference(was, cells) | {"taken_by": cells["empire"]}
        else:
            # A fleet comes with its first ship, and needs a row only for its orders.
            if records.NOUN != "fleet" or any(
                cells[column] for column in cells.keys() - set(records.KEYS)
            ):
                yield _new_row(records, cells)
            continue

        known_by = {column: was[column] for column in records.KEYS}
        if tuple(known_by.values()) not in now:
            raise Unusable(f"there is no {records.NOUN} {was[records.NAME_COLUMN]} now")
        yield SpreadsheetRow(change | known_by)


def _difference(was: Cells, cells: Cells) -> Cells:
    changed = {column: text for column, text in cells.items() if text != was[column]}
    # A ship's design cell also changes with its class, owner or tech, though the ship does not.
    if BUILT_AS in cells and BUILT_AS not in changed:
        changed.pop("design", None)
    return changed


def _new_row(records: RecordTable, cells: Cells) -> SpreadsheetRow:
    """A new ship joins its fleet wherever that is now."""
    given = {column: text for column, text in cells.items() if text}
    if records.NOUN == "ship":
        fleets = [fleet.name for fleet in records.empire(SpreadsheetRow(given)).fleets]
        if given["fleet"] in fleets:
            given = {column: text for column, text in given.items() if column not in PLACE}
    return SpreadsheetRow(given)


def _change_queues(world: World, before: World, after: World, reason: str) -> None:
    records = TABLES["queue"](world, reason)
    for name, edited in after.empires.items():
        was = before.empires[name].queue if name in before.empires else []
        if was == edited.queue:
            continue
        empire = records.empire(SpreadsheetRow({"empire": name}))
        if empire.queue == was:
            empire.queue = list(edited.queue)
        else:
            for keel in (Counter(was) - Counter(edited.queue)).elements():
                if keel in empire.queue:
                    empire.queue.remove(keel)
            empire.queue += (Counter(edited.queue) - Counter(was)).elements()
        for keel in empire.queue:
            match_name(keel.kind, empire.classes, f"class of {empire.name}")
            world.system_named(keel.system)
        records.touch(empire.name, "your build queue")
    records.tell_owners()


def _add_ledger_lines(world: World, before: World, after: World, reason: str) -> None:
    """A line for the year that was due then goes to the year that is due now."""
    records = TABLES["ledger"](world, reason)
    for name, edited in after.empires.items():
        had = len(before.empires[name].ledger) if name in before.empires else 0
        for payment in edited.ledger[had:]:
            empire = records.empire(SpreadsheetRow({"empire": name}))
            year = world.year if payment.year == after.year else payment.year
            empire.ledger.append(payment._replace(year=year))
            records.touch(empire.name, "your ledger")
    records.tell_owners()

"""Applying an edit again, to a world that has changed since it was made.

An edit is known by the difference between the worlds before and after it. Only the cells that it
changed are set again, so whatever else has happened to a row since then is kept.
"""

from collections import Counter
from collections.abc import Iterator

from starkeel.campaign.records.answers import answer_again
from starkeel.campaign.records.base import RecordTable
from starkeel.campaign.records.ships import PLACE_COLUMNS
from starkeel.campaign.records.tables import TABLES
from starkeel.campaign.state.renaming import rename
from starkeel.core.campaign.records import Rename
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.text.words import match_name
from starkeel.files.spreadsheets.rows import SpreadsheetRow
from starkeel.storage.log import Entry

Cells = dict[str, str]
Rows = dict[tuple[str, ...], Cells]  # by the cells that a row is known by
BUILT_AS = "built as"  # beside a ship's cells: the number of its design


def describe_entry(entry: Entry) -> str:
    """What an entry did, and why."""
    reason = entry.data.get("reason")
    return f"{entry['text']}: {reason}" if reason else str(entry["text"])


def apply_again(world: World, before: World, after: World, reason: str) -> None:
    """Make the change in `world` that led from `before` to `after`. `before` is used up."""
    for change in after.renames[len(before.renames) :]:
        _rename(before, change)
        _rename(world, change)

    # Whatever is removed goes last, as other changes may have needed it.
    removals: list[tuple[RecordTable, SpreadsheetRow]] = []
    for table in ("empires", "systems", "classes", "ships", "fleets"):
        table_type = TABLES[table]
        records = table_type(world, reason)
        old = _rows(table_type(before))
        new = _rows(table_type(after))
        gone = {key: cells for key, cells in old.items() if key not in new}
        records.take(list(_changed_rows(records, old, new, gone)))
        records.tell_owners()
        if table != "fleets":
            removals += [
                (table_type(world, reason), SpreadsheetRow(cells)) for cells in gone.values()
            ]
    for records, row in reversed(removals):
        records.remove(row)
        records.tell_owners()

    _change_queues(world, before, after, reason)
    _add_ledger_lines(world, before, after, reason)
    answer_again(world, before, after)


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
    """The rows that would make the edit. A ship that only changed hands is taken out of `gone`."""
    now = _rows(records)
    lost_ships = {key[-1]: key for key in gone} if records.NOUN == "ship" else {}
    for key, cells in new.items():
        name = key[-1]
        if key in old:
            was = old[key]
            change = _difference(was, cells)
        elif name in lost_ships:
            was = gone.pop(lost_ships.pop(name))
            change = {**_difference(was, cells), "taken_by": cells["empire"]}
        else:
            # A fleet comes with its first ship, and needs a row only for its orders.
            has_more = any(text for column, text in cells.items() if column not in records.KEYS)
            if records.NOUN != "fleet" or has_more:
                yield _new_row(records, cells)
            continue

        if change:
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
            given = {column: text for column, text in given.items() if column not in PLACE_COLUMNS}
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
            for order in (Counter(was) - Counter(edited.queue)).elements():
                if order in empire.queue:
                    empire.queue.remove(order)
            empire.queue += (Counter(edited.queue) - Counter(was)).elements()
        for order in empire.queue:
            match_name(order.kind, empire.classes, f"class of {empire.name}")
            world.system_named(order.system)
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

"""The form for one row of a campaign's records."""

from collections.abc import Sequence

from starlette.responses import Response

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.records.base import NEW_NAME, RecordTable
from starkeel.campaign.records.tables import TABLES
from starkeel.core import limits
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Choice, Field, Flag, Group, Several, Text, Values, Whole
from starkeel.core.text.words import join_words
from starkeel.files import codes
from starkeel.files.loading import only_design
from starkeel.web.forms.fields import Reference
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.form_page import Button, form_page
from starkeel.web.workspace.library import DESIGN
from starkeel.web.workspace.sides import find_side, full_code

Cells = dict[str, str]
REASON = Text(
    "why",
    "it is logged, and told to an empire whose own records change",
    longest=limits.TEXT_LENGTH,
)
PASTED = Text(
    "share_code", "of a design that is not in the list", default="", longest=limits.TEXT_LENGTH
)
WHO_AND_WHERE = ("empire", "name", "fleet", "system", "x", "y")  # of a ship
MOST_OFFERED = 200  # names in a list to pick from


def design_picker(context: RequestContext, world: World, key: str, help: str = "") -> Reference:
    return Reference(
        key,
        help,
        options=context.library.options(world.rules.ruleset, DESIGN),
        default="",
        unset="",
    )


def design_code(context: RequestContext, world: World, reference: str) -> str:
    """A code for the file or example that was picked, since a campaign reads no file itself."""
    if not reference or codes.holds_code(reference) or reference in world.rules.ruleset.examples:
        return reference
    return full_code(only_design(find_side(context.library, reference)))


def check_up_to_date(campaign: Campaign, entries: str) -> None:
    """Refuse a press on a page that was made when the log had other than this many entries."""
    if entries == str(len(campaign.log.entries)):
        return
    since = (
        campaign.log.entries[int(entries) :] if entries.isdecimal() and len(entries) < 10 else []
    )
    logged = (
        f" Logged since then: {join_words(entry['text'] for entry in since[-3:])}." if since else ""
    )
    raise Refused(
        f"the campaign has moved on since that page was made.{logged} Nothing more has been done."
    )


def edit_form(
    context: RequestContext, campaign: Campaign, file: str, table: str, row: int | None
) -> Response:
    """For a new row, or for the one at this position in the table."""
    world = campaign.world()
    records = TABLES[table](world)
    rows = [] if table == "ledger" else list(records.all_rows())
    before: Cells = {}
    if row is not None:
        before = {
            key: str(value)
            for key, value in rows[Whole("row", high=len(rows) - 1).read(row)].items()
        }
    columns = _columns(context, records, before)
    entries = context.text("entries") or str(len(campaign.log.entries))  # when the form was opened

    def typed_cells(values: Values) -> Cells:
        if before:
            check_up_to_date(campaign, context.request.query_params.get("entries", ""))
        cells = {field.key: str(values[field.key]) for field in columns}
        if "design" in cells:
            cells["design"] = cells.pop(PASTED.key) or design_code(context, world, cells["design"])
        return cells

    def save(cells: Cells, values: Values, *, remove: bool = False) -> Response:
        since = Whole("entries").read(entries)
        said = campaign.edit(table, cells, values[REASON.key], remove=remove, since=since)
        return redirect("/campaign/year", file=file, said=said, entries=len(campaign.log.entries))

    def change(values: Values) -> Response:
        cells = typed_cells(values)
        return save(_changes(records, before, cells) if before else _filled(cells), values)

    def copy(values: Values) -> Response:
        cells = typed_cells(values)
        if any(all(str(each[key]) == cells[key] for key in records.KEYS) for each in rows):
            raise Unusable(f"give the new {records.NOUN} a name of its own", "name")
        if table == "ships" and cells["class"] != before["class"]:
            cells = {
                key: text
                for key, text in cells.items()
                if text != before.get(key) or key in WHO_AND_WHERE
            }
        return save(_filled(cells), values)

    def remove(values: Values) -> Response:
        typed_cells(values)
        return save({key: before[key] for key in records.KEYS}, values, remove=True)

    buttons = {"change": Button("Make the change", "It is logged, and Undo takes it back.", change)}
    if before and records.NAME_COLUMN == "name":
        buttons["copy"] = Button(
            f"Add as another {records.NOUN}", f"{before['name']} stays as it is.", copy
        )
    if before and table not in ("empires", "fleets"):
        buttons["remove"] = Button("Remove it", "Undo brings it back.", remove)
    return form_page(
        context,
        "campaign_edit.html",
        [*columns, REASON],
        buttons,
        {field.key: before[field.key] for field in columns if field.key in before},
        campaign=campaign,
        file=file,
        heading=f"Edit the {table}",
        tables=TABLES,
        table=table,
        names=[", ".join(str(each[key]) for key in records.KEYS[::-1]) for each in rows],
        row=row,
        entries=entries,
    )


def _filled(cells: Cells) -> Cells:
    return {key: text for key, text in cells.items() if text}


def _changes(records: RecordTable, before: Cells, cells: Cells) -> Cells:
    """The edit that was typed. Another name renames the row, and another empire takes a ship."""
    changed = {key: text for key, text in cells.items() if text != before.get(key, "")}
    if changed.keys() & {"x", "y"}:
        changed |= {"x": cells["x"], "y": cells["y"]}
    for key in records.KEYS:
        if key not in changed:
            continue
        if not changed[key]:
            raise Unusable(f"{key} is missing", key)
        if key == records.NAME_COLUMN:
            changed[NEW_NAME.key] = changed[key]
        elif records.NOUN == "ship":
            changed["taken_by"] = changed[key]
        else:
            raise Unusable(
                f"the {key} cannot be changed here: add a new row, and remove this one", key
            )
    return changed | {key: before[key] for key in records.KEYS}


def _columns(context: RequestContext, records: RecordTable, before: Cells) -> list[Field]:
    """A control for each column. Its value is the text of the cell."""
    columns: list[Field] = []
    for field in records.fields:
        if field.key in ("reason", "entry", NEW_NAME.key):
            continue
        if field.key == "design":
            help = field.help if records.NOUN == "ship" else "from the workspace, or an example"
            columns += [design_picker(context, records.world, field.key, help), PASTED]
        elif options := _options(field, records.world):
            present = [before[field.key]] if before.get(field.key) else []
            columns.append(
                Choice(
                    field.key,
                    field.help,
                    options=list(dict.fromkeys([*options, *present])),
                    default="",
                )
            )
        else:
            longest = (
                limits.TEXT_LENGTH if isinstance(field, Group | Several) else limits.NAME_LENGTH
            )
            columns.append(Text(field.key, field.help, default="", longest=longest))
    return columns


def _options(field: Field, world: World) -> Sequence[str | int]:
    """What there is to pick from, or nothing if the cell is to be typed."""
    if isinstance(field, Choice):
        return field.options
    if isinstance(field, Flag):
        return ["yes", "no"]
    names: list[str] = []
    if field.key in ("empire", "taken_by"):
        names = list(world.empires)
    elif field.key in ("system", "at"):
        names = sorted(world.systems)
    elif field.key == "class":
        names = sorted({name for empire in world.empires.values() for name in empire.classes})
    return names if len(names) <= MOST_OFFERED else []

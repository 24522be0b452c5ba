"""The form for one row of a campaign's records."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from starlette.responses import Response

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.records.answers import ANSWER, USUAL_REASON
from starkeel.campaign.records.base import NEW_NAME, RecordTable
from starkeel.campaign.records.tables import TABLES
from starkeel.campaign.reports.documents import describe_decision
from starkeel.core import limits
from starkeel.core.campaign.records import COLONISTS, REQUEST
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Choice, Field, Flag, Group, Several, Text, Values, Whole
from starkeel.core.text.words import match_name
from starkeel.files import codes
from starkeel.files.loading import only_design
from starkeel.web.forms.fields import Reference
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.form_page import Button, form_page
from starkeel.web.handling.routing import Router
from starkeel.web.pages.campaigns.opening import (
    YEAR_PAGE,
    check_campaign_fresh,
    open_campaign,
)
from starkeel.web.workspace.library import DESIGN
from starkeel.web.workspace.sides import find_side, full_code

router = Router()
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


@router.get_or_post("/campaign/edit")
def edit_page(
    context: RequestContext,
    file: str,
    table: str = "ledger",
    row: int | None = None,
    decision: int | None = None,
) -> Response:
    """The form for a new row, or for the one at this position in the table.

    With the number of a `decision`, the edit goes with the answer to it.
    """
    campaign = open_campaign(context, file)
    table = match_name(table, TABLES, "table")
    records = TABLES[table](campaign.world())
    rows = []
    if table != "ledger":
        rows = [{key: str(value) for key, value in each.items()} for each in records.all_rows()]
    before: Cells = {}
    if row is not None:
        before = rows[Whole("row", high=len(rows) - 1).read(row)]
    columns = _columns(context, records, before)
    entries = context.text("entries") or str(len(campaign.log.entries))
    form = _RowForm(
        context, campaign, file, table, records, rows, before, columns, entries, decision
    )

    fields = [*columns, REASON]
    start = {field.key: before[field.key] for field in columns if field.key in before}
    to_settle = None
    if decision is not None:
        to_settle = _listed_decision(campaign, decision)
        told = replace(ANSWER, help=f"only {to_settle['empire']} is told")
        fields = [told, *columns, replace(REASON, default=USUAL_REASON)]
        start = _suggested_cells(to_settle, table, start) | {ANSWER.key: context.query("answer")}

    return form_page(
        context,
        "campaigns/edit.html",
        fields,
        form.buttons(),
        start,
        decision=decision,
        to_settle=to_settle and describe_decision(to_settle),
        campaign=campaign,
        file=file,
        heading=f"Edit the {table}",
        tables=TABLES,
        table=table,
        names=[", ".join(reversed(form.keys_of(each))) for each in rows],
        row=row,
        entries=entries,
    )


def _listed_decision(campaign: Campaign, number: int) -> Values:
    listed: list[Values] = campaign.decisions().data()["decisions"]
    for decision in listed:
        if decision["number"] == number:
            return decision
    raise Refused(f"decision {number} no longer waits for an answer")


def answer_with_edit(file: str, campaign: Campaign, number: int, answer: str) -> Response:
    """Go to the form for the row that is most likely to settle a decision."""
    decision = _listed_decision(campaign, number)
    world = campaign.world()
    table = "ledger"
    row = None
    if decision["system"]:
        table = "systems"
        row = list(world.systems).index(decision["system"])
    elif decision["kind"] == REQUEST:
        table = "empires"
        row = list(world.empires).index(decision["empire"])
    address = {"file": file, "table": table, "row": row, "entries": len(campaign.log.entries)}
    return redirect("/campaign/edit", **address, decision=number, answer=answer)


def _suggested_cells(decision: Values, table: str, cells: Cells) -> Cells:
    """A new row is the empire's own, and so is the system at which its colonists have landed."""
    if decision["kind"] == COLONISTS and table == "systems":
        is_their_system = cells.get("name") == decision["system"]
        return cells | {"owner": decision["empire"]} if is_their_system else cells
    if not cells and "empire" in TABLES[table].KEYS:
        return {"empire": decision["empire"]}
    return cells


@dataclass
class _RowForm:
    """What the form's buttons do."""

    context: RequestContext
    campaign: Campaign
    file: str
    table: str
    records: RecordTable
    rows: Sequence[Cells]
    before: Cells  # empty for a new row
    columns: Sequence[Field]
    entries: str  # the length of the log when the form was opened
    decision: int | None

    def buttons(self) -> dict[str, Button]:
        about = "It is logged, and Undo takes it back."
        label = "Make the change" if self.decision is None else "Answer, and make the change"
        buttons = {"change": Button(label, about, self._change)}
        if self.before and self.records.NAME_COLUMN == "name":
            label = f"Add as another {self.records.NOUN}"
            buttons["copy"] = Button(label, f"{self.before['name']} stays as it is.", self._copy)
        if self.before and self.table not in ("empires", "fleets"):
            buttons["remove"] = Button("Remove it", "Undo brings it back.", self._remove)
        return buttons

    def keys_of(self, cells: Cells) -> list[str]:
        return [cells[key] for key in self.records.KEYS]

    def _change(self, values: Values) -> Response:
        cells = self._read_cells(values)
        if self.before:
            return self._save(_changes(self.records, self.before, cells), values)
        return self._save(_without_blanks(cells), values)

    def _copy(self, values: Values) -> Response:
        cells = self._read_cells(values)
        if self.keys_of(cells) in map(self.keys_of, self.rows):
            raise Unusable(f"give the new {self.records.NOUN} a name of its own", "name")

        # A ship of another class takes none of the old one's figures.
        if self.table == "ships" and cells["class"] != self.before["class"]:
            cells = {
                key: text
                for key, text in cells.items()
                if text != self.before.get(key) or key in WHO_AND_WHERE
            }
        return self._save(_without_blanks(cells), values)

    def _remove(self, values: Values) -> Response:
        self._check_same_row()
        return self._save({key: self.before[key] for key in self.records.KEYS}, values, remove=True)

    def _check_same_row(self) -> None:
        """The address names a row by its position, which any later entry may have changed."""
        if self.before:
            check_campaign_fresh(self.campaign, self.context.query("entries"))

    def _read_cells(self, values: Values) -> Cells:
        self._check_same_row()
        cells = {field.key: str(values[field.key]) for field in self.columns}
        if "design" in cells:
            pasted = cells.pop(PASTED.key)
            world = self.records.world
            cells["design"] = pasted or design_code(self.context, world, cells["design"])
        return cells

    def _save(self, cells: Cells, values: Values, *, remove: bool = False) -> Response:
        reason = values[REASON.key]
        if self.decision is None:
            since = Whole("entries").read(self.entries)
            said = self.campaign.edit(self.table, cells, reason, remove=remove, since=since)
        else:
            check_campaign_fresh(self.campaign, self.entries)
            said = self.campaign.answer(
                self.decision, values[ANSWER.key], self.table, cells, reason=reason, remove=remove
            )
        entries = len(self.campaign.log.entries)
        return redirect(YEAR_PAGE, file=self.file, said=said, entries=entries)


def _without_blanks(cells: Cells) -> Cells:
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
        options = _options(field, records.world)
        if field.key == "design":
            help = field.help if records.NOUN == "ship" else "from the workspace, or an example"
            columns += [design_picker(context, records.world, field.key, help), PASTED]
        elif options:
            present = before.get(field.key)
            if present and present not in options:
                options = [*options, present]
            columns.append(Choice(field.key, field.help, options=options, default=""))
        else:
            is_long = isinstance(field, Group | Several)
            longest = limits.TEXT_LENGTH if is_long else limits.NAME_LENGTH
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

"""The commands of a campaign. Each one that changes it has saved the change when it returns."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from starkeel.campaign import undoing
from starkeel.campaign.orders.inbox import Inbox
from starkeel.campaign.orders.template import order_template
from starkeel.campaign.orders.waiting import as_attachment, note_key, orders_due
from starkeel.campaign.records import answers, edits, exporting, importing
from starkeel.campaign.records.redo import describe_entry
from starkeel.campaign.records.tables import TABLES
from starkeel.campaign.reports import contents, documents
from starkeel.campaign.reports.results import (
    ColumnsReport,
    DecisionsReport,
    FullReport,
    LogReport,
    OrdersReport,
    TurnReport,
)
from starkeel.campaign.starting import choose_rules, start_campaign
from starkeel.campaign.state.campaign_file import CampaignFile
from starkeel.campaign.state.knowledge import known_world
from starkeel.campaign.turns import fighting, games
from starkeel.campaign.turns.battles import battle_name, battle_sides, waiting_battle
from starkeel.campaign.turns.decisions import waiting_decision
from starkeel.campaign.turns.years import play_year
from starkeel.core.campaign.records import CampaignBattle
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules
from starkeel.files.saving import write_file
from starkeel.files.sides import TableSource
from starkeel.files.spreadsheets.files import (
    Spreadsheet,
    is_spreadsheet,
    is_workbook,
    read_spreadsheet,
)
from starkeel.files.toml.source import Source
from starkeel.referee.game import Game
from starkeel.reports.formats import Format, render
from starkeel.storage.log import Entry
from starkeel.storage.order_intake import ReplacedOrders
from starkeel.storage.saved_game import Location
from starkeel.storage.secret import Secret

AnyPath = str | os.PathLike[str]
HANDS_OUT = "hands out battles"  # a note


class Campaign(CampaignFile):
    """A campaign as it was when opened. If it has moved on since, a change is Refused."""

    def __init__(self, path: Location) -> None:
        super().__init__(path)
        self.replaced: list[ReplacedOrders] = []  # what the last orders taken did away with
        self.passed_over: list[str] = []  # what was not read of the last sheets or posts
        self.redone: list[str] = []  # the dropped edits that were last applied again
        self.not_redone: list[str] = []  # the ones that failed, and why

    @classmethod
    def create(
        cls,
        path: Location,
        rules: Rules | str | None = None,
        start: Sequence[AnyPath] = (),
        *,
        sample: bool = False,
        title: str = "",
        house_rules: TableSource = None,
        secret: Secret | None = None,
    ) -> "Campaign":
        """`start` is workbooks, CSV files and folders. A folder may hold the first `orders`."""
        sheets = [Path(each) for each in start]
        rules = choose_rules(rules, house_rules)
        passed_over = start_campaign(path, rules, sheets, title, secret or Secret(), sample=sample)
        campaign = cls(path)
        campaign.passed_over = passed_over
        return campaign

    # Orders

    def template(self, empire: str) -> str:
        """The file that an empire's player fills in for the year that is due."""
        inbox = Inbox(self)
        sender = inbox.sender_named(empire)
        name = inbox.names[sender]
        return order_template(known_world(inbox.world, name), name, inbox.heading(sender))

    def heading(self, empire: str) -> dict[str, Any]:
        """What a code of this empire's orders begins with. Its key is for that player alone."""
        inbox = Inbox(self)
        return inbox.heading(inbox.sender_named(empire))

    def understand(self, empire: str, typed: Values) -> Values:
        """The orders as `give` would store them. Nothing is saved."""
        inbox = Inbox(self)
        return inbox.understand(inbox.sender_named(empire), typed)

    def given(self, world: World) -> dict[str, Values]:
        """Each empire's orders for the year that is due."""
        return orders_due(world, self)

    def give(self, empire: str, typed: Values, *, seen: str | None = None) -> None:
        """Take an empire's orders, in place of any that it has sent.

        With `seen`, the fingerprint of the orders that the sender saw, no others are replaced.
        """
        inbox = Inbox(self)
        orders = inbox.read([Source("", "", dict(typed))], inbox.sender_named(empire))
        self.replaced = inbox.keep(orders, seen=seen)

    def receive(
        self,
        messages: Sequence[tuple[str, str]],
        sender: str | None = None,
        *,
        preview: bool = False,
    ) -> list[str]:
        """Take all or none of the orders in some (label, text), and return whose they are.

        With `preview` nothing is saved, and `replaced` says what would be lost.
        """
        inbox = Inbox(self)
        position = None if sender is None else inbox.sender_named(sender)
        received = inbox.receive(messages, position, preview=preview)
        self.replaced = received.replaced
        self.passed_over = received.passed_over
        return [inbox.names[each] for each in received.senders]

    # Years and battles

    def turn(
        self, year: int, *, pause: bool = False, preview: bool = False, skip_stale: bool = False
    ) -> World:
        """Play the year that is due. `pause` stops at any battles, and `preview` saves nothing.

        Orders that no longer hold stop the year, unless it is to `skip_stale` ones.
        """
        world = self.world()
        orders = self.given(world)
        accounts = play_year(
            world, year, orders, self.log.secret, pause=pause, skip_stale=skip_stale
        )
        if not preview:
            self.save_step(
                "turn",
                f"the moves of year {year}" if world.moved else f"year {year}",
                world,
                used_notes=[note_key(year, empire) for empire in world.empires.values()],
                accounts=accounts,
                orders=as_attachment(world, orders),
            )
        return world

    def fight(self, number: int) -> World:
        """Settle one battle by standing orders."""
        world, battle = self._battle(number)
        accounts = fighting.fight(world, battle, self.log.secret)
        return self._save_result(world, battle, accounts=accounts)

    def hand_out(self, number: int, path: Location) -> Game:
        """Make a battle into a game of its own. The year waits for its result."""
        return games.hand_out(self, *self._battle(number), path)

    def game_of(self, number: int, files: Iterable[Path] | None = None) -> Game | None:
        """The game that a battle was handed out as, unless its ships have changed since."""
        return games.find_game(self, *self._battle(number), files)

    def side_in(self, number: int, empire: str) -> int | None:
        """An empire's side in a battle's game, if any ship of its takes part."""
        names = [side.name for side in battle_sides(*self._battle(number))]
        return names.index(empire) if empire in names else None

    @property
    def hands_out_battles(self) -> bool:
        return bool(self.notes.get(HANDS_OUT))

    def hand_out_battles(self, wanted: bool = True) -> None:
        """Have a year that plays by itself make games of its battles, for the players to fight."""
        self.keep_notes({HANDS_OUT: wanted})

    def has_handed_out(self, game: Game) -> bool:
        return games.has_handed_out(self, game)

    def take_game(self, number: int, game: Game) -> World:
        """Settle a battle as the game that it was handed out as has ended."""
        world, battle = self._battle(number)
        account = games.take_game(world, battle, self.log.secret, game)
        return self._save_result(world, battle, accounts=[account])

    def battle_sheet(self, number: int) -> str:
        """A battle's ships as CSV, in which to enter a result."""
        return exporting.battle_csv(*self._battle(number))

    def battle_workbook(self, number: int) -> bytes:
        """A battle's ships as the contents of an .xlsx file."""
        return exporting.battle_workbook(*self._battle(number))

    def hand_out_sheet(self, number: int, path: AnyPath) -> None:
        """Write a battle's ships to a new .xlsx or .csv file. The year waits for its result."""
        path = Path(path)
        content = self.battle_workbook(number) if is_workbook(path) else self.battle_sheet(number)
        write_file(path, content, overwrite=False)
        self.await_result(number)

    def await_result(self, number: int) -> None:
        """Keep the year from settling a battle that is being fought elsewhere."""
        world, battle = self._battle(number)
        if not battle.handed_out:
            games.mark_handed_out(self, world, battle)

    def take_result(self, number: int, sheet: Spreadsheet | AnyPath) -> World:
        """Settle a battle from a spreadsheet of the ships that it changed."""
        world, battle = self._battle(number)
        if not isinstance(sheet, Spreadsheet):
            sheet = read_spreadsheet(Path(sheet))
        self.passed_over = importing.import_result(world, battle, self.log.secret, sheet)
        return self._save_result(world, battle)

    def bring_back(self, number: int, path: AnyPath) -> World:
        """Settle a battle from a file, which is its spreadsheet or its finished game."""
        if is_spreadsheet(Path(path)):
            return self.take_result(number, path)
        return self.take_game(number, Game(path))

    def _battle(self, number: int) -> tuple[World, CampaignBattle]:
        world = self.world()
        return world, waiting_battle(world, number)

    def _save_result(self, world: World, battle: CampaignBattle, **attachments: Any) -> World:
        text = f"the result of {battle_name(world, battle)}"
        self.save_step("battle", text, world, **attachments)
        return world

    # Reports

    def report(
        self,
        empire: str | None,
        *,
        year: int | None = None,
        battles: bool = False,
        format: Format = "text",
    ) -> str:
        """An empire's private report, or with None the referee's."""
        data = self.report_data(empire, year=year, battles=battles)
        return render(documents.report(data, pictures=format == "html"), format)

    def report_data(
        self, empire: str | None, *, year: int | None = None, battles: bool = True
    ) -> dict[str, Any]:
        """All that the report says, as plain data."""
        return contents.report_data(self, empire, year=year, battles=battles)

    def full_report(
        self,
        empire: str | None,
        *,
        year: int | None = None,
        battles: bool = False,
        pictures: bool = False,
    ) -> FullReport:
        """The report as a result that has its data, its document and its map."""
        return FullReport(self.report_data(empire, year=year, battles=battles), pictures)

    def turn_report(self, world: World, *, preview: bool = False) -> TurnReport:
        """What happened in the year or battle that has just returned `world`."""
        data = contents.turn_data(self, world, preview=preview)
        if self.passed_over:
            data["passed_over"] = self.passed_over
        return TurnReport(data)

    def orders_report(self, empires: Sequence[str] = ()) -> OrdersReport:
        """Who has sent no orders yet, and the orders of some empires with their warnings."""
        data = contents.orders_data(self, empires)
        return OrdersReport({**data, "replaced": dict(self.replaced)})

    def decisions(self) -> DecisionsReport:
        """What the rules leave to the referee, each with the number that `answer` takes."""
        return DecisionsReport(contents.decisions_data(self.world()))

    def log_report(self) -> LogReport:
        return LogReport(contents.history(self))

    def columns_report(self, table: str) -> ColumnsReport:
        return ColumnsReport(contents.columns_data(self.world(), table))

    # The referee's records

    def edit(
        self,
        table: str,
        cells: Values,
        reason: str,
        *,
        remove: bool = False,
        folder: Path | None = None,
        since: int | None = None,
    ) -> str:
        """Add, change or remove one row, and return what was done.

        Its design may be a file in `folder`. With `since`, a length that the log had, the same
        edit is not logged a second time after that.
        """
        world = self.world()
        reason = edits.read_reason(reason)
        text = edits.apply_edit(world, table, cells, reason, remove=remove, folder=folder)
        if since is not None and edits.is_logged(self.log, text, reason, since):
            return f"The log has {text} already, so it was not made a second time."
        return edits.save_edit(self, world, text, reason)

    def answer(
        self,
        number: int,
        answer: str = "",
        table: str = "",
        cells: Values | None = None,
        *,
        reason: str = "",
        remove: bool = False,
        folder: Path | None = None,
    ) -> str:
        """Settle a decision, with an edit if there is a `table`, and return what was done.

        Only its own empire is told the `answer`. Any whose records change is told the `reason`.
        """
        world = self.world()
        decision = waiting_decision(world, number)
        reason = edits.read_reason(reason or answers.USUAL_REASON)
        edit = ""
        if table or cells:
            edit = edits.apply_edit(world, table, cells or {}, reason, remove=remove, folder=folder)
        return edits.save_edit(self, world, answers.settle(world, decision, answer, edit), reason)

    def take(self, sheets: Sequence[Spreadsheet | AnyPath], reason: str) -> str:
        """Import all or none of some spreadsheets. Returns what was done and passed over."""
        world = self.world()
        reason = edits.read_reason(reason)
        sources = [each if isinstance(each, Spreadsheet) else Path(each) for each in sheets]
        imported = importing.import_sheets(world, sources, reason)
        done = edits.save_edit(self, world, f"the import of {imported.read}", reason)
        self.passed_over = imported.passed_over
        return " ".join([done, *self.passed_over])

    def export(self, names: Iterable[str] = TABLES) -> dict[str, str]:
        """Each table as CSV, or only these."""
        return exporting.tables_as_csv(self.world(), names)

    def export_workbook(self) -> bytes:
        """Every table, as the contents of one .xlsx file."""
        return exporting.tables_as_workbook(self.world())

    def export_to(self, path: AnyPath) -> list[Path]:
        """Write a new .xlsx file, or else a folder of CSV files. Returns the files."""
        return exporting.write_tables(self.world(), Path(path))

    def not_exported(self) -> str:
        """A sentence that says what an export leaves out."""
        return contents.not_exported(self)

    # Undoing

    def undo(self, *, year: bool = False, keep_edits: bool = False) -> str:
        """Take back the last year, battle or edit; with `year`, the last year and all since.

        A year's orders come back with it. `keep_edits` implies `year`, and applies the dropped
        edits again.
        """
        year = year or keep_edits
        text = self.undo_preview(year=year)
        entry = undoing.undo(self, year=year)
        if keep_edits:
            dropped = [edit for edit in undoing.edits_on_offer(self) if edit.undo is entry]
            self.redone, self.not_redone = undoing.redo(self, dropped)
        return text

    def undo_preview(self, *, year: bool = False) -> str:
        """What `undo` would take back, such as "year 3"."""
        return undoing.describe_undo(self.log, year=year)

    def to_undo(self, *, year: bool = False) -> list[Entry]:
        """The entries that `undo` would take back, in their order."""
        return undoing.entries_to_undo(self.log, year=year)

    def undo_drops(self) -> list[str]:
        """The edits and battles that would go with the last year."""
        return [describe_entry(entry) for entry in self.to_undo(year=True) if entry.kind != "turn"]

    def dropped_edits(self) -> list[str]:
        """The edits that went when a year or battle was undone, and can be applied again."""
        return [describe_entry(edit.entry) for edit in undoing.edits_on_offer(self)]

    def redo_edits(self) -> list[str]:
        """Apply the dropped edits again. Returns those that were; `not_redone` has the rest."""
        self.redone, self.not_redone = undoing.redo(self, undoing.edits_on_offer(self))
        return self.redone

    def forget_edits(self) -> None:
        """Stop offering the edits that have been dropped so far."""
        undoing.forget_edits(self)

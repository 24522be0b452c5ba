"""A campaign in one file. Each method that changes it has saved the change when it returns."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from starkeel.campaign.orders import forms, inbox
from starkeel.campaign.orders.waiting import as_notes, as_paper, note_key, orders_due
from starkeel.campaign.records import redo
from starkeel.campaign.records.edits import take_edit
from starkeel.campaign.records.ships import Ships
from starkeel.campaign.records.tables import (
    TABLES,
    as_workbook,
    import_sheets,
    ships_as_workbook,
    ships_in,
)
from starkeel.campaign.reports import contents, documents
from starkeel.campaign.state.knowledge import freeze, known_world, last_year, thaw, update_charts
from starkeel.campaign.state.renaming import earlier_name
from starkeel.campaign.turns import battles, years
from starkeel.campaign.turns.battles import Account
from starkeel.core import limits
from starkeel.core.campaign.world import CampaignBattle, World
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Text, Values, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.words import fold, join_words, match_name
from starkeel.files.loading import Loader
from starkeel.files.sides import TableSource
from starkeel.files.source import Source
from starkeel.files.spreadsheets.csv_files import write_csv
from starkeel.files.spreadsheets.files import Spreadsheet, read_spreadsheet
from starkeel.files.spreadsheets.rows import SpreadsheetRow, to_cell
from starkeel.referee.game import Game
from starkeel.referee.state.setup import rules_from_data, rules_to_data
from starkeel.reports.formats import Format, render
from starkeel.rulesets import with_campaigns
from starkeel.storage import order_messages
from starkeel.storage.log import Entry, Log
from starkeel.storage.order_intake import ReplacedOrders, check_seen, replaced, save_orders
from starkeel.storage.secret import Secret
from starkeel.storage.sqlite_store import FileKind, SqliteStore

CAMPAIGN = FileKind("campaign", b"SKcp", 2)
AnyPath = str | os.PathLike[str]
FORGOTTEN = "edits forgotten"  # a note: edits dropped before this entry are no longer offered


class Campaign:
    """The campaign as it was when opened. If the file has moved on since, a change is Refused: open
    it again.
    """

    def __init__(self, path: AnyPath) -> None:
        self.store = SqliteStore(Path(path), CAMPAIGN)
        self.log, self._notes = self.store.read()
        self.title = str(self.log.entries[0]["title"])
        # What the last orders that were taken did away with
        self.replaced: list[ReplacedOrders] = []
        self.not_redone: list[str] = []  # the edits that last failed to apply again, and why
        self.passed_over: list[str] = []  # what was not read of the last sheets or posts

    @classmethod
    def create(
        cls,
        path: AnyPath,
        rules: Rules | str | None = None,
        start: Sequence[AnyPath] = (),
        *,
        sample: bool = False,
        title: str = "",
        house_rules: TableSource = None,
        secret: Secret | None = None,
    ) -> "Campaign":
        """`start` is workbooks, CSV files and folders. A folder may hold the first `orders`."""
        if not isinstance(rules, Rules):
            rules = Loader(house_rules).rules(rules or with_campaigns()[0].id)
        elif house_rules:
            raise Unusable("give house rules with the name of a rule system, not with its Rules")
        if not rules.ruleset.campaign:
            raise Unusable(f"the {rules.ruleset.id} rules have no campaign on a map")
        world = World(rules)
        log = Log(secret or Secret())
        paths = [
            Path(each) for each in ([world.campaign_rules.SAMPLE, *start] if sample else start)
        ]
        imported = import_sheets(world, paths, "Opening balance")
        world.news = []
        update_charts(world)
        notes = as_notes(world, inbox.first_orders(world, paths))
        heading = {
            "title": Text("the title").read(title) or Path(path).stem,
            **rules_to_data(rules),
        }
        log.add(
            "start", {**heading, "year": last_year(world), "text": "the start"}, state=freeze(world)
        )
        SqliteStore(Path(path), CAMPAIGN).create(log)
        SqliteStore(Path(path), CAMPAIGN).write(log, 1, notes, {})
        campaign = cls(path)
        campaign.passed_over = imported.passed_over
        return campaign

    @cached_property
    def rules(self) -> Rules:
        return rules_from_data(self.log.entries[0].data)

    def world(self, year: int | None = None) -> World:
        """A copy of the whole state: now, or as it stood after an earlier year."""
        in_force = self.log.in_force()
        if year is not None:
            year = Whole("the year", high=in_force[-1]["year"]).read(year)
        then = [
            entry
            for entry in in_force
            if year is None or entry["year"] <= year or entry.kind == "start"
        ]
        return self._world_after(then[-1])

    def _world_after(self, entry: Entry) -> World:
        return thaw(self.rules, entry.attachments["state"])

    def accounts(self, year: int) -> list[Account]:
        """Of that year's battles that were fought by standing orders or as games."""
        entries = [
            entry
            for entry in self.log.in_force()
            if entry["year"] == year and "accounts" in entry.attachments
        ]
        return [account for entry in entries for account in entry.attachments["accounts"]]

    def template(self, empire: str) -> str:
        world = self.world()
        name = match_name(empire, world.empires, "empire")
        return forms.template(
            known_world(world, name), name, inbox.heading(world, self.log.secret, name)
        )

    def given(self, world: World) -> dict[str, Values]:
        """Each empire's orders for the year that is due."""
        return orders_due(world, self.log, self._notes)

    def give(self, empire: str, typed: Values, *, seen: str | None = None) -> None:
        """Take an empire's orders, in place of any that it has sent.

        With `seen`, the fingerprint of the orders that the sender saw, no others are replaced.
        """
        world = self.world()
        taken = inbox.orders_in(world, self.log.secret, [Source("", "", dict(typed))], empire)
        for name, sent in taken.items():
            check_seen(name, self.given(world).get(name), sent, seen)
        self._keep_orders(world, taken)

    def receive(
        self,
        messages: Sequence[tuple[str, str]],
        sender: str | None = None,
        *,
        preview: bool = False,
    ) -> list[str]:
        """Take all or none of some (label, text) of order codes or filled-in templates.

        Returns whose they are. With `preview` nothing is saved, and `replaced` says what would be
        lost.
        """
        world = self.world()
        sources = [
            source for label, text in messages for source in order_messages.find_orders(text, label)
        ]
        taken = inbox.orders_in(world, self.log.secret, sources, sender)
        self._keep_orders(world, taken, preview=preview)
        self.passed_over = order_messages.passed_over(messages)
        return list(taken)

    def _keep_orders(
        self, world: World, taken: Mapping[str, Values], *, preview: bool = False
    ) -> None:
        earlier = self.given(world)
        if not preview:
            notes = as_notes(world, taken)
            save_orders(self.store, self.log, self._notes, notes)
            self._notes |= notes
        losses = [replaced(name, earlier.get(name), sent) for name, sent in taken.items()]
        self.replaced = [loss for loss in losses if loss]

    def turn(self, year: int, *, pause: bool = False, preview: bool = False) -> World:
        """Play the year that is due. With `pause` it stops at any battles; with `preview` nothing
        is saved.
        """
        world = self.world()
        if year != world.year:
            played = f"year {year} has been played, and " if 0 < year < world.year else ""
            raise Refused(f"{played}year {world.year} is due")
        given = self.given(world)
        if not world.moved:
            years.open_year(world, given)
        elif pause and not all(clash.settled for clash in world.clashes):
            raise Refused(f"year {year} is already waiting for its battles")
        due = [clash for clash in world.clashes if not clash.settled]
        accounts: list[Account] = []
        if out := [world.square_name(clash.place) for clash in due if clash.handed_out]:
            raise Refused(
                f"the battle at {join_words(out)} was handed out: bring back its result first, or --fight it"
            )
        if not (pause and due):
            accounts = [
                account for clash in due for account in battles.fight(world, clash, self.log.secret)
            ]
            years.close_year(world)
        if not preview:
            text = f"the moves of year {year}" if world.moved else f"year {year}"
            self._save("turn", text, world, accounts=accounts, orders=as_paper(world, given))
        return world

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
        world = self.world(year)
        if empire is not None and year is not None:
            empire = earlier_name(self.world(), empire, world)
        accounts = self.accounts(last_year(world)) if battles else []
        return contents.report_data(self.title, world, empire, self.given(world), accounts)

    def fight(self, number: int) -> World:
        """Settle one battle by standing orders."""
        world, clash = self._clash(number)
        return self._settled(world, clash, accounts=battles.fight(world, clash, self.log.secret))

    def hand_out(self, number: int, path: AnyPath) -> Game:
        """Make a battle into a game of its own. The year waits for its result."""
        world, clash = self._clash(number)
        if earlier := self.game_of(number):
            where = world.square_name(clash.place)
            raise Refused(
                f"the battle at {where} has been handed out already, as {earlier.store.path}. "
                "To start it afresh, undo that first."
            )

        sides = battles.sides(world, clash)
        clash.aliases = battles.aliases(world, clash, [side.name for side in sides])
        sides = [replace(side, name=clash.aliases.get(side.name, side.name)) for side in sides]
        title = battles.title(world, clash)[: limits.NAME_LENGTH]
        secret = battles.secret_of(world, clash, self.log.secret)
        game = Game.create(
            path, sides, title=title, allow_illegal=True, in_campaign=True, secret=secret
        )

        file = game.store.path.absolute()
        folder = self.store.path.absolute().parent
        clash.game = (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()
        try:
            self._await(world, clash)
        except StarkeelError:
            file.unlink()
            raise
        return game

    def game_of(self, number: int, files: Iterable[Path] | None = None) -> Game | None:
        """The game that a waiting battle was handed out as, unless its ships have changed since.

        It is looked for where it was put, or else among some `files`.
        """
        world, clash = self._clash(number)
        if not clash.handed_out:
            return None
        if files is None:
            files = [self.store.path.parent / clash.game] if clash.game else []
        for file in sorted(files, key=lambda each: each.name != Path(clash.game).name):
            try:
                game = Game(file)
            except Unusable:
                continue  # A game that is gone or damaged can only be handed out again.
            if battles.is_game_of(world, clash, self.log.secret, game) and battles.has_same_ships(
                world, clash, game
            ):
                return game
        return None

    def has_handed_out(self, game: Game) -> bool:
        """Is the game one of this campaign's battles, of any year?"""
        for entry in reversed(self.log.entries):
            if entry.kind == "battle":
                world = self._world_after(entry)
                if any(
                    battles.is_game_of(world, clash, self.log.secret, game)
                    for clash in world.clashes
                ):
                    return True
        return False

    def await_result(self, number: int) -> None:
        """The battle is being fought elsewhere, so the year must not settle it by standing
        orders.
        """
        world, clash = self._clash(number)
        if not clash.handed_out:
            self._await(world, clash)

    def _await(self, world: World, clash: CampaignBattle) -> None:
        clash.handed_out = True
        self._save(
            "battle", f"the handing out of the battle at {world.square_name(clash.place)}", world
        )

    def take_game(self, number: int, game: Game) -> World:
        world, clash = self._clash(number)
        return self._settled(
            world, clash, accounts=battles.take_game(world, clash, self.log.secret, game)
        )

    def battle_sheet(self, number: int) -> str:
        """A battle's ships as CSV, in which to enter a result."""
        world, clash = self._clash(number)
        ships = Ships(world)
        return write_csv(
            ships.layout.columns, (ships.row(*pair) for pair in battles.present(world, clash))
        )

    def battle_workbook(self, number: int) -> bytes:
        """The same, as the contents of an .xlsx file."""
        world, clash = self._clash(number)
        ships = Ships(world)
        return ships_as_workbook(
            world, (ships.row(*pair) for pair in battles.present(world, clash))
        )

    def take_result(self, number: int, sheet: Spreadsheet | AnyPath) -> World:
        """A battle that was fought elsewhere, as rows of the ships that it changed."""
        world, clash = self._clash(number)
        ships = Ships(world)
        there = {(fleet.owner, fold(ship.name)) for fleet, ship in battles.present(world, clash)}
        rows, self.passed_over = ships_in(
            world, sheet if isinstance(sheet, Spreadsheet) else read_spreadsheet(Path(sheet))
        )
        for row in rows:
            with row.located():
                if (ships.empire(row).name, fold(row.cells["name"])) not in there:
                    raise Unusable(f"{row.cells['name']} is not in this battle")
        with battles.aftermath(world, clash, self.log.secret):
            ships.take(rows)
        for name in clash.teams:
            world.tell(
                name,
                world.square_name(clash.place),
                "the battle is over, and the referee has entered its result",
            )
        return self._settled(world, clash)

    def _clash(self, number: int) -> tuple[World, CampaignBattle]:
        world = self.world()
        if not world.clashes:
            raise Refused(
                "no battle is waiting. To stop at a year's battles, play it with --pause."
            )
        clash = world.clashes[Whole("the battle", low=1, high=len(world.clashes)).read(number) - 1]
        if clash.settled:
            raise Refused(f"the battle at {world.square_name(clash.place)} is settled")
        return world, clash

    def _settled(self, world: World, clash: CampaignBattle, **attachments: Any) -> World:
        self._save(
            "battle",
            f"the result of the battle at {world.square_name(clash.place)}",
            world,
            **attachments,
        )
        return world

    def export(self, names: Iterable[str] = TABLES) -> dict[str, str]:
        """Each table as CSV, or only these."""
        world = self.world()
        tables = {name: TABLES[name](world) for name in names}
        return {
            name: write_csv(table.layout.columns, table.rows()) for name, table in tables.items()
        }

    def export_workbook(self) -> bytes:
        """Every table, as the contents of one .xlsx file."""
        return as_workbook(self.world())

    def take(self, sheets: Sequence[Spreadsheet | AnyPath], reason: str) -> str:
        """Import all or none of some spreadsheets. Returns what was done and passed over."""
        world = self.world()
        reason = _reason(reason)
        imported = import_sheets(
            world,
            [each if isinstance(each, Spreadsheet) else Path(each) for each in sheets],
            reason,
        )
        done = self._edited(world, f"the import of {imported.read}", reason)
        self.passed_over = imported.passed_over
        return " ".join([done, *self.passed_over])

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
        """Add, change or remove one row. Returns what was done.

        Its design may be a file in `folder`. With `since`, a length that the log had, the same
        edit is not logged a second time after that.
        """
        world = self.world()
        reason = _reason(reason)
        row = SpreadsheetRow(
            {key: str(to_cell(value)) for key, value in cells.items()}, folder=folder
        )
        text = take_edit(world, table, row, reason, remove=remove)
        recent = (
            []
            if since is None
            else [entry for entry in self.log.in_force("edit") if entry.number >= since]
        )
        if any((entry["text"], entry["reason"]) == (text, reason) for entry in recent):
            return f"The log has {text} already, so it was not made a second time."
        return self._edited(world, text, reason)

    def _edited(self, world: World, text: str, reason: str) -> str:
        if freeze(world) == freeze(self.world()):
            return "Nothing has changed."
        self._save("edit", text, world, {"reason": reason})
        return f"Logged {text}."

    def undo(self, *, year: bool = False, keep_edits: bool = False) -> str:
        """Take back the last year, battle or edit; with `year`, the last year and all since.

        A year's orders come back with it. `keep_edits` implies `year`, and applies the dropped
        edits again.
        """
        first = self.to_undo(year=year or keep_edits)[0]
        text = f"year {first['year']}" if year or keep_edits else str(first["text"])
        self._write(self.log.undo(first, year=first["year"], text=f"the undoing of {text}"))
        if keep_edits:
            self._redo([each for each in self._dropped() if each.undo is self.log.entries[-1]])
        return text

    def to_undo(self, *, year: bool = False) -> list[Entry]:
        """The entries that `undo` would take back, in their order."""
        in_force = self.log.in_force()[1:]
        if not in_force:
            raise Refused("there is nothing to take back")
        if not year:
            return in_force[-1:]
        turns = self.log.in_force("turn")
        if not turns:
            raise Refused("no year has been played")
        first = next(turn for turn in turns if turn["year"] == turns[-1]["year"])
        return [entry for entry in in_force if entry.number >= first.number]

    def undo_drops(self) -> list[str]:
        """The edits and battles that would go with the last year."""
        return [
            redo.describe_entry(entry) for entry in self.to_undo(year=True) if entry.kind != "turn"
        ]

    def dropped_edits(self) -> list[str]:
        """Those that went when a year or battle was undone, and can be applied again."""
        return [redo.describe_entry(each.entry) for each in self._dropped()]

    def _dropped(self) -> list[redo.DroppedEdit]:
        return [
            each
            for each in redo.dropped_edits(self.log)
            if each.undo.number >= self._notes.get(FORGOTTEN, 0)
        ]

    def redo_edits(self) -> list[str]:
        """Apply the dropped edits again. Returns those that were; `not_redone` has the rest."""
        return self._redo(self._dropped())

    def _redo(self, edits: Sequence[redo.DroppedEdit]) -> list[str]:
        done = []
        self.not_redone = []
        for edit, before, _ in edits:
            world = self.world()
            try:
                redo.apply_again(
                    world, self._world_after(before), self._world_after(edit), edit["reason"]
                )
            except StarkeelError as error:
                self.not_redone.append(f"{edit['text']}: {error}")
            else:
                self._save("edit", edit["text"], world, {"reason": edit["reason"]})
                done.append(redo.describe_entry(edit))
        return done

    def forget_edits(self) -> None:
        """Stop offering the edits that have been dropped so far."""
        note = {FORGOTTEN: len(self.log.entries)}
        self.store.write(self.log, len(self.log.entries), note, {})
        self._notes |= note

    def _save(
        self, kind: str, text: str, world: World, data: Values | None = None, **attachments: Any
    ) -> None:
        update_charts(world)
        year = last_year(world)
        entry = self.log.add(
            kind, {"year": year, "text": text, **(data or {})}, state=freeze(world), **attachments
        )
        self._write(
            entry,
            [note_key(year, each) for each in world.empires.values()]
            if "orders" in attachments
            else [],
        )

    def _write(self, entry: Entry, filed: Sequence[str] = ()) -> None:
        """The notes that are `filed` with the entry are cleared, if no other command has changed
        them.
        """
        cleared = dict.fromkeys(key for key in filed if key in self._notes)
        try:
            self.store.write(
                self.log, entry.number, cleared, {key: self._notes.get(key) for key in filed}
            )
        except BaseException:
            del self.log.entries[entry.number :]
            raise
        self._notes |= cleared


def _reason(typed: str) -> str:
    if not (reason := Text("the reason", longest=limits.TEXT_LENGTH).read(typed)):
        raise Unusable("give a reason, for the log")
    return reason

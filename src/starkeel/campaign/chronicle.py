"""A campaign in one file. Each method that changes it has saved the change when it returns."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from starkeel.campaign import battles, digests, inbox, orders, reports, turns
from starkeel.campaign.battles import Account
from starkeel.campaign.roster import Ships
from starkeel.campaign.spreadsheets import Row, cell, read_sheet, write_sheet
from starkeel.campaign.states import freeze, known_world, last_year, thaw, update_charts
from starkeel.campaign.tables import TABLES, Sheet, sheets_at, take_edit, take_sheets
from starkeel.core import limits
from starkeel.core.campaign import Clash, World
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Text, Values, Whole
from starkeel.core.rules import Rules
from starkeel.core.words import fold, match, series
from starkeel.files.loading import Loader
from starkeel.files.sides import Table
from starkeel.files.source import Source
from starkeel.referee import slips
from starkeel.referee.game import Game
from starkeel.referee.log import Entry, Log
from starkeel.referee.secret import Secret
from starkeel.referee.setting import rules_data, rules_from
from starkeel.referee.store import Kind, Store
from starkeel.reports.formats import Format, render
from starkeel.rulesets import with_campaigns

CAMPAIGN = Kind("campaign", b"SKcp", 1)
AnyPath = str | os.PathLike[str]


class Campaign:
    """The campaign as it was when opened. If the file has moved on since, a change is Refused: open it again."""

    def __init__(self, path: AnyPath) -> None:
        self.store = Store(Path(path), CAMPAIGN)
        self.log, self._notes = self.store.read()
        self.title = str(self.log.entries[0]["title"])

    @classmethod
    def create(
        cls,
        path: AnyPath,
        rules: Rules | str | None = None,
        start: Sequence[AnyPath] = (),
        *,
        sample: bool = False,
        title: str = "",
        house_rules: Table = None,
        secret: Secret | None = None,
    ) -> "Campaign":
        """`start` is CSV files, and folders of them. A folder may have the first year's orders in `orders`."""
        if not isinstance(rules, Rules):
            rules = Loader(house_rules).rules(rules or with_campaigns()[0].id)
        elif house_rules:
            raise Unusable("give house rules with the name of a rule system, not with its Rules")
        if not rules.ruleset.campaign:
            raise Unusable(f"the {rules.ruleset.id} rules have no campaign on a map")
        world, log = World(rules), Log(secret or Secret())
        paths = [Path(each) for each in ([world.law.SAMPLE, *start] if sample else start)]
        take_sheets(world, sheets_at(paths), "Opening balance")
        world.news = []
        update_charts(world)
        notes = _notes(world.year, inbox.first_orders(world, paths))
        heading = {"title": Text("the title").read(title) or Path(path).stem, **rules_data(rules)}
        log.add("start", {**heading, "year": last_year(world), "text": "the start"}, state=freeze(world))
        Store(Path(path), CAMPAIGN).create(log)
        Store(Path(path), CAMPAIGN).write(log, 1, notes, {})
        return cls(path)

    @cached_property
    def rules(self) -> Rules:
        return rules_from(self.log.entries[0].data)

    def world(self, year: int | None = None) -> World:
        """A copy of the whole state: now, or as it stood after an earlier year."""
        standing = self.log.standing()
        if year is not None:
            year = Whole("the year", high=standing[-1]["year"]).read(year)
        then = [entry for entry in standing if year is None or entry["year"] <= year or entry.kind == "start"]
        return thaw(self.rules, then[-1].papers["state"])

    def accounts(self, year: int) -> list[Account]:
        """Of that year's battles that were fought by standing orders."""
        entries = [entry for entry in self.log.standing() if entry["year"] == year and "accounts" in entry.papers]
        return [account for entry in entries for account in entry.papers["accounts"]]

    def template(self, empire: str) -> str:
        world = self.world()
        name = match(empire, world.empires, "empire")
        return orders.template(known_world(world, name), name, inbox.heading(world, self.log.secret, name))

    def given(self, world: World) -> dict[str, Values]:
        """The orders for the year that is due. They wait in the notes, and are filed with the turn that plays them."""
        played = [entry for entry in self.log if entry["year"] == world.year and "orders" in entry.papers]
        filed = played[-1].papers["orders"] if played else {}
        waiting = {name: self._notes.get(_note(world.year, name)) for name in world.empires}
        latest = {name: filed.get(name) if sent is None else sent for name, sent in waiting.items()}
        return {name: sent for name, sent in latest.items() if sent is not None}

    def give(self, empire: str, typed: Values) -> None:
        """Take an empire's orders, in place of any that it has sent."""
        self._receive([Source("", "", dict(typed))], empire)

    def receive(self, messages: Sequence[tuple[str, str]], sender: str | None = None) -> list[str]:
        """Take all or none of some (label, text) of order codes or filled-in templates. Returns whose they are."""
        return self._receive([source for label, text in messages for source in slips.slips_in(text, label)], sender)

    def _receive(self, sources: Sequence[Source], sender: str | None) -> list[str]:
        world = self.world()
        taken = inbox.orders_in(world, self.log.secret, sources, sender)
        notes = _notes(world.year, taken)
        self.store.write(self.log, len(self.log.entries), notes, {})
        self._notes |= notes
        return list(taken)

    def turn(self, year: int, *, pause: bool = False, preview: bool = False) -> World:
        """Play the year that is due. With `pause` it stops at any battles; with `preview` nothing is saved."""
        world = self.world()
        if year != world.year:
            played = f"year {year} has been played, and " if 0 < year < world.year else ""
            raise Refused(f"{played}year {world.year} is due")
        given = self.given(world)
        if not world.moved:
            turns.open_year(world, given)
        elif pause and not all(clash.settled for clash in world.clashes):
            raise Refused(f"year {year} is already waiting for its battles")
        due, accounts = [clash for clash in world.clashes if not clash.settled], list[Account]()
        if out := [world.named(clash.place) for clash in due if clash.handed_out]:
            raise Refused(f"the battle at {series(out)} was handed out: bring back its result first, or --fight it")
        if not (pause and due):
            accounts = [account for clash in due for account in battles.fight(world, clash, self.log.secret)]
            turns.close_year(world)
        if not preview:
            text = f"the moves of year {year}" if world.moved else f"year {year}"
            self._save("turn", text, world, accounts=accounts, orders=given)
        return world

    def report(
        self, empire: str | None, *, year: int | None = None, battles: bool = False, format: Format = "text"
    ) -> str:
        """An empire's private report, or with None the referee's."""
        data = self.report_data(empire, year=year, battles=battles)
        return render(reports.report(data, pictures=format == "html"), format)

    def report_data(self, empire: str | None, *, year: int | None = None, battles: bool = True) -> dict[str, Any]:
        """All that the report says, as plain data."""
        world = self.world(year)
        accounts = self.accounts(last_year(world)) if battles else []
        return digests.report_data(self.title, world, empire, self.given(world), accounts)

    def fight(self, number: int) -> World:
        """Settle one battle by standing orders."""
        world, clash = self._clash(number)
        return self._settled(world, clash, accounts=battles.fight(world, clash, self.log.secret))

    def hand_out(self, number: int, path: AnyPath) -> Game:
        """Make a battle into a game of its own. The year waits for its result."""
        world, clash = self._clash(number)
        secret, title = battles.secret_of(world, clash, self.log.secret), battles.title(world, clash)
        sides, title = battles.sides(world, clash), title[: limits.NAME_LENGTH]
        aliases = battles.aliases(world, clash, [side.name for side in sides])
        sides = [replace(side, name=aliases.get(side.name, side.name)) for side in sides]
        game = Game.create(path, sides, title=title, allow_illegal=True, in_campaign=True, secret=secret)
        self._await(world, clash, aliases)
        return game

    def await_result(self, number: int) -> None:
        """The battle is being fought elsewhere, so the year must not settle it by standing orders."""
        world, clash = self._clash(number)
        self._await(world, clash, clash.aliases)

    def _await(self, world: World, clash: Clash, aliases: dict[str, str]) -> None:
        if not clash.handed_out or aliases != clash.aliases:
            clash.handed_out, clash.aliases = True, aliases
            self._save("battle", f"the handing out of the battle at {world.named(clash.place)}", world)

    def take_game(self, number: int, game: Game) -> World:
        world, clash = self._clash(number)
        battles.take_game(world, clash, self.log.secret, game)
        return self._settled(world, clash)

    def battle_sheet(self, number: int) -> str:
        """A battle's ships as CSV, in which to enter a result."""
        world, clash = self._clash(number)
        ships = Ships(world)
        return write_sheet(ships.layout.columns, (ships.row(*pair) for pair in battles.present(world, clash)))

    def take_result(self, number: int, sheet: Sheet) -> World:
        """A battle that was fought elsewhere, as rows of the ships that it changed."""
        world, clash = self._clash(number)
        ships, there = Ships(world), {(fleet.owner, fold(ship.name)) for fleet, ship in battles.present(world, clash)}
        _, rows = read_sheet(sheet.text, sheet.label, {"ships": ships.layout}, sheet.folder)
        for row in rows:
            with row.located():
                if (ships.empire(row).name, fold(row.cells["name"])) not in there:
                    raise Unusable(f"{row.cells['name']} is not in this battle")
        with battles.aftermath(world, clash, self.log.secret):
            ships.take(rows)
        return self._settled(world, clash)

    def _clash(self, number: int) -> tuple[World, Clash]:
        world = self.world()
        if not world.clashes:
            raise Refused("no battle is waiting. To stop at a year's battles, play it with --pause.")
        clash = world.clashes[Whole("the battle", low=1, high=len(world.clashes)).read(number) - 1]
        if clash.settled:
            raise Refused(f"the battle at {world.named(clash.place)} is settled")
        return world, clash

    def _settled(self, world: World, clash: Clash, **papers: Any) -> World:
        self._save("battle", f"the result of the battle at {world.named(clash.place)}", world, **papers)
        return world

    def export(self, names: Iterable[str] = TABLES) -> dict[str, str]:
        """Each table as CSV, or only these."""
        world = self.world()
        tables = {name: TABLES[name](world) for name in names}
        return {name: write_sheet(table.layout.columns, table.rows()) for name, table in tables.items()}

    def take(self, sheets: Sequence[Sheet | AnyPath], reason: str) -> str:
        """Import all or none of some sheets, CSV files or folders of them. Returns what was done."""
        world, reason = self.world(), _reason(reason)
        read = [sheet for each in sheets for sheet in ([each] if isinstance(each, Sheet) else sheets_at([Path(each)]))]
        return self._edited(world, f"the import of {take_sheets(world, read, reason)}", reason)

    def edit(self, table: str, cells: Values, reason: str, *, remove: bool = False, folder: Path | None = None) -> str:
        """Add, change or remove one row, whose design may be a file in `folder`. Returns what was done."""
        world, reason = self.world(), _reason(reason)
        row = Row({key: str(cell(value)) for key, value in cells.items()}, folder=folder)
        return self._edited(world, take_edit(world, table, row, reason, remove=remove), reason)

    def _edited(self, world: World, text: str, reason: str) -> str:
        if freeze(world) == self.log.standing()[-1].papers["state"]:
            return "Nothing has changed."
        self._save("edit", text, world, {"reason": reason})
        return f"Logged {text}."

    def undo(self) -> str:
        """Take back the last year, battle or edit. A year's orders come back with it."""
        if (last := self.log.standing()[-1]).kind == "start":
            raise Refused("there is nothing to take back")
        self._write(self.log.undo(last, year=last["year"], text=f"the undoing of {last['text']}"))
        return str(last["text"])

    def _save(self, kind: str, text: str, world: World, data: Values | None = None, **papers: Any) -> None:
        update_charts(world)
        year = last_year(world)
        entry = self.log.add(kind, {"year": year, "text": text, **(data or {})}, state=freeze(world), **papers)
        self._write(entry, [_note(year, name) for name in world.empires] if "orders" in papers else [])

    def _write(self, entry: Entry, filed: Sequence[str] = ()) -> None:
        """The notes that are `filed` with the entry are cleared, if no other command has changed them."""
        cleared = dict.fromkeys(key for key in filed if key in self._notes)
        try:
            self.store.write(self.log, entry.number, cleared, {key: self._notes.get(key) for key in filed})
        except BaseException:
            del self.log.entries[entry.number :]
            raise
        self._notes |= cleared


def _notes(year: int, given: Mapping[str, Values]) -> dict[str, Values]:
    return {_note(year, name): sent for name, sent in given.items()}


def _note(year: int, empire: str) -> str:
    return f"orders for year {year} of {empire}"


def _reason(typed: str) -> str:
    if not (reason := Text("the reason", longest=limits.TEXT_LENGTH).read(typed)):
        raise Unusable("give a reason, for the log")
    return reason

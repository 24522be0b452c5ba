"""The commands of a campaign. Each one that changes it has saved the change when it returns."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from starkeel.campaign.editing import AnyPath, EditableCampaign
from starkeel.campaign.orders.inbox import Inbox
from starkeel.campaign.orders.template import order_template
from starkeel.campaign.orders.waiting import as_attachment, note_key, orders_due
from starkeel.campaign.records import exporting, importing
from starkeel.campaign.reports import contents, documents
from starkeel.campaign.reports.results import (
    ColumnsReport,
    DecisionsReport,
    EmpireOrdersReport,
    FullReport,
    LogReport,
    TurnReport,
)
from starkeel.campaign.starting import choose_rules, start_campaign
from starkeel.campaign.state.knowledge import known_world
from starkeel.campaign.turns import fighting, games
from starkeel.campaign.turns.battles import battle_name, battle_sides, waiting_battle
from starkeel.campaign.turns.years import play_year
from starkeel.core.campaign.records import CampaignBattle
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules
from starkeel.files.inputs import TableSource
from starkeel.files.saving import write_file
from starkeel.files.spreadsheets.files import (
    Spreadsheet,
    is_spreadsheet,
    is_workbook,
    read_spreadsheet,
)
from starkeel.files.toml.source import Source
from starkeel.referee.game import Game
from starkeel.reports.formats import Format, render
from starkeel.storage.order_intake import ReplacedOrders
from starkeel.storage.saved_game import Location
from starkeel.storage.secret import Secret

HANDS_OUT = "hands out battles"  # a note


class Campaign(EditableCampaign):
    """A campaign as it was when opened. If it has moved on since, a change is Refused."""

    def __init__(self, path: Location) -> None:
        super().__init__(path)
        self.replaced: list[ReplacedOrders] = []  # what the last orders taken did away with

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

    def orders_report(self, empires: Sequence[str] = ()) -> EmpireOrdersReport:
        """Who has sent no orders yet, and the orders of some empires with their warnings."""
        data = contents.orders_data(self, empires)
        return EmpireOrdersReport({**data, "replaced": dict(self.replaced)})

    def decisions(self) -> DecisionsReport:
        """What the rules leave to the referee, each with the number that `answer` takes."""
        return DecisionsReport(contents.decisions_data(self.world()))

    def log_report(self) -> LogReport:
        return LogReport(contents.history(self))

    def columns_report(self, table: str) -> ColumnsReport:
        return ColumnsReport(contents.columns_data(self.world(), table))

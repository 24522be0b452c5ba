"""A refereed battle. Each method that changes it has saved the change when it returns."""

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from starkeel.core import limits
from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.battle.state import Battle
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Field, Text, Values, Whole
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.core.ships.survivors import Survivor, survivors_among
from starkeel.engine.matchup import Matchup, check_size
from starkeel.files.loading import Reference, wrong_ruleset
from starkeel.files.sides import Side, load_sides
from starkeel.referee import corrections
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.dice.replayed_rounds import check_mix
from starkeel.referee.edits.apply import blaming_edits
from starkeel.referee.edits.form import EditForm
from starkeel.referee.edits.values import values_as_text
from starkeel.referee.game_file import BATTLE, BattleIntake, GameFile
from starkeel.referee.history import GameHistory, sides_with_ships
from starkeel.referee.orders.lapses import Lapse
from starkeel.referee.orders.ship_orders import SideOrders, order_forms
from starkeel.referee.orders.standing_orders import berths_after
from starkeel.referee.reports.report import FullLog, Report
from starkeel.referee.reports.waiting_orders import OrdersReport, SentOrders
from starkeel.referee.state.computer_sides import CANNOT_PLAN, Difficulty
from starkeel.referee.state.setup import GameSetup, berths_from_data, berths_to_data
from starkeel.referee.state.ship_names import all_ships, ship_named, ships_of
from starkeel.referee.state.side_names import title_with
from starkeel.referee.triggers import UNTIL, Trigger, play_until
from starkeel.reports.battles.matchups import matchup_title
from starkeel.rulesets import is_same
from starkeel.storage.order_intake import ReplacedOrders
from starkeel.storage.order_messages import Message
from starkeel.storage.saved_game import Location, store_at
from starkeel.storage.secret import Secret

if TYPE_CHECKING:
    from starkeel.referee.reports.odds import GameOdds

SideName = str | int  # a side's name, its letter, or its position from 0


class RoundsPlayed(NamedTuple):
    """The rounds that one `resolve` played. Why it stopped is for the referee alone."""

    first: int
    last: int
    stopped_by: Sequence[str]


class Game:
    """A game as it was when opened, from a file's `path` or from a `Store` given in its place.

    If the stored game has moved on since, a change is Refused: open it again.
    """

    def __init__(self, path: Location) -> None:
        self.store = store_at(path, BATTLE)
        self.file = GameFile(self.store)
        self.log = self.file.log
        self.history = self.file.history
        self.setup = self.history.setup
        self.replaced: list[ReplacedOrders] = []  # what the last `give` or `receive` overwrote
        self.passed_over: list[str] = []  # words on the lines that the last `receive` did not read

    @classmethod
    def create(
        cls,
        path: Location,
        sides: Sequence[Side],
        *,
        title: str = "",
        house_rules: Reference | Values | None = None,
        empire: Reference | Values | None = None,
        allow_illegal: bool = False,
        in_campaign: bool = False,
        secret: Secret | None = None,
        computer: SideName | Sequence[SideName] = (),
        difficulty: Difficulty = "hard",
        solo: bool = False,
    ) -> "Game":
        """Start a game. The `computer` plays the sides named, and a `solo` game has no referee."""
        loaded = load_sides(sides, house_rules, empire)
        matchup = Matchup(loaded, allow_illegal=allow_illegal, as_listed=True)
        title = Text("the title").read(title) or matchup_title(matchup)
        setup = GameSetup.of(matchup, title, in_campaign=in_campaign)
        computer_sides = [computer] if isinstance(computer, str | int) else computer
        setup = setup.with_computer(computer_sides, difficulty, solo=solo)
        history = GameHistory.start(secret or Secret(), setup)
        store_at(path, BATTLE).create(history.log)
        return cls(path)

    # Where the game stands

    @property
    def sides(self) -> list[str]:
        return self.setup.sides

    def title_for(self, side: SideName | None = None) -> str:
        """The title as a side, or else the public, may read it: it names no unidentified ship."""
        return title_with(self.setup, self.history.side_names(self._viewer(side)))

    @property
    def round(self) -> int:
        """How many rounds have been played. Orders are for the next."""
        return self.history.round

    @property
    def over(self) -> bool:
        return self.history.over

    @property
    def locked(self) -> bool:
        return self.history.last_kind == "lock"

    @property
    def winners(self) -> list[int]:
        return self.setup.sides_of(self.history.latest["winner"])

    @property
    def beaten(self) -> list[int]:
        """The sides that have no ship left in the battle, which may be a secret."""
        return sorted(set(range(len(self.sides))) - sides_with_ships(self.history.latest))

    def battle(self) -> Battle[Any]:
        """A copy of the whole state, with nothing hidden."""
        return self.history.battle()

    def survivors(self, side: SideName) -> list[Survivor]:
        """The side's ships that are not destroyed, even those that left, in their condition."""
        berths = berths_after(self.setup, self.log.in_force())
        ships = ships_of(self.battle(), self.setup.side(side))
        return survivors_among(
            (berths[ship.tag]._replace(name=name), ship)
            for name, ship in ships.items()
            if ship.tag in berths
        )

    # Reports

    def report(
        self,
        side: SideName | None = None,
        *,
        referee: bool = False,
        round: int | None = None,
        whole: bool = False,
    ) -> Report:
        """The report for a side, the referee or else the public.

        It tells of the latest run of rounds, or of one `round`, or of the `whole` game.
        """
        return Report(self.history, self._viewer(side, referee), round=round, whole=whole)

    def full_log(self) -> FullLog:
        return FullLog(self.history)

    def odds(
        self, ship: str, target: str, side: SideName | None = None, *, referee: bool = False
    ) -> "GameOdds":
        """The odds of a ship's attacks on an enemy, as a side knows them or as they truly are."""
        from starkeel.referee.reports.odds import game_odds  # slow to import

        if side is None and not referee:
            raise Unusable("say who the odds are for: a side, or the referee")
        return game_odds(self.history, self._viewer(side, referee), ship, target)

    def _viewer(self, side: SideName | None, referee: bool = False) -> int:
        if side is None:
            return REFEREE if referee else PUBLIC
        if referee:
            raise Unusable("this is for a side or for the referee, not for both")
        return self.setup.side(side)

    # Orders

    def forms(self, side: SideName) -> dict[str, Sequence[Field]]:
        """What each of the side's ships can be ordered to do in the next round."""
        if self.over:
            return {}
        return order_forms(self.setup.ruleset, self.battle(), self.setup.side(side))

    def heading(self, side: int) -> dict[str, Any]:
        """What a code or file of this side's orders begins with. Its key is for that side alone."""
        return BattleIntake(self.file).heading(side)

    def orders(self, side: SideName) -> SideOrders | None:
        """What the side has sent for the next round, if anything."""
        return self.file.orders[self.setup.side(side)]

    def orders_due(self, side: SideName) -> SideOrders | None:
        """The same or, if nothing was sent and the computer plays the side, what it will order."""
        return self.file.orders_of(self.setup.side(side))

    def computer_warning(self) -> str:
        """A sentence if the computer cannot plan on this machine. Asking compiles the rules."""
        computer = self.setup.computer
        if not computer.sides or computer.difficulty == "easy" or self.over:
            return ""
        from starkeel.referee.computer.captain import can_plan  # slow to import

        return "" if can_plan(self.setup.ruleset) else CANNOT_PLAN

    def lapses(self, side: SideName) -> list[Lapse]:
        """Those of the side's waiting orders that an edit has made impossible. The rest stand."""
        _, lapses = self.history.split_orders(self.setup.side(side), self.orders(side) or {})
        return lapses

    @property
    def waiting(self) -> list[int]:
        """The players who have sent no orders. One whose end is still a secret is among them."""
        excused = self.history.sides_out.union(self.setup.computer.sides)
        silent = [side for side, orders in enumerate(self.file.orders) if orders is None]
        return [side for side in silent if side not in excused]

    def understand(self, side: int, ships: object) -> SideOrders:
        """A side's orders as they would be stored. Raises the reason if they cannot be given."""
        self.history.check_open(for_orders=True)
        return BattleIntake(self.file).understand(side, ships)

    def give(self, side: SideName, ships: Values, *, seen: str | None = None) -> SideOrders:
        """Take a side's orders, by ship name, in place of its last. Returns them as understood.

        `seen` is the `fingerprint` of the orders that the sender knew of. If others have arrived
        since, this raises `UnseenOrders`.
        """
        side = self.setup.side(side)
        understood = self.understand(side, ships)
        self.replaced = BattleIntake(self.file).keep({side: understood}, seen=seen)
        return understood

    def receive(self, messages: Sequence[Message], sender: int | None = None) -> list[int]:
        """Take all or none of the codes and templates in some messages, and say whose they are.

        A message is a label, which errors call it by, and its text.
        """
        received = BattleIntake(self.file).receive(messages, sender)
        self.replaced = received.replaced
        self.passed_over = received.passed_over
        return received.senders

    def would_replace(
        self, messages: Sequence[Message], sender: int | None = None
    ) -> list[ReplacedOrders]:
        """What would be lost of the waiting orders, if these messages were received."""
        return BattleIntake(self.file).receive(messages, sender, preview=True).replaced

    def orders_report(self, sides: Sequence[SideName] = ()) -> OrdersReport:
        """Who has yet to send orders, and how the orders of these sides were understood."""
        shown = [
            SentOrders(
                self.sides[side], self.orders_due(side), [*self.forms(side)], self.lapses(side)
            )
            for side in map(self.setup.side, sides)
        ]
        waiting = [self.sides[side] for side in self.waiting]
        due = self.round + 1
        return OrdersReport(due, self.locked, waiting, shown, self.replaced, self.passed_over)

    # Playing

    def lock(self) -> str:
        """Close the orders. Returns their digest, to publish."""
        self.history.check_open(for_orders=True)
        with self.file.saving_step():
            return self.history.lock(self.file.orders_to_play()).seal

    @property
    def digest(self) -> str:
        """The digest of the lock that is in place."""
        if not self.locked:
            raise Refused("the orders are not locked, so there is no digest to print")
        return self.log.in_force()[-1].seal

    def resolve(
        self,
        *,
        mix: str | None = None,
        dice: Sequence[int] | None = None,
        rounds: int | None = None,
        until: Trigger | Sequence[Trigger] = (),
        round: int | None = None,
    ) -> RoundsPlayed:
        """Play a round, or run on by standing orders for some `rounds` or `until` a trigger.

        `mix` is a public value chosen after the lock. `dice` are real ones, and too few of them
        raise `DiceWanted`. With `round`, nothing is played unless that is the round that is due.
        """
        if rounds is None:
            rounds = limits.FIGURE if until else 1
        first = self.round + 1
        last = self.round + Whole("rounds", low=1).read(rounds)
        self.history.check_open()
        if round not in (None, first):
            raise Refused(f"round {first} is due, not round {round}")
        if mix is not None and dice is not None:
            raise Unusable("real dice need no public value: give one or the other")
        if mix is not None:
            mix = check_mix(self.log, mix)
        typed = None if dice is None else TypedDice(dice)
        triggers = UNTIL.read(until)

        guard = blaming_edits() if self.log.in_force("edit") else contextlib.nullcontext()
        with self.file.saving_step(), guard:
            stopped_by = play_until(self.file, last, triggers, mix, typed)
        return RoundsPlayed(first, self.round, stopped_by)

    def play(self, side: SideName, ships: Values, *, rounds: int = 1) -> RoundsPlayed:
        """Give a side's orders and resolve at once, as one does against the computer.

        Either both are saved or neither, so of two calls for one round only the first counts.
        """
        side = self.setup.side(side)
        understood = self.understand(side, ships)
        first = self.round + 1
        last = self.round + Whole("rounds", low=1).read(rounds)
        with self.file.saving_step():
            play_until(self.file, last, (), None, None, {side: understood})
        return RoundsPlayed(first, self.round, ())

    def end(self) -> None:
        """Stop the battle where it stands, so that all of it can be shown."""
        with self.file.saving_step():
            self.history.end()

    # Edits

    def ship_names(self) -> list[str]:
        """Every ship, as `edit` knows it."""
        return list(all_ships(self.battle()))

    def values(self, ship: str | None = None) -> dict[str, str]:
        """What `edit` can change on a ship, or on the battle itself."""
        battle = self.battle()
        return values_as_text(self.setup, ship_named(battle, ship) if ship else battle)

    def edit_form(self, ship: str | None = None) -> EditForm:
        """What a referee would change, under the sheet's names, which `edit` takes too."""
        battle = self.battle()
        unit = ship_named(battle, ship) if ship else None
        return EditForm(self.setup, self.log.in_force(), battle, unit)

    def edit(
        self, ship: str | None, values: Values, *, side: SideName | None = None, note: str = ""
    ) -> str:
        """Set values of a ship or the battle, or hand a ship to a `side`. Returns what was done."""
        if not values and (side is None or not ship):
            raise Unusable("say what to change, such as the hull")
        edit: dict[str, Any] = {}
        if ship:
            edit["ship"] = ship
            if side is not None:
                edit["side"] = self.setup.side(side)
        by_name, by_key = self.edit_form(ship).split(_as_text(values))
        edit["values"] = by_key
        edit["form"] = by_name
        return corrections.save_edit(self.file, edit, note)

    def add(
        self,
        side: SideName,
        ships: Side,
        values: Values | None = None,
        *,
        note: str = "",
        allow_illegal: bool = False,
    ) -> str:
        """Add ships to a side. They come under the game's own copy of the rules."""
        fleet = as_fleet(load_sides([ships])[0])
        system = fleet.rules.ruleset
        if system.id == self.setup.ruleset.id and not is_same(system, self.setup.ruleset):
            raise Unusable(wrong_ruleset(system, self.setup.ruleset, fleet.name))
        if not is_same(system, self.setup.ruleset):
            raise Unusable(f"{fleet.name} is for the {system.id} rules, and this game is not")
        berths = berths_to_data(fleet.berths)
        joining = Fleet(fleet.name, berths_from_data(self.setup.rules, berths))
        check_size([joining])
        if Matchup([joining, joining], allow_illegal=allow_illegal).illegal:
            note = f"Illegal, and allowed to fight anyway. {note}".strip()
        edit = {"side": self.setup.side(side), "add": berths, "values": _as_text(values or {})}
        return corrections.save_edit(self.file, edit, note)

    def remove(self, ship: str, *, note: str = "") -> str:
        return corrections.save_edit(self.file, {"ship": ship, "remove": True}, note)

    def remove_side(self, side: SideName, *, note: str = "") -> str:
        """Take out any ships that a side has, and tell everybody that it is out."""
        edit = {"side": self.setup.side(side), "remove": True}
        return corrections.save_edit(self.file, edit, note)

    # Going back

    def undo(self, *, step: bool = False, keep_edits: bool = False) -> str:
        """Take back a round or, with `step`, the last lock, edit or end. Returns which it was.

        The edits made since the round go with it, unless `keep_edits` applies them again at once.
        """
        return corrections.undo(self.file, step=step, keep_edits=keep_edits)

    def undo_drops(self, *, keep_edits: bool = False) -> list[str]:
        """What else would go if the last round were taken back."""
        return corrections.undo_drops(self.file, keep_edits=keep_edits)

    def dropped_edits(self) -> list[str]:
        """The edits that an undo dropped, and that `redo_edits` would apply."""
        return [str(entry["text"]) for entry in corrections.dropped_edits(self.history)]

    def redo_edits(self) -> list[str]:
        """Apply the dropped edits again. Returns a line for each, with any that failed last."""
        return corrections.redo_edits(self.file)


def _as_text(values: Values) -> dict[str, str]:
    return {str(key): str(value) for key, value in values.items()}

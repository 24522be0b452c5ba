"""A game as it stands for its seats: between rounds, or where a live round has stopped."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core.battle.crew import SeatView, StationForm
from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Battle
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Group, Values
from starkeel.engine.fight import StoryLine
from starkeel.referee.game_file import GameFile
from starkeel.referee.history import GameHistory
from starkeel.referee.live.director import CALL_OFF, OUT_OF_STEP, Director, Pause, modifiers_for
from starkeel.referee.live.script import Script
from starkeel.referee.live.seats import Seat, all_seats, crew_rules, ship_of
from starkeel.referee.orders.ship_orders import SideOrders, order_ship
from starkeel.referee.state.snapshots import Bookmark
from starkeel.storage.log import Log


@dataclass(frozen=True)
class Moment:
    """`battle` is a copy, and has the number of the round that is due."""

    history: GameHistory
    battle: Battle[Any]
    seats: Sequence[Seat]
    orders: Sequence[SideOrders]
    modifiers: Sequence[Values]  # that are still to be used
    lines: dict[int, list[StoryLine]]  # the round so far, for each viewer
    pause: Pause | None

    def scene(self, viewer: int) -> Scene:
        return Scene(self.battle, self.history.ruleset.observe, viewer)

    def orders_of(self, seat: Seat) -> Values:
        orders: Values = self.orders[seat.side].get(seat.ship, {}).get(seat.name, {})
        return orders

    def is_turn_of(self, seat: Seat) -> bool:
        return self.pause is not None and self.pause.seat.key == seat.key and not self.pause.roll

    def read_orders(self, seat: Seat, typed: Values) -> Values:
        """A person's orders as plain data, if each is among the choices of their form."""
        form = self.history.ruleset.order_form(self.scene(seat.side), ship_of(self.battle, seat))
        own = next(each for each in form if isinstance(each, Group) and each.key == seat.name)
        return own.write(own.read(typed))

    def check_orders(self, seat: Seat, typed: Values) -> Values:
        """The same, if the rules allow them together."""
        orders = self.read_orders(seat, typed)
        bookmark = Bookmark(self.history.ruleset, self.battle)
        ship = ship_of(self.battle, seat)
        try:
            order_ship(self.history.ruleset, self.scene(seat.side), ship, {seat.name: orders})
        except Unusable as error:
            raise Unusable(error.message, *error.path[1:]) from None
        finally:
            bookmark.go_back()
        return orders

    def station(self, seat: Seat, typed: Values) -> StationForm:
        ruleset = self.history.ruleset
        modifiers = modifiers_for(seat, self.modifiers)
        view = SeatView(
            self.history.setup.rules,
            self.scene(seat.side),
            ship_of(self.battle, seat),
            seat.place,
            self.is_turn_of(seat),
            next_modifier=sum(each["amount"] for each in modifiers if not each["lasts"]),
            round_modifier=sum(each["amount"] for each in modifiers if each["lasts"]),
            rewind=Bookmark(ruleset, self.battle).go_back,
        )
        return crew_rules(ruleset).station(view, self.read_orders(seat, typed))


def moment_of(file: GameFile) -> Moment:
    history = file.history
    script = file.script
    if script.beginning is None:
        battle = history.battle()
        battle.round += 1
        orders = [sent or {} for sent in file.orders]
        seats = all_seats(history.ruleset, battle)
        return Moment(history, battle, seats, orders, script.in_force, {}, None)

    rehearsal = GameHistory(Log(history.log.secret, history.log.entries), history.setup)
    director = Director(script)
    pause = play_script(rehearsal, script, director)
    if pause is None:
        raise Refused(OUT_OF_STEP, remedy=CALL_OFF)
    narrator = director.narrator
    return Moment(
        history,
        narrator.battle,
        director.seats,
        director.orders,
        director.modifiers,
        narrator.lines,
        pause,
    )


def play_script(history: GameHistory, script: Script, director: Director) -> Pause | None:
    """Play a round that has begun. It is logged, unless it stops for somebody."""
    beginning = script.beginning
    assert beginning is not None
    try:
        history.play(
            beginning["orders"], beginning["mix"], None, history.round + 1, director=director
        )
    except Pause as pause:
        return pause
    return None

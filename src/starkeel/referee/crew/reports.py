"""What one player sees from their seat, and what the referee sees of all the seats."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from starkeel.core.battle.crew import RollPrompt, StationAction, StationForm
from starkeel.core.battle.scene import REFEREE
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.text.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.engine.fight import ShipView, ships_in_view
from starkeel.referee.crew.moment import Moment
from starkeel.referee.game_file import GameFile
from starkeel.referee.live.seats import Seat, crew_rules
from starkeel.referee.state.versions import last_round_entry
from starkeel.referee.state.views import view_of
from starkeel.reports.rulebook.values import capitalize_first

MOST_NEARBY = 3


class SeatState(NamedTuple):
    seat: Seat
    is_taken: bool
    real_dice: bool
    is_ready: bool  # it has sent orders for the round that is due
    is_awaited: bool  # a live round has stopped for it
    choices: str  # its orders, in words

    def data(self) -> dict[str, Any]:
        seat = self.seat
        return {
            "name": seat.name,
            "ship": seat.ship,
            "side": seat.side,
            "duties": seat.duties,
            "taken": self.is_taken,
            "real_dice": self.real_dice,
            "ready": self.is_ready,
            "awaited": self.is_awaited,
            "orders": self.choices,
        }


def odds_text(action: StationAction) -> str:
    return action.odds if action.chance is None else f"{action.odds}, {action.chance:.0%}"


class RoundView:
    """The round that is due, as one viewer knows it."""

    def __init__(self, file: GameFile, moment: Moment, viewer: int) -> None:
        self.file = file
        self.moment = moment
        self.viewer = viewer
        self.round = file.history.round + 1
        self.is_over = file.history.over
        self.pause = moment.pause

    def state_of(self, seat: Seat) -> SeatState:
        settings = self.file.taken_seats.get(seat.key)
        return SeatState(
            seat,
            is_taken=settings is not None,
            real_dice=bool(settings and settings["real_dice"]),
            is_ready=bool(self.file.notes.get(self.file.ready_key(seat.key))),
            is_awaited=self.pause is not None and self.pause.seat.key == seat.key,
            choices=crew_rules(self.file.history.ruleset).summary(self.moment.orders_of(seat)),
        )

    @property
    def question(self) -> str:
        """Whom a live round waits for, and why. Of another side, the viewer learns neither."""
        if not self.pause:
            return ""
        seat = self.pause.seat
        if self.viewer not in (REFEREE, seat.side):
            return "The round is waiting for another side."
        if self.pause.roll:
            return f"{seat.title} is to roll. {capitalize_first(self.pause.roll.text)}."
        return f"It is the turn of {seat.title}."

    @property
    def lines(self) -> list[str]:
        """Every roll of the live round so far or, between rounds, of the last."""
        if self.pause:
            return [line.text for line in self.moment.lines[self.viewer]]
        last = last_round_entry(self.file.log)
        return [line.text for line in view_of(last, self.viewer).lines]

    @cached_property
    def ships(self) -> Sequence[ShipView]:
        if self.pause:
            return ships_in_view(self.moment.scene(self.viewer))
        return view_of(self.file.history.latest, self.viewer).ships

    @property
    def modifiers(self) -> list[str]:
        """Those that are still to be used, aboard the viewer's own ships."""
        texts = []
        for modifier in self.moment.modifiers:
            aboard = [seat for seat in self.moment.seats if seat.tag == modifier["tag"]]
            if not aboard or self.viewer not in (REFEREE, aboard[0].side):
                continue
            titles = [seat.title for seat in aboard if seat.key == modifier["seat"]]
            who = titles[0] if titles else f"the crew of {aboard[0].ship}"
            checks = "every check in this round" if modifier["lasts"] else "the next check"
            reason = f": {modifier['reason'].rstrip('.')}" if modifier["reason"] else ""
            texts.append(f"{modifier['amount']:+} on {checks} by {who}{reason}.")
        return texts

    def _round_data(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "over": self.is_over,
            "live": self.pause is not None,
            "question": self.question,
            "modifiers": self.modifiers,
            "lines": self.lines if self.pause else [],
        }

    def _round_document(self) -> list[Block]:
        blocks: list[Block] = []
        if self.pause and self.lines:
            blocks += [Heading(f"Round {self.round} so far"), Bullets(self.lines)]
        if self.modifiers:
            blocks += [Heading("Modifiers"), Bullets(self.modifiers)]
        if self.pause:
            blocks.append(Paragraph(self.question, "warning"))
        return blocks


class CrewReport(RoundView):
    """For the referee alone."""

    def __init__(self, file: GameFile, moment: Moment) -> None:
        super().__init__(file, moment, REFEREE)
        computers = file.history.setup.computer.sides
        self.seats = [self.state_of(seat) for seat in moment.seats if seat.side not in computers]

    def data(self) -> dict[str, Any]:
        return self._round_data() | {"seats": [state.data() for state in self.seats]}

    def document(self) -> Document:
        rows = []
        for state in self.seats:
            if state.is_taken or not self.pause:
                player = "real dice" if state.real_dice else "yes" if state.is_taken else ""
                orders = state.choices or ("ready" if state.is_ready else "")
                rows.append([state.seat.title, state.seat.duties, player, orders])
        seats = Grid(["Seat", "Duties", "Player", "Orders"], rows)
        return [Heading(f"Seats for round {self.round}", 1), seats, *self._round_document()]


class SeatReport(RoundView):
    """For one player. `draft` is orders that they have not sent, in place of those that wait."""

    def __init__(self, file: GameFile, moment: Moment, seat: Seat, draft: Values | None) -> None:
        super().__init__(file, moment, seat.side)
        self.seat = seat
        self.own = self.state_of(seat)
        self.stored = moment.orders_of(seat)
        self.orders = (
            self._stored_if_possible() if draft is None else moment.read_orders(seat, draft)
        )

    @property
    def crew(self) -> list[SeatState]:
        return [self.state_of(seat) for seat in self.moment.seats if seat.tag == self.seat.tag]

    @property
    def mates(self) -> list[SeatState]:
        """The other players aboard."""
        return [state for state in self.crew if state.is_taken and state.seat.key != self.seat.key]

    @property
    def can_order(self) -> bool:
        if self.pause:
            return self.moment.is_turn_of(self.seat)
        return self.seat.is_aboard and not self.is_over and self.file.history.last_kind != "lock"

    @property
    def roll(self) -> RollPrompt | None:
        """The roll that the round waits for from this player, if any."""
        return self.pause.roll if self.pause and self.own.is_awaited else None

    @property
    def rolls_now(self) -> bool:
        """Did the live round begin with this player rolling real dice?"""
        beginning = self.file.script.beginning
        return beginning is not None and self.seat.key in beginning["rollers"]

    @property
    def ships_nearby(self) -> list[ShipView]:
        """The player's own ship, and a few of those that are still fighting, enemies first."""
        own = [ship for ship in self.ships if ship.tag == self.seat.tag]
        others = [ship for ship in self.ships if ship not in own and ship.status == "fighting"]
        others.sort(key=lambda ship: ship.side == self.seat.side)
        return own + others[:MOST_NEARBY]

    def main_facts(self, ship: ShipView) -> dict[str, str]:
        labels = crew_rules(self.file.history.ruleset).at_a_glance(ship.tag == self.seat.tag)
        return {label: ship.facts[label] for label in labels if label in ship.facts}

    @property
    def chosen(self) -> Sequence[StationAction]:
        return self.form.chosen if self.form else ()

    def _stored_if_possible(self) -> Values:
        """The orders that were sent, without those that name what is no longer there."""
        kept = dict(self.stored)
        while True:
            try:
                return self.moment.read_orders(self.seat, kept)
            except Unusable as error:
                del kept[str(error.path[0])]

    @cached_property
    def form(self) -> StationForm | None:
        return self.moment.station(self.seat, self.orders) if self.can_order else None

    def data(self) -> dict[str, Any]:
        form = self.form or StationForm((), (), "")
        return self._round_data() | {
            "seat": self.own.data(),
            "crew": [state.data() for state in self.crew],
            "chosen": [_action_data(action) for action in form.chosen],
            "open": [_action_data(each) | {"orders": each.toggled} for each in form.open],
            "roll": self.roll.text if self.roll else None,
        }

    def document(self) -> Document:
        blocks: list[Block] = [Heading(f"{self.seat.title}: {self.seat.duties}", 1)]
        mates = [state for state in self.crew if state.choices and state.seat != self.own.seat]
        if mates:
            choices = [f"{state.seat.name}: {state.choices}" for state in mates]
            blocks += [Heading("The rest of the crew"), Bullets(choices)]
        blocks += self._round_document()
        if self.form and self.form.chosen:
            chosen = [describe_action(action) for action in self.form.chosen]
            blocks += [Heading(f"Orders for round {self.round}"), Bullets(chosen)]
        if self.form and self.form.open:
            blocks += [Heading("Open actions"), Paragraph(self.form.time_left, "quiet")]
            blocks.append(Bullets([describe_action(action) for action in self.form.open]))
        return blocks


def _action_data(action: StationAction) -> dict[str, Any]:
    keys = ("name", "about", "cost", "odds", "chance")
    return {key: getattr(action, key) for key in keys} | {"possible": action.is_possible}


def describe_action(action: StationAction) -> str:
    return f"{capitalize_first(action.name)} ({action.cost}; {odds_text(action)}). {action.about}"

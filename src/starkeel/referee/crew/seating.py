"""What players and the referee do at a game's seats. Each change is saved when it returns."""

from collections.abc import Callable, Sequence

from starkeel.core import limits
from starkeel.core.errors import Refused, Remedy, Unusable
from starkeel.core.fields import Text, Values, Whole
from starkeel.core.text.words import fold, match_name, quoted
from starkeel.referee.crew.moment import Moment, moment_of, play_script
from starkeel.referee.crew.reports import CrewReport, SeatReport
from starkeel.referee.dice.replayed_rounds import dice_for
from starkeel.referee.game_file import SEAT, BattleIntake, GameFile
from starkeel.referee.live.director import Director, Pause, check_faces
from starkeel.referee.live.script import Script
from starkeel.referee.live.seats import Seat, all_seats, crew_rules, with_seat_orders
from starkeel.referee.state.ship_names import ship_named
from starkeel.referee.state.versions import last_round_entry
from starkeel.storage.store import Overtaken

SeatName = Seat | str  # "Dex", or "Dex of Long Odds" where several ships have one
AMOUNT = Whole("the modifier", low=-100, high=100)
REASON = Text("the reason", longest=limits.TEXT_LENGTH)
MOST_TRIES = 20  # at saving, while others save first
MOVED_ON = "the round has moved on since that was asked. Nothing more has been done."


class CrewTable:
    """The seats of a game.

    A change is made to the game as it is stored, so players who act at once lose nothing. Give
    `seen`, the `position` that a player last saw, to refuse one that answers an earlier question.
    """

    def __init__(self, file: GameFile) -> None:
        crew_rules(file.history.ruleset)
        self.file = file
        self.history = file.history

    # Who sits where

    def seats(self) -> list[Seat]:
        """Everybody aboard every ship, whether or not a player has taken them."""
        return all_seats(self.history.ruleset, self.history.battle())

    def seat(self, name: SeatName) -> Seat:
        if isinstance(name, Seat):
            return name
        seats = self.seats()
        titles = {seat.title: seat for seat in seats}
        if len(titles) < len(seats):  # two sides have a ship of one name
            sides = self.history.setup.sides
            titles = {f"{seat.title} ({sides[seat.side]})": seat for seat in seats}
        namesakes = [title for title, seat in titles.items() if fold(seat.name) == fold(name)]
        taken = [title for title in namesakes if titles[title].key in self.file.taken_seats]
        for found in (namesakes, taken):
            if len(found) == 1:
                return titles[found[0]]
        if namesakes:
            raise Unusable(f'several ships have a {name}: say which, as in "{namesakes[0]}"')
        return titles[match_name(name, titles, "seat")]

    def seat_with_key(self, key: str) -> Seat:
        for seat in self.seats():
            if seat.key == key:
                return seat
        raise Refused("that seat is no longer in the battle")

    def take(self, name: SeatName, *, real_dice: bool = False) -> Seat:
        """Give a seat to a player, or change whose dice it rolls from the next round on."""
        seat = self.seat(name)
        if seat.side in self.history.setup.computer.sides:
            raise Refused(f"the computer plays {seat.ship}")
        self._retrying(lambda: self.file.keep_notes({SEAT + seat.key: {"real_dice": real_dice}}))
        return seat

    def free(self, name: SeatName) -> Seat:
        """Leave a seat to its side's orders and tactics again."""
        seat = self.seat(name)
        self._retrying(lambda: self.file.keep_notes({SEAT + seat.key: None}))
        return seat

    # Looking

    @property
    def position(self) -> str:
        """Names the question that is being asked: which round, and where in it."""
        turn = last_round_entry(self.file.log).number
        return f"{turn}.{self.file.script.moment}"

    def moment(self) -> Moment:
        return moment_of(self.file)

    def report(self) -> CrewReport:
        """For the referee: the seats, and how the round stands."""
        return CrewReport(self.file, self.moment())

    def station(self, name: SeatName, orders: Values | None = None) -> SeatReport:
        """What one player sees. With `orders`, their form as it would be with those."""
        return SeatReport(self.file, self.moment(), self.seat(name), orders)

    def orders_for(self, name: SeatName, *actions: str) -> Values:
        """The orders for some open actions, named as the form names them. Nothing is saved."""
        seat = self.seat(name)
        orders: Values = {}
        for action in actions:
            form = self.station(seat, orders).form
            if form is None:
                raise Refused(f"{seat.name} cannot choose an action now")
            if not form.open:
                raise Unusable(f"{seat.name} has no time left for {quoted(action)}")
            choices = {each.name.partition(":")[0]: each for each in form.open}
            shown = {each.name: short for short, each in choices.items()}
            orders = choices[match_name(action, choices, "open action", shown)].toggled
        return orders

    # What a player does

    def give(self, name: SeatName, orders: Values, *, seen: str | None = None) -> None:
        """One person's orders: for the coming round or, in a live round, for their turn now."""
        seat = self.seat(name)
        position = seen or self.position

        def save() -> None:
            self._check_position(position)
            if not self.file.is_live:
                self._keep_orders(seat, orders)
                return
            moment = self.moment()
            if not moment.is_turn_of(seat):
                raise Refused(f"it is not {seat.name}'s turn")
            understood = moment.check_orders(seat, orders)
            self._go_on(self.file.script.then("turn", seat=seat.key, orders=understood))

        self._retrying(save)

    def roll(self, name: SeatName, faces: Sequence[int] = (), *, seen: str | None = None) -> None:
        """The faces of the real dice that the round waits for. With none, the computer rolls."""
        seat = self.seat(name)
        position = seen or self.position

        def save() -> None:
            self._check_position(position)
            pause = self._pause()
            if pause.seat.key != seat.key or not pause.roll:
                raise Refused(f"{seat.name} has nothing to roll now")
            if faces:
                check_faces(pause.roll, faces)
            self._go_on(self.file.script.then("roll", seat=seat.key, faces=list(faces)))

        self._retrying(save)

    # What the referee does

    def begin(self, *, turns: bool = True, seen: str | None = None) -> None:
        """Start the round. It stops for real dice and, with `turns`, at each player's turn."""
        position = seen or self.position

        def save() -> None:
            self._check_position(position)
            BattleIntake(self.file).check_open()
            taken = self.file.taken_seats
            if not taken:
                remedy = Remedy("To seat a player", command="battle seats")
                raise Refused("no player has a seat, so the round would not stop", remedy=remedy)
            given = self.file.orders_to_play()
            mix, _ = dice_for(self.file.log, given, None, revealed=self.file.revealed)
            script = self.file.script.then(
                "begin",
                orders=given,
                mix=mix,
                turns=list(taken) if turns else [],
                rollers=[key for key, settings in taken.items() if settings["real_dice"]],
                after=self.history.latest.number,
            )
            self._go_on(script)

        self._retrying(save)

    def modify(
        self,
        who: SeatName,
        amount: int,
        reason: str = "",
        *,
        whole_crew: bool = False,
        whole_round: bool = False,
    ) -> None:
        """Add to the next check of a person or of a ship's crew, or to all in this round.

        A ship's name means its `whole_crew`.
        """
        if AMOUNT.read(amount) == 0:
            raise Unusable("a modifier of 0 changes nothing")
        tag, key = self._person_or_ship(who)
        if whole_crew:
            key = ""
        facts = {"amount": AMOUNT.read(amount), "reason": REASON.read(reason), "lasts": whole_round}

        def save() -> None:
            self.history.check_open(for_orders=True)
            self._keep_script(self.file.script.then("modifier", tag=tag, seat=key, **facts))

        self._retrying(save)

    def take_back(self, *, seen: str | None = None) -> None:
        """Take back the last answer or modifier, as for a mistyped die. The log keeps it."""
        self._check_position(seen or self.position)
        if not self.file.script.in_force:
            raise Refused("nothing has been done in this round that could be taken back")
        self._keep_script(self.file.script.then("back", count=1))

    def finish(self, *, seen: str | None = None) -> None:
        """Let the computer play and roll the rest of the live round, by any orders that wait."""
        self._check_position(seen or self.position)
        self._pause()
        self._go_on(self.file.script.then("finish"))

    def call_off(self, *, seen: str | None = None) -> None:
        """Go back to before the live round began. The log keeps what was done in it."""
        self._check_position(seen or self.position)
        self._check_live()
        self._keep_script(self.file.script.called_off())

    # What they share

    def _person_or_ship(self, who: SeatName) -> tuple[str, str]:
        """A ship's tag, and a seat's key unless all of the crew are meant."""
        try:
            seat = self.seat(who)
        except Unusable as no_seat:
            try:
                return ship_named(self.history.battle(), str(who)).tag, ""
            except Unusable:
                raise no_seat from None
        return seat.tag, seat.key

    def _check_position(self, seen: str) -> None:
        if seen != self.position:
            raise Refused(MOVED_ON)

    def _check_live(self) -> None:
        if not self.file.is_live:
            raise Refused("no round is being played live")

    def _pause(self) -> Pause:
        self._check_live()
        pause = self.moment().pause
        assert pause is not None
        return pause

    def _keep_orders(self, seat: Seat, typed: Values) -> None:
        """Put one person's orders among the side's, and leave all the others as they are."""
        intake = BattleIntake(self.file)
        intake.check_open()
        if not seat.is_aboard:
            raise Refused(f"{seat.ship} is out of the battle")
        own = self.moment().check_orders(seat, typed)
        side = dict(self.file.orders[seat.side] or {})
        aboard = with_seat_orders(side.pop(seat.ship, {}), seat, own)
        if aboard:
            side[seat.ship] = aboard
        notes = {**intake.as_notes({seat.side: side}), self.file.ready_key(seat.key): True}
        self.file.keep_notes(notes, relying_on=notes)

    def _keep_script(self, script: Script) -> None:
        key = self.file.script_key()
        self.file.keep_notes({key: script.steps}, relying_on=[key])

    def _go_on(self, script: Script) -> None:
        """Play as far as the script goes, and save it: in the log, if the round has ended."""
        key = self.file.script_key()
        notes = {key: script.steps}
        with self.file.saving([key, *self.file.order_keys()], notes):
            if play_script(self.history, script, Director(script)) is None:
                # An undo will come back to the last question, with all the earlier dice standing.
                notes[key] = script.then("back", count=1).steps

    def _retrying(self, save: Callable[[], None]) -> None:
        for _ in range(MOST_TRIES):
            try:
                return save()
            except Overtaken:
                self.file.read_again()
        raise Refused("too many others are changing the game just now: try again")

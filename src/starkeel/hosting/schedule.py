"""When a game plays a round by itself: once every player is ready, at a deadline, or both.

The `Schedule` is the referee's choice, and the `Clock` times the round that is due. A clock names
its turn, so it lapses in the very step that plays the round, and cannot play another. Times are in
seconds since 1970.
"""

import math
import time
from typing import NamedTuple

from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Ratio
from starkeel.hosting.hosted_game import HostedGame
from starkeel.storage.saved_game import SavedGame

SCHEDULE = "schedule"  # the keys of the notes
CLOCK = "clock"
SET_AT = "schedule set at entry"
NO_REFEREE = "no referee"

HOUR = 3600
MOST_HOURS = 90 * 24
SHORTEST_SECONDS = 60  # from one deadline to the next
LONGEST_NOTICE = 6 * HOUR
PATIENCE = 24 * HOUR  # before the reminder, where there is no deadline
LATENESS = 60  # a reminder that is later than this moves its deadline
FRIENDS_HOURS = 48

HOURS = Ratio("hours", "from the start of a round to its deadline", high=MOST_HOURS, default=0)
AFTER_UNDO = "The referee has taken something back, so nothing is played until the referee goes on."


class Schedule(NamedTuple):
    """With no `hours` there is no deadline. To `run_on` is to play on through quiet rounds."""

    when_ready: bool = False
    hours: float = 0
    run_on: bool = False

    @property
    def is_on(self) -> bool:
        return self.when_ready or self.hours > 0

    @property
    def seconds(self) -> float:
        return self.hours * HOUR

    @property
    def notice(self) -> float:
        """How long before a deadline the players are reminded of it."""
        return min(self.seconds / 4, LONGEST_NOTICE)


class Clock(NamedTuple):
    turn: int
    reminder: float  # when it is due
    deadline: float | None
    reminded: bool = False

    @property
    def key(self) -> str:
        """Tells this call for orders from any other. It is saved with the game."""
        return f"{self.turn} {self.reminder} {self.deadline} {self.reminded}"


# Where a game stands


def schedule_of(saved: SavedGame) -> Schedule:
    return Schedule(**saved.notes.get(SCHEDULE, {}))


def has_referee(saved: SavedGame) -> bool:
    return not saved.notes.get(NO_REFEREE)


def clock_of(game: HostedGame) -> Clock | None:
    """The clock of the round that is due, if it is running."""
    clock = _last_clock(game)
    if clock is None or clock.turn != game.turn or game.over or hold_on(game):
        return None
    return clock


def _last_clock(game: HostedGame) -> Clock | None:
    stored = game.saved.notes.get(CLOCK)
    return Clock(**stored) if stored else None


def hold_on(game: HostedGame) -> str:
    """A sentence for everybody, if the game waits for its referee."""
    return game.hold or (AFTER_UNDO if is_held_by_undo(game) else "")


def is_held_by_undo(game: HostedGame) -> bool:
    """Orders come back with an undo, and would otherwise play their round again at once."""
    if not schedule_of(game.saved).is_on:
        return False
    since = max(game.turn, game.saved.notes.get(SET_AT, 0))
    return any(entry.kind == "undo" for entry in game.saved.log.entries[since + 1 :])


# Setting it


def set_schedule(
    game: HostedGame,
    schedule: Schedule,
    *,
    deadline: float | None = None,
    now: float | None = None,
) -> None:
    """Save a schedule, and go on after any undo. `deadline` is for the round that is due.

    Left out, that round keeps its deadline unless the hours have changed.
    """
    now = time.time() if now is None else now
    if not has_referee(game.saved):
        raise Refused("this game has no referee, so nobody may change its schedule")
    check_schedule(schedule)
    if deadline is not None:
        _check_deadline(schedule, deadline, now)

    clock = clock_of(game)
    if deadline is not None:
        if clock is None or clock.deadline != deadline:
            clock = Clock(game.turn, deadline - schedule.notice, deadline)
        if not clock.reminded:
            clock = clock._replace(reminder=max(now, deadline - schedule.notice))
    elif clock is None or schedule.hours != schedule_of(game.saved).hours:
        clock = _new_clock(game, schedule, now)
    game.saved.keep_notes(_notes(game, schedule, clock))


def leave_to_players(game: HostedGame, hours: float = FRIENDS_HOURS) -> None:
    """Make a new game one that has no referee, for good.

    It needs a deadline, since nobody could otherwise play on past a player who has left.
    """
    schedule = Schedule(when_ready=True, hours=float(hours), run_on=True)
    if not hours:
        raise Unusable("a game with no referee needs a deadline, so give some hours", "hours")
    check_schedule(schedule)
    clock = _new_clock(game, schedule, time.time())
    game.saved.keep_notes({**_notes(game, schedule, clock), NO_REFEREE: True})


def check_schedule(schedule: Schedule) -> None:
    if schedule.hours and not SHORTEST_SECONDS <= schedule.seconds <= MOST_HOURS * HOUR:
        raise Unusable(f"hours must come to between a minute and {MOST_HOURS // 24} days", "hours")
    if schedule.run_on and not schedule.is_on:
        raise Unusable("to run on, a game must play when everybody is ready or at a deadline")


def _check_deadline(schedule: Schedule, deadline: float, now: float) -> None:
    if not schedule.hours:
        raise Unusable("give the hours too, which time the deadlines after this one", "hours")
    if not now < deadline <= now + MOST_HOURS * HOUR:
        raise Unusable(f"the deadline must be within the next {MOST_HOURS // 24} days", "deadline")


def _notes(game: HostedGame, schedule: Schedule, clock: Clock) -> dict[str, object]:
    last_entry = game.saved.log.entries[-1].number
    return {SCHEDULE: schedule._asdict(), CLOCK: clock._asdict(), SET_AT: last_entry}


def _new_clock(game: HostedGame, schedule: Schedule, start: float) -> Clock:
    if not schedule.hours:
        return Clock(game.turn, start + PATIENCE, None)
    deadline = start + schedule.seconds
    return Clock(game.turn, deadline - schedule.notice, deadline)


# Keeping to it


def take_step(game: HostedGame, now: float) -> float:
    """Do the one thing that is due, if any, and return when to look again.

    That is `now` after a step, and never if only a change to the game could make one due. A step
    that another program has taken first is Refused.
    """
    if game.over or is_held_by_undo(game):
        return math.inf
    schedule = schedule_of(game.saved)
    if game.hold:
        return game.work_on_hold(now) if schedule.is_on else math.inf
    clock = clock_of(game)
    if clock is None:
        _keep_clock(game, _new_clock(game, schedule, _start_of_round(game, schedule, now)))
        return now

    is_ready = not game.awaited
    if not is_ready and not clock.reminded:
        if now < clock.reminder:
            return clock.reminder
        _keep_clock(game, _after_reminder(clock, now))
        return now

    deadline = math.inf if clock.deadline is None else clock.deadline
    if now >= deadline or (is_ready and schedule.when_ready):
        game.play(run_on=schedule.run_on)
        return now
    return deadline


def _start_of_round(game: HostedGame, schedule: Schedule, now: float) -> float:
    """A round that follows a deadline is timed from that, so that deadlines keep their hour."""
    last = _last_clock(game)
    if last and last.deadline is not None and 0 <= now - last.deadline <= schedule.notice:
        return last.deadline
    return now


def _after_reminder(clock: Clock, now: float) -> Clock:
    """If Starkeel was stopped or asleep when a reminder fell due, its deadline waits as long."""
    delay = now - clock.reminder
    if clock.deadline is not None and (delay > LATENESS or now >= clock.deadline):
        clock = clock._replace(deadline=clock.deadline + delay)
    return clock._replace(reminded=True)


def _keep_clock(game: HostedGame, clock: Clock) -> None:
    game.saved.keep_notes({CLOCK: clock._asdict()}, relying_on=[CLOCK, SCHEDULE])

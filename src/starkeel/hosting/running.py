"""The two jobs that keep a game going. Each takes one step, and says when to look again."""

import math
import time
from collections.abc import Callable

from starkeel.hosting import discord, schedule
from starkeel.hosting.hosted_game import HostedGame
from starkeel.storage.store import Overtaken

Job = Callable[[HostedGame, float], float]
SHORT_PAUSE = 3  # seconds, such as Discord asks for between the posts of a long report


def runs_itself(game: HostedGame) -> bool:
    return schedule.schedule_of(game.saved).is_on or discord.channel_of(game.saved) is not None


def play(game: HostedGame, now: float) -> float:
    """A game with a channel and no schedule has a clock too, for the sake of its reminders."""
    return schedule.take_step(game, now) if runs_itself(game) else math.inf


def post(game: HostedGame, now: float) -> float:
    return discord.take_step(game, now)


def catch_up(game: HostedGame, job: Job) -> HostedGame:
    """Take every step of a job that is due, and return the game as it then is."""
    while True:
        now = time.time()
        try:
            pause = job(game, now) - now
        except Overtaken:  # another program has taken that step
            pause = 0
        game = game.reopened()
        if pause > SHORT_PAUSE:
            return game
        time.sleep(pause)

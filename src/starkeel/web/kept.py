"""What is slow to work out from a game and is asked for again and again, kept until the game moves on."""

import functools
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from starkeel.core.document import Document
from starkeel.core.fields import Field
from starkeel.referee.game import Game
from starkeel.referee.reports import FullLog

_replaying = threading.Lock()


@dataclass(frozen=True)
class _Moment:
    """Two are equal if their logs are, since the last seal covers all that went before."""

    game: Game = field(compare=False)
    seal: str

    @classmethod
    def of(cls, game: Game) -> "_Moment":
        return cls(game, game.log.entries[-1].seal)


def forms(game: Game, side: int) -> Mapping[str, Sequence[Field]]:
    return _forms(_Moment.of(game), side)


@functools.lru_cache(maxsize=8)
def _forms(moment: _Moment, side: int) -> Mapping[str, Sequence[Field]]:
    return moment.game.forms(side)


def full_log(game: Game) -> Document:
    with _replaying:  # players who ask together wait for one answer
        return _full_log(_Moment.of(game))


@functools.lru_cache(maxsize=4)
def _full_log(moment: _Moment) -> Document:
    return FullLog(moment.game.course).document(pictures=True)

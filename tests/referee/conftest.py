import itertools

import pytest
from referee.games import SECRET, duel

from starkeel.referee.game import Game


@pytest.fixture
def start(tmp_path):
    """Start a game with a known secret: a duel, unless given other sides."""
    paths = (tmp_path / f"{number}.game" for number in itertools.count())
    return lambda sides=None, **options: Game.create(
        next(paths), sides or duel(), **{"secret": SECRET, **options}
    )

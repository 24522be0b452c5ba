"""The games that an author can start from."""

import functools

from starkeel.core.text.words import match_name
from starkeel.files.no_code import read_no_code
from starkeel.files.toml.source import read_text
from starkeel.nocode.games import EXAMPLE_GAMES
from starkeel.nocode.ruleset import NoCodeRuleset


@functools.lru_cache(maxsize=16)
def example_game(name: str) -> NoCodeRuleset:
    path = EXAMPLE_GAMES[match_name(name, EXAMPLE_GAMES, "example game")]
    return read_no_code(read_text(path), path.name)


@functools.lru_cache(maxsize=16)
def rules_in_code(code: str) -> NoCodeRuleset:
    """The game that a link or a form carries. It does not become known to anyone else."""
    return read_no_code(code, "the game’s code")

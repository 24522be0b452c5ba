"""A matchup made ready to be fought any number of times, on any thread or machine."""

import functools
from array import array
from typing import Any

from starkeel.core.battle import Battle
from starkeel.engine import native
from starkeel.engine.fight import fight_out
from starkeel.engine.matchup import Matchup
from starkeel.engine.packing import Packed, address, pack, unpack
from starkeel.engine.tables import Seeded
from starkeel.engine.tally import Tally


@functools.lru_cache(maxsize=16)
def _packed_tally(sides: int, round_limit: int) -> Packed:
    return pack(Tally.blank(sides, round_limit))


class Trials:
    """Trial K of a seed is always the same battle, so tallies of separate ranges add up."""

    def __init__(self, matchup: Matchup, *, plain: bool = False) -> None:
        battle = matchup.muster()
        self.matchup = matchup
        self._type, self._round_limit = type(battle), battle.round_limit
        try:
            self.compiled = not plain and bool(native.kernel(matchup.ruleset, self._type))
        except native.NotCompiled:
            self.compiled = False
        if self.compiled:
            self._packed = pack(battle)

    @property
    def words(self) -> int:
        """The size of the battle's state, or 0 if it is not compiled."""
        return len(self._packed.words) if self.compiled else 0

    def blank(self) -> Tally:
        return Tally.blank(len(self.matchup.fleets), self._round_limit)

    def run(self, seed: int, first: int, last: int) -> Tally:
        """The tally of trials `first` to `last - 1`."""
        return self._run_compiled(seed, first, last)[0] if self.compiled else self._run_plain(seed, first, last)

    def compiled_ending(self, seed: int, trial: int) -> tuple[Battle[Any], int]:
        """One trial's final state and that of its dice, as compiled code leaves them."""
        _, words, dice = self._run_compiled(seed, trial, trial + 1)
        battle = self.matchup.muster()
        unpack(battle, words)
        return battle, dice

    def _run_plain(self, seed: int, first: int, last: int) -> Tally:
        tally = self.blank()
        for trial in range(first, last):
            battle = self.matchup.muster()
            fight_out(self.matchup.ruleset, battle, Seeded(seed, trial))
            tally.record(battle)
        return tally

    def _run_compiled(self, seed: int, first: int, last: int) -> "tuple[Tally, array[int], int]":
        blank = _packed_tally(len(self.matchup.fleets), self._round_limit)
        words, sums, dice = self._packed.placed(), blank.placed(), array("Q", [0] * 32)
        start = words[: self._packed.changing]
        places = address(words), address(start), len(start), address(sums), address(dice) + 128
        failed = native.kernel(self.matchup.ruleset, self._type)(*places, seed, first, last)
        tally = Tally(*blank.lists_in(sums), attacks=sums[0])  # type: ignore[misc, arg-type]
        if failed:
            trial = first + tally.battles
            self._run_plain(seed, trial, trial + 1)  # raises the same exception, with a traceback
            raise RuntimeError(f"trial {trial} of seed {seed} fails only when compiled")
        return tally, words, dice[16]

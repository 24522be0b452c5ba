"""A matchup made ready to be fought any number of times, on any thread or machine."""

import functools
from array import array
from typing import Any, NamedTuple

from starkeel.core.battle.state import Battle
from starkeel.engine.backends import native
from starkeel.engine.backends.packing import Packed, address, pack, unpack
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import fight_out
from starkeel.engine.matchup import Matchup
from starkeel.engine.tally import Tally

# Words on each side of the dice, so that no two threads write to one line of the cache
CLEARANCE = 16


@functools.lru_cache(maxsize=16)
def _packed_tally(sides: int, round_limit: int) -> Packed:
    return pack(Tally.blank(sides, round_limit))


class CompiledRun(NamedTuple):
    """What compiled code leaves behind."""

    tally: Tally
    words: "array[int]"  # the last battle, as it ended
    dice: int  # and the state of its dice
    failed: bool  # the rules raised an exception, in the battle after those tallied


class PackedBattle:
    """A battle as compiled code reads it. One that has `begun` is fought on from where it is."""

    def __init__(self, battle: Battle[Any], sides: int, *, begun: bool = False) -> None:
        self.begun = begun
        self.state = pack(battle)
        self.blank = _packed_tally(sides, battle.round_limit)

    def run(self, kernel: native.Kernel, seed: int, first: int, last: int) -> CompiledRun:
        words = self.state.placed()
        sums = self.blank.placed()
        start = words[: self.state.changing]
        dice = array("Q", [0] * 2 * CLEARANCE)
        places = (
            address(words),
            address(start),
            len(start),
            address(sums),
            address(dice) + 8 * CLEARANCE,
        )
        failed = kernel(*places, seed, first, last, self.begun)
        tally = Tally(*self.blank.lists_in(sums), attacks=sums[0])  # type: ignore[misc, arg-type]
        return CompiledRun(tally, words, dice[CLEARANCE], bool(failed))


class Trials:
    """Trial K of a seed is always the same battle, so tallies of separate ranges add up."""

    def __init__(self, matchup: Matchup, *, plain: bool = False) -> None:
        battle = matchup.muster()
        self.matchup = matchup
        self._type = type(battle)
        self._round_limit = battle.round_limit
        try:
            self.compiled = not plain and bool(self._kernel)
        except native.NotCompiled:
            self.compiled = False
        if self.compiled:
            self._packed = PackedBattle(battle, len(matchup.fleets))

    @functools.cached_property
    def _kernel(self) -> native.Kernel:
        return native.kernel(self.matchup.ruleset, self._type)

    def __getstate__(self) -> dict[str, Any]:
        """Machine code does not travel: another process or machine loads its own."""
        return {name: value for name, value in vars(self).items() if name != "_kernel"}

    @property
    def words(self) -> int:
        """The size of the battle's state, or 0 if it is not compiled."""
        return len(self._packed.state.words) if self.compiled else 0

    def blank(self) -> Tally:
        return Tally.blank(len(self.matchup.fleets), self._round_limit)

    def run(self, seed: int, first: int, last: int) -> Tally:
        """The tally of trials `first` to `last - 1`."""
        if self.compiled:
            return self._run_compiled(seed, first, last).tally
        return self._run_plain(seed, first, last)

    def compiled_ending(self, seed: int, trial: int) -> tuple[Battle[Any], int]:
        """One trial's final state and that of its dice, as compiled code leaves them."""
        run = self._run_compiled(seed, trial, trial + 1)
        battle = self.matchup.muster()
        unpack(battle, run.words)
        return battle, run.dice

    def _run_plain(self, seed: int, first: int, last: int) -> Tally:
        tally = self.blank()
        for trial in range(first, last):
            battle = self.matchup.muster()
            fight_out(self.matchup.ruleset, battle, Seeded(seed, trial))
            tally.record(battle)
        return tally

    def _run_compiled(self, seed: int, first: int, last: int) -> CompiledRun:
        run = self._packed.run(self._kernel, seed, first, last)
        if run.failed:
            trial = first + run.tally.battles
            self._run_plain(seed, trial, trial + 1)  # raises the same exception, with a traceback
            raise RuntimeError(f"trial {trial} of seed {seed} fails only when compiled")
        return run

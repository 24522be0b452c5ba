"""A matchup made ready to be fought any number of times, on any thread or machine."""

import functools
import itertools
import operator
from array import array
from typing import Any, NamedTuple

from starkeel.core.battle.state import Battle
from starkeel.engine.backends import kernels
from starkeel.engine.backends.compiling import Kernel, NotCompiled
from starkeel.engine.backends.packing import (
    NO_CONSTANTS,
    Constants,
    Packed,
    constants_in,
    pack,
    unpack,
)
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import fight_out
from starkeel.engine.lots import ALL_LOTS, lot_of
from starkeel.engine.matchup import Matchup
from starkeel.engine.tally import Tally

# Spare words follow the dice, so that no two threads write to one line of the cache.
DICE_AND_CLEARANCE = array("q", [0] * 16)


@functools.lru_cache(maxsize=16)
def _packed_tally(sides: int, round_limit: int) -> Packed:
    return pack(Tally.blank(sides, round_limit))


class CompiledRun(NamedTuple):
    """What compiled code leaves behind."""

    tally: Tally
    words: "array[int]"  # the last battle, as it ended
    base: int  # the address that its links count from
    dice: int  # the state of its dice
    failed: bool  # the rules raised an exception, in the battle after those tallied


class PackedBattle:
    """A battle as compiled code reads it. One that has `begun` is fought on from where it is."""

    def __init__(
        self,
        battle: Battle[Any],
        sides: int,
        *,
        begun: bool = False,
        constants: Constants = NO_CONSTANTS,
    ) -> None:
        self.begun = begun
        self.state = pack(battle, constants)
        self.blank = _packed_tally(sides, battle.round_limit)

    def run(
        self, kernel: Kernel, seed: int, first: int, last: int, lots: range = ALL_LOTS
    ) -> CompiledRun:
        """Fight those of trials `first` to `last - 1` that draw one of the lots."""
        # The memory holds the battle, a copy to start each trial from, the tally and the dice.
        state = self.state
        start = len(state.words)
        sums = start + state.changing
        dice = sums + len(self.blank.words)
        memory = state.words + state.words[: state.changing] + self.blank.words + DICE_AND_CLEARANCE
        base = kernel.address_of(memory)
        state.link_up(memory, 0, base)
        self.blank.link_up(memory, sums, base)
        memory[start:sums] = memory[: state.changing]

        places = (base, base + 8 * start, state.changing, base + 8 * sums, base + 8 * dice)
        trials = (seed, first, last, lots.start, lots.stop)
        failed = kernel.run(memory, (*places, *trials, self.begun))
        counts = self.blank.lists_in(memory[sums:dice])
        tally = Tally(*counts, attacks=memory[sums])  # type: ignore[misc, arg-type]
        return CompiledRun(tally, memory, base, memory[dice] % 2**64, failed)


class Groundwork:
    """What the trials of many like matchups share: the compiled rules, and their constants.

    It is for one task in one process, during which the rules' code does not change.
    """

    def __init__(self) -> None:
        self.kernel: Kernel | None = None
        self.constants = NO_CONSTANTS


class Trials:
    """Trial K of a seed is always the same battle, so tallies of separate ranges add up."""

    def __init__(
        self, matchup: Matchup, *, plain: bool = False, groundwork: Groundwork | None = None
    ) -> None:
        battle = matchup.muster()
        self.matchup = matchup
        self._type = type(battle)
        self._round_limit = battle.round_limit
        if groundwork and groundwork.kernel:
            self._kernel = groundwork.kernel
        try:
            self.compiled = not plain and bool(self._kernel)
        except NotCompiled:
            self.compiled = False
        if not self.compiled:
            return
        if groundwork and not groundwork.kernel:
            groundwork.kernel = self._kernel
            groundwork.constants = constants_in(battle)
        constants = groundwork.constants if groundwork else NO_CONSTANTS
        self._packed: dict[range, PackedBattle] = {}
        for lots, variant in matchup.by_lots():
            if self._packed:
                battle = variant.muster()
            self._packed[lots] = PackedBattle(battle, len(matchup.fleets), constants=constants)

    @functools.cached_property
    def _kernel(self) -> Kernel:
        return kernels.kernel(self.matchup.ruleset, self._type)

    def __getstate__(self) -> dict[str, Any]:
        """Machine code does not travel: another process or machine loads its own."""
        return {name: value for name, value in vars(self).items() if name != "_kernel"}

    @property
    def words(self) -> int:
        """The size of the battle's state, or 0 if it is not compiled."""
        if not self.compiled:
            return 0
        return max(len(packed.state.words) for packed in self._packed.values())

    def blank(self) -> Tally:
        return Tally.blank(len(self.matchup.fleets), self._round_limit)

    def run(self, seed: int, first: int, last: int) -> Tally:
        """The tally of trials `first` to `last - 1`."""
        if not self.compiled:
            return self._run_plain(seed, first, last)
        runs = [self._run_compiled(self._kernel, seed, first, last, lots) for lots in self._packed]
        return functools.reduce(operator.add, [run.tally for run in runs])

    def compiled_ending(
        self, seed: int, trial: int, kernel: Kernel | None = None
    ) -> tuple[Battle[Any], int]:
        """One trial's final state and that of its dice, as compiled code leaves them."""
        lots = next(lots for lots in self._packed if lot_of(seed, trial) in lots)
        run = self._run_compiled(kernel or self._kernel, seed, trial, trial + 1, lots)
        battle = self.matchup.for_trial(seed, trial).muster()
        unpack(battle, run.words, run.base)
        return battle, run.dice

    def _run_plain(self, seed: int, first: int, last: int) -> Tally:
        tally = self.blank()
        for trial in range(first, last):
            battle = self.matchup.for_trial(seed, trial).muster()
            fight_out(self.matchup.ruleset, battle, Seeded(seed, trial))
            tally.record(battle)
        return tally

    def _run_compiled(
        self, kernel: Kernel, seed: int, first: int, last: int, lots: range
    ) -> CompiledRun:
        run = self._packed[lots].run(kernel, seed, first, last, lots)
        if run.failed:
            drawn = (trial for trial in range(first, last) if lot_of(seed, trial) in lots)
            trial = next(itertools.islice(drawn, run.tally.battles, None))
            self._run_plain(seed, trial, trial + 1)  # raises the same exception, with a traceback
            raise RuntimeError(f"trial {trial} of seed {seed} fails only when compiled")
        return run

"""The compiled Table, and the loop over trials."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from starkeel.core.battle.state import advance_round
from starkeel.core.dice import Dice, Table
from starkeel.core.ruleset import Ruleset
from starkeel.engine import dice_tables
from starkeel.engine.compiler.objects import WORD, numba_type, object_at
from starkeel.engine.lots import lot_for
from starkeel.engine.memory_layout import reachable
from starkeel.engine.tally import Tally

GAMMA = dice_tables.GAMMA - 2**64  # as a signed word


@intrinsic
def stride(typing_context: Any, word: Any, steps: Any) -> Any:
    """`word + steps * GAMMA`, wrapping around. Numba's own arithmetic assumes that it never
    does.
    """

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.add(arguments[0], builder.mul(arguments[1], WORD(GAMMA)))

    return types.int64(types.int64, types.int64), build


@intrinsic
def scramble(typing_context: Any, word: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = arguments[0]
        for shift, factor in dice_tables.MIXING_STEPS:
            value = builder.mul(
                builder.xor(value, builder.lshr(value, WORD(shift))), WORD(factor - 2**64)
            )
        return value

    return types.int64(types.int64), build


@intrinsic
def copy_words(typing_context: Any, to: Any, source: Any, count: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        places = (builder.inttoptr(argument, WORD.as_pointer()) for argument in arguments[:2])
        cgutils.raw_memcpy(builder, *places, arguments[2], 8, align=8)

    return types.void(types.int64, types.int64, types.int64), build


@dataclass
class CompiledTable(Table):
    """`tables.Seeded`, compiled. Events are dropped."""

    state: int

    def face(self, sides: int) -> int:
        self.state = stride(self.state, 1)
        return int(1 + ((scramble(self.state) >> 32 & 0xFFFFFFFF) * sides >> 32))

    def over_if(self, wanted: bool, sides: int, number: int) -> bool:
        before = self.state
        passed = self.over(sides, number)
        self.state = stride(before, int(wanted))
        return wanted & passed


def driver(ruleset: Ruleset, battle_type: type) -> Callable[..., None]:
    for hint in (*reachable(battle_type), Tally, CompiledTable, Dice):
        numba_type(hint)
    as_battle = object_at(battle_type)
    as_tally = object_at(Tally)
    as_table = object_at(CompiledTable)
    begin = ruleset.begin
    play_round = ruleset.play_round
    can_hurt = ruleset.can_hurt

    def run(
        words: int,
        start: int,
        count: int,
        sums: int,
        dice: int,
        seed: int,
        first: int,
        last: int,
        first_lot: int,
        last_lot: int,
        under_way: int,
    ) -> None:
        """Fight trials from the `count` words at `start`, in the words at `words`. Those that
        do not draw a lot from `first_lot` to `last_lot - 1` are skipped.

        Until a die is rolled or an attack made, all trials are the same. So the first one moves
        `start` on through that opening, and the others begin where it ends. A battle that is
        `under_way` is not begun again.
        """
        battle = as_battle(words)
        tally = as_tally(sums)
        table = as_table(dice)
        key = scramble(stride(seed, 1))
        begun = under_way != 0
        opening = True
        for trial in range(first, last):
            trial_key = stride(key, trial + 1)
            if not first_lot <= lot_for(trial_key) < last_lot:
                continue
            copy_words(words, start, count)
            unrolled = scramble(trial_key)
            table.state = unrolled
            if not begun:
                begin(table, battle)
            while True:
                if opening:
                    opening = table.state == unrolled and battle.attacks == 0
                    if opening:
                        copy_words(start, words, count)
                        begun = True
                if battle.over:
                    break
                advance_round(table, battle, play_round, can_hurt)
            tally.record(battle)

    return run

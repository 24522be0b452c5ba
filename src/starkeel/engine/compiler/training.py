"""Learning which way each branch usually goes, by fighting the rule system's examples with counters
in the code.

LLVM then lays the usual path out straight, and keeps its values in registers. No result depends on
this.
"""

import contextlib
import itertools
import re
from array import array
from collections.abc import Iterator
from typing import Any

import llvmlite.binding as llvm

from starkeel.core.errors import StarkeelError
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.backends import native
from starkeel.engine.backends.packing import address
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import PackedBattle
from starkeel.files.loading import Loader
from starkeel.rulesets import make_known

TRAINING_BATTLES = ((1, 50), (8, 3))  # ships a side, and battles
MOST_EXAMPLES = 12
DOUBT = 200  # a way that the examples never took is still expected once in this many times

BRANCH = re.compile(
    r"^(?P<line>  br i1 (?P<test>\S+), label [^,\n]+, label [^,\n]+)(, !prof !\d+)?", re.MULTILINE
)
COUNTER = """
define internal void @starkeel_count(i1 %test, i64 %counts) {
  %pair = inttoptr i64 %counts to ptr
  %way = zext i1 %test to i64
  %place = getelementptr i64, ptr %pair, i64 %way
  %before = load i64, ptr %place
  %after = add i64 %before, 1
  store i64 %after, ptr %place
  ret void
}
"""


def train_branches(module: Any, ruleset: Ruleset) -> Any:
    """The same code, with a weight on each way of each branch."""
    code = str(module)
    # For each branch, how often it was false and true
    counts = array("q", [0, 0] * len(BRANCH.findall(code)))
    counting = llvm.parse_assembly(_with_counters(code, address(counts)))
    _fight_examples(
        ruleset, native.NativeKernel(native.target_machine(optimize=False).emit_object(counting))
    )
    return llvm.parse_assembly(_with_weights(code, zip(counts[1::2], counts[::2], strict=True)))


def _with_counters(code: str, counts: int) -> str:
    places = itertools.count(counts, 16)

    def counted(branch: re.Match[str]) -> str:
        return f"  call void @starkeel_count(i1 {branch['test']}, i64 {next(places)})\n{branch[0]}"

    return BRANCH.sub(counted, code) + COUNTER


def _with_weights(code: str, counts: Iterator[tuple[int, int]]) -> str:
    def weighted(branch: re.Match[str]) -> str:
        true, false = next(counts)
        if not true + false:
            return branch[0]
        yes = 1 + DOUBT * true // (true + false)
        no = 1 + DOUBT * false // (true + false)
        return f'{branch["line"]}, !prof !{{!"branch_weights", i32 {yes}, i32 {no}}}'

    return BRANCH.sub(weighted, code)


def _fight_examples(ruleset: Ruleset, kernel: native.NativeKernel) -> None:
    """An example that cannot be read or cannot fight is skipped: the conformance suite tells."""
    make_known(ruleset)
    designs = []
    for file in itertools.islice(ruleset.examples.values(), MOST_EXAMPLES):
        with contextlib.suppress(StarkeelError):
            side = Loader().side(file)
            if isinstance(side, Design) and side.rules.ruleset is ruleset:
                designs.append(side)
    opponents = designs[2:] + designs[:2]
    for pair in zip(designs, opponents, strict=True):
        for ships, battles in TRAINING_BATTLES:
            with contextlib.suppress(StarkeelError):
                battle = Matchup([Fleet.of(design, ships) for design in pair]).muster()
                PackedBattle(battle, sides=2).run(kernel, seed=0, first=0, last=battles)

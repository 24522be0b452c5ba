"""Compiled battles under different plans, and a count of the work that they take.

Work is counted from the size and length of the battles and is never timed, so that a search gives
the same plans on every computer. A unit of effort is roughly a microsecond.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core.battle.state import Battle
from starkeel.core.errors import StarkeelError
from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends import kernels
from starkeel.engine.planning.mixes import Mix, always, draws
from starkeel.engine.planning.plans import Plans
from starkeel.engine.planning.scoring import Force, Results
from starkeel.engine.tally import Tally
from starkeel.engine.trials import CompiledRun, PackedBattle
from starkeel.tasks import Executor

log = logging.getLogger("starkeel")
MakeBattle = Callable[[Plans], Battle[Any]]

# Effort
SETTING_OUT = 120
SETTING_OUT_A_WORD = 0.6
A_BATCH = 70
A_BATCH_A_WORD = 0.04
A_BATTLE = 0.5
A_ROUND_A_WORD = 0.0004
A_PAIR = 0.035  # of ships, which size each other up
A_ROUND_A_PAIR = 0.001
MOST_SIZED_UP = 60  # by one ship
AN_ATTACK = 0.015
WORTH_THREADS = 3_000  # less than this is done sooner than it is handed out


@dataclass(eq=False)
class Series:
    """The battles fought so far under some plans, on one seed's dice."""

    plans: Plans
    packed: dict[range, PackedBattle]  # by the lots on which the other teams follow each plan
    seed: int
    tally: Tally
    effort: float = 0
    failed: bool = False  # the rules raised an exception

    @property
    def effort_a_battle(self) -> float:
        return self.effort / max(1, self.tally.battles)

    def battles_for(self, effort: float) -> int:
        """How many battles it would have fought, after this much more effort."""
        return self.tally.battles + int(effort / max(self.effort_a_battle, 0.01))


class Playouts:
    """`watch` is called often, and may raise an exception to stop the search."""

    def __init__(
        self,
        ruleset: Ruleset,
        make_battle: MakeBattle,
        start: Plans,
        executor: Executor,
        *,
        begun: bool = False,
        watch: Callable[[], object] = lambda: None,
    ) -> None:
        battle = make_battle(start)
        self._kernel = kernels.kernel(ruleset, type(battle))
        self._make_battle = make_battle
        self._executor = executor
        self._begun = begun
        self._watch = watch
        self._forces = forces_in(battle)
        self._round_limit = battle.round_limit
        self._first_round = battle.round
        self._first_attack = battle.attacks
        self._pairs = len(battle.ships) * min(len(battle.ships), MOST_SIZED_UP)
        self._seed = 0
        self._has_warned = False

        packed = PackedBattle(battle, len(self._forces), begun=begun)
        self._packed: dict[str, PackedBattle | None] = {repr(start): packed}
        self._words = len(packed.state.words)
        self._changing_words = packed.state.changing
        self.setting_out = SETTING_OUT + SETTING_OUT_A_WORD * self._words
        self.effort = self.setting_out

    def fresh_seed(self) -> int:
        """Dice that nothing has used yet. Players' seeds are never negative."""
        self._seed -= 1
        return self._seed

    def series(self, plans: Plans, seed: int, others: Sequence[Mix] = ()) -> Series | None:
        """With no battles fought yet. None if the rules refuse the plans."""
        by_lots = {}
        for lots, all_plans in draws([always(plans), *others]):
            key = repr(all_plans)
            if key not in self._packed:
                self._packed[key] = self._pack(all_plans)
            packed = self._packed[key]
            if packed is None:
                return None
            by_lots[lots] = packed
        return Series(plans, by_lots, seed, Tally.blank(len(self._forces), self._round_limit))

    def _pack(self, plans: Plans) -> PackedBattle | None:
        self._watch()
        self.effort += self.setting_out
        try:
            battle = self._make_battle(plans)
        except StarkeelError:
            return None
        return PackedBattle(battle, len(self._forces), begun=self._begun)

    def fight(self, wanted: Sequence[tuple[Series, int]]) -> None:
        """Bring each series up to its number of battles."""
        self._watch()
        batches = [(series, total) for series, total in wanted if total > series.tally.battles]
        expected = sum(series.effort_a_battle * total for series, total in batches)
        run_all = self._executor.map if expected > WORTH_THREADS else map
        for (series, _), runs in zip(batches, run_all(self._run, batches), strict=True):
            for run in runs:
                effort = self._effort_of(run.tally)
                series.tally += run.tally
                series.effort += effort
                self.effort += effort + A_BATCH + A_BATCH_A_WORD * self._words
                if run.failed:
                    self._note_failure(series)

    def _run(self, batch: tuple[Series, int]) -> list[CompiledRun]:
        series, total = batch
        trials = (series.seed, series.tally.battles, total)
        return [packed.run(self._kernel, *trials, lots) for lots, packed in series.packed.items()]

    def _effort_of(self, tally: Tally) -> float:
        rounds = tally.rounds - self._first_round * tally.battles
        attacks = tally.attacks - self._first_attack * tally.battles
        a_battle = A_BATTLE + A_PAIR * self._pairs
        a_round = A_ROUND_A_WORD * self._changing_words + A_ROUND_A_PAIR * self._pairs
        return a_battle * tally.battles + a_round * rounds + AN_ATTACK * attacks

    def _note_failure(self, series: Series) -> None:
        series.failed = True
        orders = [plan for plan in series.plans if plan]
        if orders and not self._has_warned:
            self._has_warned = True
            log.warning("The rules fail under the orders %s, so those are not chosen.", orders)

    def results(self, series: Series, team: int) -> Results:
        return Results.of(series.tally, team, self._forces)


def forces_in(battle: Battle[Any]) -> list[Force]:
    """By side. A tally has a place for each team only if there are as many sides."""
    sides = 1 + max(max(ship.side, ship.team) for ship in battle.ships)
    forces = [Force(team=-1, ships=0)] * sides
    for ship in battle.ships:
        if not ship.auxiliary:
            forces[ship.side] = Force(ship.team, forces[ship.side].ships + 1)
    return forces

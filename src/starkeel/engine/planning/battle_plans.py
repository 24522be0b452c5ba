"""The plans that the sides of a matchup fight under."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from starkeel.core.battle.state import Battle
from starkeel.core.errors import StarkeelError
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.backends.compiling import NotCompiled
from starkeel.engine.lots import lot_of
from starkeel.engine.matchup import Matchup, Variant
from starkeel.engine.planning.mixes import Mix, SearchResult, always, draws, lots_of
from starkeel.engine.planning.plans import Plans, Squadron, joined
from starkeel.engine.planning.search import Effort, search_plans
from starkeel.engine.planning.squadrons import (
    ShipClass,
    orders_by_position,
    ship_classes,
    squadrons_for,
    under_plans,
)

# Effort, as `playouts` counts it
EFFORT_FOR_A_DUEL = 350_000
EFFORT_FOR_EACH_SHIP_MORE = 300_000
MOST_EFFORT = 4_400_000
MOST_FOR_TAKING_TURNS = 0.7  # of that
LEAST_EFFORT_A_SHIP = 4_000  # so that even the largest fleets can try a few plans

LARGE_BATTLE = 100  # ships
MODEL_SHIPS = 40


@dataclass(frozen=True)
class BattlePlans:
    """The orders that a search added for each of the `classes`."""

    usual: Matchup  # as the files have it
    classes: Sequence[ShipClass] = ()
    found: SearchResult | None = None  # if there was a search
    lacks_compiler: bool = False  # a search was wanted, and could not be made
    is_drawn: bool = False  # these are one battle's plans, of teams that vary theirs

    @property
    def mixes(self) -> Sequence[Mix]:
        """By team."""
        return self.found.mixes if self.found else ()

    @property
    def plans(self) -> Plans:
        """Those that each team follows most often."""
        return joined(*(mix[0].plans for mix in self.mixes))

    @property
    def is_mixed(self) -> bool:
        return any(len(mix) > 1 for mix in self.mixes)

    @property
    def adds_orders(self) -> bool:
        """Is any battle fought under other orders than the files give?"""
        return self.is_mixed or any(self.plans)

    @property
    def is_settled(self) -> bool:
        return self.found is None or len(self.found.possible_plans) == 1

    @property
    def matchup(self) -> Matchup:
        """Each of its trials is fought under the plans that it draws."""
        variants = []
        for lots, plans in draws(self.mixes):
            variants.append(Variant(lots, orders_by_position(self.classes, plans)))
        return self.usual.with_variants(variants)

    def under(self, plans: Plans) -> Matchup:
        return under_plans(self.usual, self.classes, plans)

    def for_trial(self, seed: int, trial: int) -> "BattlePlans":
        """The plans that one battle draws."""
        if not self.is_mixed:
            return self
        lot = lot_of(seed, trial)
        drawn = next(shares for lots, shares in lots_of(self.mixes) if lot in lots)
        mixes = [always(share.plans) for share in drawn]
        return replace(self, found=SearchResult(mixes), is_drawn=True)

    def stopping_after(self, rounds: int | None) -> "BattlePlans":
        """The same plans, for battles that are cut short."""
        return replace(self, usual=self.usual.stopping_after(rounds))

    def planned_fleet(self, side: int) -> Fleet | None:
        """A side's fleet with its likeliest plans written in, if it has any."""
        orders = {}
        for ship_class, plan in zip(self.classes, self.plans, strict=True):
            if plan and ship_class.side == side:
                names = [berth.name for berth in ship_class.berths]
                orders.update(dict.fromkeys(names, ship_class.orders_under(plan)))
        if not orders:
            return None
        fleet = self.usual.fleets[side]
        berths = [each._replace(orders=orders.get(each.name, each.orders)) for each in fleet.berths]
        return replace(fleet, berths=berths)


def plans_for(
    matchup: Matchup, tactics: str, *, workers: int = 1, watch: Callable[[], object] = lambda: None
) -> BattlePlans:
    """`tactics` is "best" or "usual", which searches nothing."""
    if tactics == "usual":
        return BattlePlans(matchup)
    return best_plans(matchup, workers=workers, watch=watch)


def best_plans(
    matchup: Matchup, *, workers: int = 1, watch: Callable[[], object] = lambda: None
) -> BattlePlans:
    """Search what the files leave unset. The result depends on the fleets and rules alone."""
    classes = ship_classes(matchup)
    squadrons = squadrons_for(matchup, classes)
    try:
        if len(matchup.berths) > LARGE_BATTLE:
            squadrons = _shortlisted(matchup, classes, squadrons, workers, watch)
        found = _search(matchup, classes, squadrons, workers, watch)
    except NotCompiled:
        return BattlePlans(matchup, lacks_compiler=True)
    return BattlePlans(matchup, classes, found)


def _search(
    matchup: Matchup,
    classes: Sequence[ShipClass],
    squadrons: Sequence[Squadron],
    workers: int,
    watch: Callable[[], object],
) -> SearchResult:
    def make_battle(plans: Plans) -> Battle[Any]:
        return under_plans(matchup, classes, plans).muster()

    return search_plans(
        matchup.ruleset,
        squadrons,
        make_battle,
        effort=effort_for(len(matchup.berths)),
        twins=_twins(matchup),
        workers=workers,
        watch=watch,
    )


def effort_for(ships: int) -> Effort:
    usual = EFFORT_FOR_A_DUEL + EFFORT_FOR_EACH_SHIP_MORE * (ships - 2)
    most = max(MOST_EFFORT, LEAST_EFFORT_A_SHIP * ships / MOST_FOR_TAKING_TURNS)
    return Effort(min(usual, MOST_FOR_TAKING_TURNS * most), in_all=min(2 * usual, most))


def _twins(matchup: Matchup) -> dict[int, int]:
    """Teams that bring the same ships plan alike, so that a mirror match stays even."""
    twins = {}
    for team in set(matchup.teams):
        original = matchup.first_team_like(team)
        if original != team:
            twins[team] = original
    return twins


def _shortlisted(
    matchup: Matchup,
    classes: Sequence[ShipClass],
    squadrons: Sequence[Squadron],
    workers: int,
    watch: Callable[[], object],
) -> list[Squadron]:
    """A large battle has room to try few orders: those that pay in a small model of it."""
    model, model_classes = _small_model(matchup, classes)
    try:
        model.muster()
    except StarkeelError:  # such as for an order that names a ship which the model lacks
        return list(squadrons)
    found = _search(model, model_classes, squadrons, workers, watch)

    shortlisted = []
    for index, squadron in enumerate(squadrons):
        options: dict[str, list[Any]] = {}
        for plans in found.possible_plans:
            for key, value in plans[index].items():
                if value not in options.setdefault(key, []):
                    options[key].append(value)
        shortlisted.append(squadron._replace(options=options))
    return shortlisted


def _small_model(matchup: Matchup, classes: Sequence[ShipClass]) -> tuple[Matchup, list[ShipClass]]:
    """The same classes, with fewer ships in each."""
    scale = MODEL_SHIPS / len(matchup.berths)
    kept = [each.positions[: math.ceil(scale * len(each.positions))] for each in classes]
    positions = sorted(itertools.chain.from_iterable(kept))
    places = {position: place for place, position in enumerate(positions)}
    model_classes = []
    for ship_class, some in zip(classes, kept, strict=True):
        berths = ship_class.berths[: len(some)]
        model_classes.append(ShipClass(ship_class.side, berths, [places[each] for each in some]))
    return matchup.with_only(positions), model_classes

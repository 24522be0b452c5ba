"""A team whose every plan has an answer keeps the enemy guessing: it draws its plan by lot."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from starkeel.engine.lots import LOTS
from starkeel.engine.planning.plans import Plans, joined

WHOLE = 100


class Share(NamedTuple):
    """One team's plans, and in how many battles of a hundred it follows them."""

    plans: Plans
    per_cent: int


Mix = tuple[Share, ...]  # the likeliest first


class SearchResult(NamedTuple):
    """If the effort ran out while the teams were still answering each other, `unsettled` has some
    other plans that they came to.
    """

    mixes: Sequence[Mix]  # by team
    unsettled: Sequence[Plans] = ()

    @property
    def possible_plans(self) -> list[Plans]:
        return [*self.unsettled, *(plans for _, plans in draws(self.mixes))]


def always(plans: Plans) -> Mix:
    return (Share(plans, WHOLE),)


def lots_of(mixes: Iterable[Mix]) -> list[tuple[range, Sequence[Share]]]:
    """Each way that the teams' plans can meet, with its lots. Two teams at most may vary theirs."""
    found: list[tuple[range, Sequence[Share]]] = []
    first_lot = 0
    for shares in itertools.product(*mixes):
        lots = LOTS * math.prod(share.per_cent for share in shares) // WHOLE ** len(shares)
        found.append((range(first_lot, first_lot + lots), shares))
        first_lot += lots
    return found


def draws(mixes: Iterable[Mix]) -> list[tuple[range, Plans]]:
    """The same, with the teams' plans joined."""
    return [(lots, joined(*(share.plans for share in shares))) for lots, shares in lots_of(mixes)]

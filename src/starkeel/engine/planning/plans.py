"""What a search chooses between."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.core.fields import Values
from starkeel.core.ruleset import PlanOptions

Plans = tuple[Values, ...]  # for each squadron, the standing orders chosen for it


class Squadron(NamedTuple):
    """Ships that take the same orders, and the values that are worth trying for them."""

    team: int
    options: PlanOptions
    first_plan: Mapping[str, Any] = {}  # from which a search sets out


class Change(NamedTuple):
    """One order for some squadrons, which are given by position. None takes the order back."""

    squadrons: tuple[int, ...]
    key: str
    value: Any

    def made_to(self, plans: Plans) -> Plans:
        changed = list(plans)
        for index in self.squadrons:
            orders = {**plans[index], self.key: self.value}
            changed[index] = {key: orders[key] for key in sorted(orders) if orders[key] is not None}
        return tuple(changed)


def first_plans(team: int, squadrons: Sequence[Squadron]) -> Plans:
    """One team's. Like all the plans of a single team, they are empty for the other squadrons."""
    return tuple(squadron.first_plan if squadron.team == team else {} for squadron in squadrons)


def joined(*by_team: Plans) -> Plans:
    return tuple(max(orders, key=len) for orders in zip(*by_team, strict=True))


def squadrons_of(team: int, squadrons: Sequence[Squadron]) -> list[int]:
    return [index for index, squadron in enumerate(squadrons) if squadron.team == team]


def possible_changes(
    group: Sequence[int], squadrons: Sequence[Squadron], plans: Plans
) -> list[Change]:
    """Each single order that would change the plans of a group of squadrons, likeliest first."""
    # The first value of every order comes before the second value of any.
    offers = []
    for index in group:
        for key, values in squadrons[index].options.items():
            offers += [(rank, key, value) for rank, value in enumerate([*values, None])]
    offers.sort(key=lambda offer: offer[0])

    changes = {}
    for _, key, value in offers:
        takers = tuple(index for index in group if key in squadrons[index].options)
        if any(plans[index].get(key) != value for index in takers):
            changes[key, repr(value)] = Change(takers, key, value)
    return list(changes.values())


def twin_plans(team: int, twin: int, squadrons: Sequence[Squadron], plans: Plans) -> Plans:
    """A team's plans, as they are for a team that brings the very same ships."""
    pairs = list(zip(squadrons_of(team, squadrons), squadrons_of(twin, squadrons), strict=True))

    # Their options differ only where they name ships.
    counterparts = {}
    for own, other in pairs:
        for key, values in squadrons[own].options.items():
            others = squadrons[other].options.get(key, ())
            for value, counterpart in zip(values, others, strict=False):
                counterparts[key, repr(value)] = counterpart

    copied: list[Values] = [{} for _ in plans]
    for own, other in pairs:
        orders = plans[own].items()
        copied[other] = {key: counterparts.get((key, repr(value)), value) for key, value in orders}
    return tuple(copied)

"""Each limit of the lab is accepted, and one more is refused by name."""

import threading

import pytest
from builders import design_of

import starkeel
from starkeel import Fleet, Refused, Unusable
from starkeel.lab.search.space import Space

PICKET = starkeel.design("proposed:picket")
STOPPED = threading.Event()
STOPPED.set()


def begin(search=starkeel.optimize, budget=60, **options):
    """A search that is stopped as soon as its arguments are accepted."""
    search("proposed", budget, stop=STOPPED, **options)


def for_hull(**options):
    begin(maximize="hull", **options)


CASES = {
    "budget": (10**11, lambda n: for_hull(budget=n), "budget must be"),
    "budgets": (8, lambda n: begin(starkeel.balance, range(60, 60 + n)), "too many budgets"),
    "sides": (16, lambda n: begin(against=[PICKET] * n), "sides to search against"),
    "ships": (
        1_999,
        lambda n: begin(against=Fleet.of(design_of("proposed", length=5), n)),
        "ships in a battle",
    ),
    "classes": (8, lambda n: begin(against=PICKET, classes=n), "classes must be"),
    "requirements": (2_000, lambda n: for_hull(require=["hull > 1"] * n), "too many requirements"),
    "requirement": (
        200,
        lambda n: for_hull(require="hull > 1".ljust(n)),
        "characters in a requirement",
    ),
    "seconds": (7 * 24 * 3600, lambda n: for_hull(seconds=n), "seconds must be"),
    "steps": (1_000_000, lambda n: for_hull(steps=n), "steps must be"),
    "workers": (256, lambda n: for_hull(workers=n), "workers must be"),
}


@pytest.mark.parametrize(("limit", "attempt", "message"), CASES.values(), ids=CASES)
def test_a_limit_holds_exactly(limit, attempt, message):
    with pytest.raises(Refused, match="Stopped before"):
        attempt(limit)
    with pytest.raises(Unusable, match=message):
        attempt(limit + 1)


def test_no_ship_of_over_400_pieces_is_built():
    space = Space(PICKET.rules, 10**6)
    ships = [
        design_of("proposed", {"part": "Light Energy Cannon", "count": n}, length=5000)
        for n in (400, 401)
    ]
    assert [space.describe_faults(ship) for ship in ships] == [
        [],
        ["It has over 400 separate pieces."],
    ]
    assert [bool(space.faults(ship)) for ship in ships] == [False, True]

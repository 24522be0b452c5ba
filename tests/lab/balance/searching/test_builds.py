import pytest

import starkeel
from starkeel.lab.balance.searching.builds import relies_on, share_with_part
from starkeel.lab.search.fleet_design import FleetDesign, Purchase


@pytest.mark.parametrize(("darts", "is_relied_on"), [(4, True), (50, False)])
def test_a_part_counts_by_what_the_ships_that_have_it_cost(darts, is_relied_on):
    carrier = starkeel.design("proposed:carrier")  # 345 points
    dart = starkeel.design("proposed:dart")  # 35 points
    build = FleetDesign((Purchase(carrier, 1), Purchase(dart, darts)))
    assert share_with_part(build, "Carrier Bays") == pytest.approx(345 / (345 + 35 * darts))
    assert relies_on(build, "Carrier Bays") == is_relied_on

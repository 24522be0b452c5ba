import re

import pytest
from referee.games import order_code

from starkeel.campaign.orders.inbox import Inbox
from starkeel.core.errors import Refused, Unusable

UNION = "Terran Union"


def fleets(campaign):
    return {
        fleet.name: [ship.name for ship in fleet.ships]
        for fleet in campaign.world().empires[UNION].fleets
    }


def test_fleets_split_and_merge(sample):
    ships = {"harrier": {"fleet": "Scouts"}, "RESOLVE": {"fleet": "scouts"}}
    sample.give(
        UNION,
        {
            "ships": ships,
            "fleets": {"Scouts": {"course": "mira"}, "Survey": {"join": "home fleet"}},
        },
    )
    world = sample.turn(1)
    assert fleets(sample) == {
        "Home Fleet": ["Old Faithful", "Far Sight"],
        "Customs": ["Tollgate"],
        "scouts": ["Resolve", "Harrier"],
    }
    assert world.empires[UNION].ships["Harrier"][0].place == (1, 2)


def test_a_scrapped_ship_is_gone_with_its_fleet(sample):
    sample.give(UNION, {"ships": {"Tollgate": {"scrap": True}}})
    sample.turn(1)
    assert "Customs" not in fleets(sample)


def test_a_fleets_standing_orders_last_and_go_into_battle(sample):
    sample.give(UNION, {"fleets": {"Customs": {"standing_orders": {"retreat_at": 40}}}})
    sample.turn(1)
    sample.give(UNION, {"fleets": {"Customs": {"standing_orders": {"target": "weakest"}}}})
    world = sample.turn(2)
    orders = world.berth(*world.empires[UNION].ships["Tollgate"]).orders
    assert (orders["retreat_at"], orders["target"]) == (40, "weakest")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            '[fleets.Survey]\ncourse = "Kesa"',
            'line 2: Survey: unknown system "Kesa". Did you mean "Kessa"?',
        ),
        ('[fleets.Survey]\njoin = "Customs"', "it is at Sol, and Customs is at Barnard"),
        ('[fleets.Survey]\ncourse = "99999, 0"', "x must be a whole number"),
        ('[fleets.Shadow]\ncourse = "Sol"', 'line 1: unknown fleet of yours "Shadow"'),
        ('build = [{ class = "Kestrel", at = "Barnard" }]', 'unknown shipyard of yours "Barnard"'),
        ('build = [{ class = "Kestrel", at = "Sol", count = 1000000 }]', "count must be"),
        ('classes = ["../design.toml"]', "neither a share code nor an example"),
        ('classes = ["sovereign"]', "cannot build Sovereign"),
        ("ships = 3", "must be a table"),
    ],
)
def test_bad_orders_are_refused_with_the_cause_and_change_nothing(sample, text, fault):
    given = sample.given(sample.world())
    with pytest.raises(Unusable, match=re.escape(fault)):
        sample.receive([("orders", text)], UNION)
    assert sample.given(sample.world()) == given


def test_a_template_is_valid_as_it_stands_and_bears_its_key(sample):
    template = sample.template("terran union")
    assert sample.receive([("post", f"```toml\n{template}```")]) == [UNION]
    assert sample.given(sample.world())[UNION] == {}
    with pytest.raises(Refused, match="empire's key"):
        sample.receive([("post", template.replace(f'empire = "{UNION}"', 'empire = "Vael Clans"'))])
    with pytest.raises(Unusable, match="say who sent them, pass empire="):
        sample.receive([("post", f'empire = "{UNION}"')])
    sample.turn(1)
    with pytest.raises(Refused, match="for year 1, and the game is waiting for year 2"):
        sample.receive([("post", template)])


def test_orders_can_come_as_a_code(sample):
    code = order_code(
        Inbox(sample).heading(list(sample.world().empires).index(UNION)),
        fleets={"Survey": {"halt": True}},
    )
    sample.receive([("post", f"Here they are: {code}")])
    assert sample.given(sample.world())[UNION] == {"fleets": {"Survey": {"halt": True}}}


@pytest.mark.parametrize("course", ["(4, -2)", "[4, -2]", "[[4, -2]]", '"(4, -2)"'])
def test_a_square_can_be_written_as_reports_print_it(sample, course):
    sample.receive([("orders", f"[fleets.Survey]\ncourse = {course}")], UNION)
    assert sample.turn(1).empires[UNION].ships["Far Sight"][0].place == (4, -2)


def test_the_lines_of_a_post_that_are_not_orders_are_named(sample):
    sample.receive([("post", f"Hi!\n```\n{sample.template(UNION)}```")])
    assert 'line 1 ("Hi!")' in sample.passed_over[0]

from xml.etree import ElementTree

import pytest
from referee.games import duel

from starkeel.core.ships.fleet import Fleet
from starkeel.engine.fight import ShipView
from starkeel.referee.order_templates import order_template
from starkeel.referee.reports.report import Report
from starkeel.reports.battle_map import battle_map
from starkeel.reports.formats import posts

ODD = "</script><img src=x onerror=alert(1)> \"&' [/code] @everyone \x1b[31m 艦\n🚀 ../"


def odd_game(start):
    return start(
        [
            Fleet(ODD + str(n), Fleet.of(design.but(name=ODD + design.name)).berths)
            for n, design in enumerate(duel())
        ]
    )


def test_odd_names_keep_the_template_valid(start):
    game = odd_game(start)
    text = order_template(game, 0).replace("\n# target = ", "\ntarget = ", 1)
    game.receive([("the template", text)])
    assert game.orders(0) == {ODD + "Picket": {"target": ODD + "Raider"}}
    assert "\x1b" not in text


@pytest.mark.parametrize("north", [0, -123_456])
def test_no_label_of_a_map_touches_the_figures_on_its_axes(north):
    places = [(0, 0), (3, -40), (60, 0), (30, -60), (33, -60), (27, -60)]
    ships = [ShipView(str(x), "Wasp", 0, "fighting", (x, north + y), {}) for x, y in places]
    picture = ElementTree.fromstring(battle_map([], ships)[0].svg)
    texts = [
        (float(each.get("x")), float(each.get("y")), each.text)
        for each in picture
        if each.tag.endswith("text")
    ]
    figures = max(len(text) for x, _, text in texts if x == 3)
    labels = [(x, y) for x, y, text in texts if text == "Wasp"]
    assert len(labels) >= 4
    assert all(
        x - 2 * 6.6 > 3 + 6 * figures and y < max(y for _, y, _ in texts) - 10 for x, y in labels
    )


def test_a_long_report_is_split_into_posts_with_the_summary_first(start):
    game = start([Fleet.of(design, 8) for design in duel()])
    game.resolve(until=["end"])
    parts = posts(Report(game.history).document(rolls=True), "discord")
    assert len(parts) > 2 and max(map(len, parts)) <= 2000
    assert " wins in " in parts[0] and "[d6" not in parts[0]
    assert game.log.entries[-1].seal in parts[-1]

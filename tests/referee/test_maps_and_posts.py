from referee.games import duel

from starkeel.core.ships.fleet import Fleet
from starkeel.referee.order_templates import order_template
from starkeel.referee.reports.report import Report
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


def test_a_long_report_is_split_into_posts_with_the_summary_first(start):
    game = start([Fleet.of(design, 8) for design in duel()])
    game.resolve(until=["end"])
    parts = posts(Report(game.history).document(rolls=True), "discord")
    assert len(parts) > 2 and max(map(len, parts)) <= 2000
    assert " wins in " in parts[0] and "[d6" not in parts[0]
    assert game.log.entries[-1].seal in parts[-1]

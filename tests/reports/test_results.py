"""Real sheets, odds and fights of every rule system, as each forum would show them."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest
from forum_readers import LIMITS, assert_fits, read, seen, squeeze

import starkeel
from starkeel.core.assumptions import Assumption
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.words import format_value
from starkeel.engine.odds import Damage
from starkeel.reports.assumptions import assumptions_note
from starkeel.reports.battles.fights import FightReport
from starkeel.reports.battles.odds import OddsReport, histogram
from starkeel.reports.formats import FORMATS, render
from starkeel.reports.ships.fleets import sheets_report

every_ruleset = pytest.mark.parametrize("name", starkeel.ruleset_names())
ODD_NAMES = ["'a'&\"b\"", "<b>", "[/code]", "a|b", "```", "@everyone", "=1+1", "彗星👩‍🚀"]


def demo(name):
    return [starkeel.design(f"{name}:{example}") for example in starkeel.ruleset(name).demo]


def documents(design, enemy):
    return [
        sheets_report([design], explain=True),
        sheets_report([design], public=True),
        sheets_report([design, enemy]),
        OddsReport.of(starkeel.odds(design, enemy)).document(),
        FightReport.of(
            starkeel.fight(design, enemy, seed=1, house_rules={"rulings": {"round_limit": 3}})
        ).document(),
    ]


def tags(pages):
    return {tag for page in pages for tag in page.tags} - {"br", "p"}


@every_ruleset
def test_odd_names_stay_text_in_every_report_and_format(name):
    design, enemy = demo(name)
    usual = documents(design.but(name="x"), enemy)
    for odd in ODD_NAMES:
        for document, harmless in zip(documents(design.but(name=odd), enemy), usual, strict=True):
            for format in FORMATS:
                pages = read(document, format)
                assert squeeze(odd) in seen(pages), format
                assert tags(pages) == tags(read(harmless, format)), format
            assert "@everyone" not in render(document, "discord")


@every_ruleset
def test_a_name_cannot_steer_a_terminal(name):
    design, enemy = demo(name)
    for document in documents(design.but(name="\x1b[2J", notes="\x07\u202e"), enemy):
        assert render(document).replace("\n", "").isprintable()


@every_ruleset
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_carries_the_same_parts_and_totals(name, format):
    for design in demo(name):
        shown = seen(read(sheets_report([design]), format))
        labels = [
            (stat.label or key.replace("_", " "), stat)
            for key, stat in design.evaluation.stats.items()
        ]
        facts = [label + format_value(stat.value) for label, stat in labels]
        # A name may wrap in its cell
        facts += [word for entry in design.parts for word in entry.part.split()]
        assert [fact for fact in facts if squeeze(fact).lower() not in shown.lower()] == []
        assert (
            starkeel.check(starkeel.sheet(design, format=format)).stats == design.evaluation.stats
        )


@every_ruleset
@pytest.mark.parametrize("format", LIMITS)
def test_a_long_fight_is_cut_into_posts_that_fit_and_lose_nothing(name, format):
    fight = starkeel.fight(*(starkeel.Fleet.of(design, 6) for design in demo(name)), seed=1)
    document = list(FightReport.of(fight).document()) * (1 if format == "discord" else 12)
    assert_fits(document, format)
    pages = read(document, format)
    shown = seen(pages)
    assert len(pages) > 1
    assert [
        line.text
        for line in fight.lines
        if line.kind != "Moved" and squeeze(line.text) not in shown
    ] == []


def test_a_fleets_sheet_adds_up_its_ships():
    picket, raider = demo("proposed")
    fleet = starkeel.Fleet.of(picket, 3)
    fleet = replace(fleet, name="Van", berths=[*fleet.berths, *starkeel.Fleet.of(raider).berths])
    assert re.search(r"Picket +3 +222\nRaider +1 +71\nIn all +4 +293\n", starkeel.sheet(fleet))
    assert "293" not in starkeel.sheet(fleet, public=True)


def test_designs_are_compared_five_at_a_time_and_only_under_the_same_rules():
    picket, _ = demo("proposed")
    designs = [picket.but(name=letter) for letter in "ABCDEFG"] + [demo("loe")[0].but(name="H")]
    titles = re.findall(r"^# (.*)", starkeel.sheet(*designs, format="markdown"), re.MULTILINE)
    assert titles == ["A · B · C · D · E", "F · G", "H"]


def test_no_damage_has_a_bar_of_its_own():
    bars = histogram(Damage({0: 70} | dict.fromkeys(range(1, 31), 1), 100)).text.splitlines()
    assert [bar.split()[:2] for bar in bars] == [
        ["0", "70.0%"],
        *([f"{n}–{n + 1}", "2.0%"] for n in range(1, 31, 2)),
    ]


def test_a_chance_of_thousands_of_digits_is_given_in_full():
    odds = replace(
        starkeel.odds(*demo("proposed")), volley=Damage({0: 1, 3: 10**5000 - 1}, 10**5000)
    )
    assert OddsReport.of(odds).data()["volley"]["damage"]["0"] == "1/1" + "0" * 5000
    assert Fraction(OddsReport.of(odds).data()["attacks"][0]["mean"]) == 2


def test_supplied_parts_are_named_first_and_many_rows_by_their_table():
    rules = Rules.as_written(starkeel.ruleset("starships"))
    rows = [*rules.book["catalog"]["speeds"], "Laser Cannon"]
    (line,) = assumptions_note(rules, [Assumption("supplied figure", row) for row in rows])
    assert line.text.startswith(
        "Rests on supplied figures for Laser Cannon and the table of speeds."
    )

"""Each test changes only what a side cannot see, and compares all that the side receives."""

import json
import re
from random import Random

import pytest
from referee.games import (
    SECRET,
    all_received,
    duel,
    every_ruleset,
    random_orders,
    three_sides,
    variant,
)

import starkeel
from starkeel.core.battle.scene import Scene
from starkeel.core.errors import Refused, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.fight import ships_in_view
from starkeel.referee.edits.values import LARGEST, set_values, values_as_text
from starkeel.referee.exports import export, verify
from starkeel.referee.orders.ship_orders import order_forms
from starkeel.referee.reports.report import FullLog, Report
from starkeel.storage.secret import Secret


def fleet(name, *designs):
    return Fleet(name, [berth for design in designs for berth in Fleet.of(design).berths])


def refusal(game, orders):
    with pytest.raises(Unusable) as raised:
        game.give(0, orders)
    return str(raised.value)


def test_ships_out_of_sight_and_their_deaths_change_nothing(start):
    picket, raider = duel()
    seen = []
    for extra in ([], ["Ghost"], ["Aaa", "Ghost", "Zzz"]):
        sides = [
            fleet("Red", picket),
            fleet("Blue", *(picket.but(name=name) for name in extra), raider),
        ]
        gold = fleet("Gold", raider.but(name="Lurker"), raider.but(name="Sentry"))
        game = start([*sides, gold])
        game.edit("Picket", {"x": 0, "y": 0})
        game.edit("Raider", {"x": 95, "y": 0})
        game.edit("Lurker", {"x": 5000})
        game.edit("Sentry", {"x": 9000})
        for name in ("Aaa", "Ghost", "Zzz"):
            game.edit(name if name in extra else "Lurker", {"y": -9000})
        game.resolve()
        game.edit("Lurker", {"hull": 0 if extra else 9})
        game.resolve()
        assert any(ship.gone for ship in game.battle().ships) == bool(extra)
        texts = all_received(game, 0, round=2)
        seen.append(
            [*texts, refusal(game, {"Picket": {"target": "Ghost"}}), refusal(game, {"Ghost": {}})]
        )
    assert seen[0] == seen[1] == seen[2]


def test_hidden_internals_and_standing_orders_change_nothing_not_even_the_seats(start):
    picket, _ = duel(12)
    seen = []
    for hidden in (
        {},
        {"parts": [*picket.write()["parts"], "Reinforced Hull"]},
        {"orders": {"retreat_at": 1}},
    ):
        data = {
            "ruleset": "proposed",
            "house_rules": picket.rules.house,
            **picket.write(),
            "name": "Other",
            **hidden,
        }
        game = start([starkeel.design(data), picket])
        game.resolve(rounds=2)
        seen.append(all_received(game, 1))
    assert seen[0] == seen[1] == seen[2]


def received_against(start, own, enemy, orders=({}, {}), edit=None):
    """All that the first side gets, up to the end of round 2. The referee's edit is of the
    enemy.
    """
    game = start([own, enemy], title="Duel", allow_illegal=True)
    received = []
    game.edit(enemy.name, edit or {"name": enemy.name})
    for _ in range(2):
        for side, (ship, given) in enumerate(zip((own, enemy), orders, strict=True)):
            game.give(side, {ship.name: given})
        game.resolve()
        received += [*all_received(game, 0), refusal(game, {own.name: {"target": "Nobody"}})]
    assert not game.over
    return received


def test_guide_hides_the_modules_that_sensors_cannot_make_out(start):
    own = starkeel.design("guide:kestrel")
    holding = [{"action": "hold"}] * 2

    def received(*more, **changes):
        return received_against(start, own, variant("guide:corsair", *more, **changes), holding)

    plain = received()
    assert (
        received(
            {"part": "Standard Weapon", "level": 3, "type": "plasma"}, without="Standard Weapon"
        )
        == plain
    )
    assert (
        received(
            {"part": "Primary Defense", "level": 4, "type": "armor"}, without="Primary Defense"
        )
        == plain
    )
    # This it does make out
    assert received({"part": "Standard FTL", "level": 1}, without="Standard FTL") != plain
    enemy = starkeel.design("guide:corsair")
    parts = [module.fitting.part for module in start([enemy, own]).battle().ships[0].modules]
    blinded = {f"modules.{1 + parts.index('Basic Sensors')}.sound": 0}
    assert received_against(start, own, enemy, holding, blinded) == plain


def test_guide_hides_the_crew_species_and_standing_orders_of_a_ship_under_fire(start):
    own = starkeel.design("guide:kestrel")
    enemy = starkeel.design("guide:corsair")
    plain = received_against(start, own, enemy)
    assert "fires on" in "".join(plain)
    for edit in ({"crew": 99}, {"supply": 1}, {"build.species": "Other"}):
        assert received_against(start, own, enemy, edit=edit) == plain
    assert received_against(start, own, variant("guide:corsair", orders={"retreat_at": 1})) == plain


def test_guide_hides_all_of_a_ship_too_stealthy_to_see(start):
    own = starkeel.design("guide:kestrel")
    seen = []
    for example, name in ("guide:corsair", "Ghost"), ("guide:aerie", "Shade"):
        hidden = variant(example, {"part": "Stealth System", "level": 8}, name=name)
        sides = [Fleet.of(own), fleet("Blue", starkeel.design("guide:corsair"), hidden)]
        game = start(sides, allow_illegal=True)
        game.give(0, {"Kestrel": {"action": "hold"}})
        game.give(1, {ship: {"action": "hold"} for ship in game.forms(1)})
        game.resolve()
        seen.append([*all_received(game, 0), refusal(game, {"Kestrel": {"target": "Ghost"}})])
    assert seen[0] == seen[1]


def test_a_hidden_scout_does_not_keep_an_enemy_in_the_public_report_when_the_ship_that_saw_it_falls(
    start,
):
    def fitted(name, sensors, stealth):
        parts = (
            {"part": "Basic Sensors", "level": sensors},
            {"part": "Stealth System", "level": stealth},
        )
        return variant("guide:kestrel", *parts, without="Basic Sensors", name=name)

    red = [fitted("Lookout", 6, 1), fitted("Blind", 1, 1)]
    blue = [fitted("First", 1, 6), fitted("Second", 1, 6)]
    for scouts in ([], [fitted("Scout", 6, 10)]):
        game = start([fleet("Red", *red, *scouts), fleet("Blue", *blue)], allow_illegal=True)
        game.edit("Lookout", {"hull": 1})
        for ship in game.forms(1):
            game.edit(ship, {"build.damage_bonus": 30})
        game.give(0, {ship: {"action": "hold"} for ship in game.forms(0)})
        game.give(1, {ship: {"target": "Lookout"} for ship in game.forms(1)})
        game.resolve()
        assert any("fires on Blind" in line.text for line in game.report("Blue").lines)
        assert game.report().lines[-1].text == "Lookout is destroyed."


def test_starships_hides_hull_shields_crew_and_concealed_weapons_until_a_scan(start):
    own = starkeel.design("starships:fighter")
    waiting = {"action": "wait", "second_action": "wait"}
    crew = starkeel.design("starships:freighter").write()["crew"]

    def received(*more, pilot=waiting, **changes):
        enemy = variant("starships:freighter", *more, **changes)
        idle = {member["name"]: waiting for member in enemy.write()["crew"]}
        return received_against(start, own, enemy, ({"Pilot": pilot}, idle))

    plain = received()
    tougher = {"part": "Hull", "count": 30}
    assert received(tougher) == plain
    assert received({"part": "Shield Projector", "count": 5}) == plain
    assert received({"part": "Ion Cannon", "mount": "turret", "concealed": True}) == plain
    assert received(without="Hyperdrive", orders={"retreat_at": 1}) == plain
    assert (
        received(crew=[member | {"name": member["name"].upper() + "X"} for member in crew]) == plain
    )
    # This one is in plain sight
    assert received({"part": "Ion Cannon", "mount": "turret"}) != plain


def test_the_public_report_does_not_betray_a_hidden_scout(start):
    picket, raider = duel()
    seen = []
    for distance in (105, 5000):
        scout = raider.but(name="Scout")
        game = start([fleet("Red", picket), fleet("Blue", picket.but(name="Decoy"), scout)])
        game.edit("Scout", {"x": -distance, "y": 0, "sight": 400, "speed": 0})
        game.edit("Picket", {"x": 0, "y": 0, "speed": 0})
        game.edit("Decoy", {"x": 95, "y": 0, "speed": 0})
        game.resolve()
        game.resolve()
        seen.append(all_received(game, 0, round=2))
    assert seen[0] == seen[1]


def three_in_a_huddle(start):
    picket, raider = duel()
    return start(
        [fleet("Red", picket), fleet("Blue", raider), fleet("Gold", raider.but(name="Lurker"))]
    )


def in_public(game):
    return [mark.name for mark in Report(game.history).ships_seen]


def test_the_public_report_goes_on_without_a_side_whose_end_all_have_seen(start):
    game = three_in_a_huddle(start)
    game.edit("Lurker", {"hull": 1, "energy_shield": 0, "kinetic_shield": 0, "maneuverability": 0})
    game.give(0, {"Picket": {"target": "Lurker"}})
    game.resolve()
    assert "Gold has no ships left." in Report(game.history).summary
    game.resolve()
    assert (in_public(game), game.waiting) == (["Picket", "Raider"], [0, 1])
    assert "hits Raider" in " ".join(line.text for line in Report(game.history).lines)
    game.edit("Lurker", {"hull": 5, "status": "fighting", "x": 5000})
    assert (in_public(game), game.waiting) == ([], [0, 1, 2])


def test_a_side_that_ends_out_of_sight_does_not_blind_the_public_report(start):
    game = three_in_a_huddle(start)
    game.edit("Lurker", {"x": 5000})
    assert in_public(game) == []
    game.edit("Lurker", {"status": "left"})
    assert (in_public(game), game.waiting) == (["Picket", "Raider"], [0, 1])
    assert "Gold has no ships left." in game.report().summary
    game.resolve()
    assert game.report().rounds[-1].volleys


def test_an_unseen_end_stays_hidden_while_the_others_cannot_see_each_other(start):
    game = three_in_a_huddle(start)
    game.edit("Raider", {"y": 5000})
    game.edit("Lurker", {"x": 5000})
    game.edit("Lurker", {"hull": 0})
    assert (in_public(game), game.waiting) == ([], [0, 1, 2])
    game.remove_side(2)
    assert game.waiting == [0, 1]
    game.end()
    assert "Gold: removed." in " ".join(verify(json.loads(export(game))).remarks)


def test_a_side_that_resigns_is_called_out_though_its_ally_fights_on(start):
    picket, raider = duel()
    allies = [Fleet(name, Fleet.of(raider).berths, "Pact") for name in ("Blue", "Gold")]
    game = start([fleet("Red", picket), *allies])
    game.remove_side("Gold")
    assert [line.text for line in Report(game.history).lines if line.kind == "Out"] == [
        "Gold has no ships left."
    ]
    assert game.waiting == [0, 1]
    game.add("Gold", raider)
    assert game.waiting == [0, 1, 2]


def test_the_last_public_report_names_the_victor_and_shows_no_more_of_it(start):
    game = start()
    game.resolve(until=["end"])
    (victor,) = Report(game.history).ships_seen
    assert (victor.side, victor.facts) == (game.winners[0], {})
    assert not any("Out of sight" in line for line in Report(game.history).summary)


@every_ruleset
def test_other_sides_orders_show_in_nothing_before_the_round(start, name):
    seen = []
    for seed in (1, 2):
        game = start(three_sides(name))
        game.resolve()
        game.give(1, {})
        random_orders(game, 1, Random(seed))
        game.lock()
        seen.append([*all_received(game, 0), re.sub("[0-9a-f]{64}", "", export(game))])
    assert seen[0] == seen[1]


@every_ruleset
def test_a_hidden_figure_of_an_enemy_never_shows_in_the_order_forms(start, name):
    game = start(three_sides(name))
    game.resolve()
    system = game.setup.ruleset
    battle = game.battle()
    enemy = next(ship for ship in battle.ships if ship.side == 1)
    numbers = {
        key: value for key, value in values_as_text(game.setup, enemy).items() if value.isdigit()
    }
    seen = ships_in_view(Scene(battle, system.observe, 2))
    offered = order_forms(system, battle, 2)
    hidden = 0
    for key in Random(1).sample(list(numbers), min(30, len(numbers))):
        set_values(game.setup, enemy, {key: "0" if int(numbers[key]) else "1"})
        if ships_in_view(Scene(battle, system.observe, 2)) == seen:
            hidden += 1
            assert order_forms(system, battle, 2) == offered, key
        set_values(game.setup, enemy, {key: numbers[key]}, LARGEST)
    assert hidden


@every_ruleset
def test_no_side_is_sent_the_secret_or_another_sides_key(start, name):
    game = start(three_sides(name))
    game.resolve()
    received = "".join([*all_received(game, 0), export(game)])
    assert game.heading(0)["key"] in received
    assert not any(
        word in received for word in (SECRET.text, game.heading(1)["key"], game.heading(2)["key"])
    )


def test_an_export_before_the_end_has_seals_only_and_the_full_log_waits(start):
    game = start()
    game.give(0, {"Picket": {"hold": True}})
    game.lock()
    game.resolve()
    game.edit("Raider", {"hull": 1})
    data = json.loads(export(game))
    assert set(data) == {"format", "version", "commitment", "log"}
    assert {key for entry in data["log"] for key in entry} == {
        "kind",
        "round",
        "mix",
        "typed",
        "seal",
    }
    with pytest.raises(Refused, match="waits until"):
        FullLog(game.history)


def test_the_digest_of_the_same_orders_differs_from_game_to_game(start):
    assert start().lock() != start(secret=Secret()).lock()


def test_an_edit_is_told_to_the_owner_and_only_mentioned_to_others(start):
    game = start()
    game.edit("Raider", {"hull": 3}, note="Sabotage.")
    own = "".join(all_received(game, 1))
    other = "".join(all_received(game, 0))
    assert ("Sabotage" in own, "Sabotage" in other, "makes an edit" in other) == (True, False, True)


def test_tags_come_from_the_secret_and_are_all_different(start):
    sides = [Fleet.of(design, 150) for design in duel()]
    one = [ship.tag for ship in start(sides, secret=SECRET).battle().ships]
    other = [ship.tag for ship in start(sides, secret=Secret("0" * 64)).battle().ships]
    assert len(set(one)) == 300
    assert one != other and one != sorted(one)

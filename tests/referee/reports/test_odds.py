from fractions import Fraction

import pytest
from referee.games import duel, every_ruleset, variant

import starkeel
from starkeel.core.battle.scene import Scene
from starkeel.core.errors import Refused, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.fight import ships_in_view
from starkeel.referee.edits.values import LARGEST, set_values, values_as_text
from starkeel.referee.reports.odds import game_odds


def demo(name):
    if name == "proposed":
        return duel()
    return [starkeel.design(f"{name}:{each}") for each in starkeel.ruleset(name).demo]


def chances(odds):
    return [
        (shot.weapon, shot.times, damage.chances) for shot, damage in odds.attacks
    ], odds.volley.chances


@every_ruleset
def test_the_true_odds_between_new_ships_are_those_of_the_calculator(start, name):
    ship, enemy = demo(name)
    found = start([ship, enemy]).odds(ship.name, enemy.name, referee=True)
    assert (chances(found.chances), found.note) == (chances(starkeel.odds(ship, enemy)), "")


def test_where_nothing_is_hidden_a_side_has_the_true_odds(start):
    ship, enemy = demo("loe")
    game = start([ship, enemy])
    game.edit(enemy.name, {"hull": 2})
    own = game.odds(ship.name, enemy.name, "A")
    true = game.odds(ship.name, enemy.name, referee=True)
    assert (own.data(), own.hull) == (true.data(), 2)


def test_a_sides_odds_do_not_tell_which_guns_the_enemy_keeps_on_guard(start):
    shrike = starkeel.design("sphere:shrike")
    own = []
    true = []
    for defend in ("all", "none"):
        game = start([shrike, variant("sphere:hoplite", orders={"defend": defend})])
        own.append(game.odds("Shrike", "Hoplite", "A"))
        true.append(game.odds("Shrike", "Hoplite", referee=True))
    assert true[0].data() != true[1].data()
    assert own[0].data() == own[1].data() and "none of its guns fires on a missile" in own[0].note
    assert chances(own[0].chances) == chances(true[1].chances)


def test_a_side_gets_the_chance_to_hit_and_the_shields_but_not_the_hull(start):
    game = start()
    game.edit("Raider", {"energy_shield": 5})
    own = game.odds("Picket", "Raider", "Picket")
    true = game.odds("Picket", "Raider", referee=True)
    # Two cannon of 3 damage, each hitting under 5. Both must hit to pass the shield.
    assert own.chances.volley.chances == {0: Fraction(5, 9), 1: Fraction(4, 9)}
    assert true.chances.volley.chances == own.chances.volley.chances
    assert "nothing inside it adds to its shields" in starkeel.report(own) and own.hull is None
    assert "to destroy Raider" in starkeel.report(true)


def test_a_wrecked_gun_has_no_odds(start):
    game = start()
    guns = [
        key
        for key, value in game.values("Picket").items()
        if key.startswith("externals.") and "gun.name" in key
    ]
    for left, key in zip((1, 0), guns, strict=True):
        game.edit("Picket", {key.replace("gun.name", "health"): 0, "wounded": True})
        game.give(0, {"Picket": {"retreat": True}})
        game.give(1, {"Raider": {"retreat": True, "hold": True}})
        game.resolve()
        assert (
            sum(
                each["shots"]
                for each in game.odds("Picket", "Raider", referee=True).data()["attacks"]
            )
            == left
        )


def test_a_part_that_the_referee_has_renamed_still_counts(start):
    game = start()
    before = game.odds("Picket", "Raider", "A").data()
    game.edit("Raider", {key: "Pod" for key in game.values("Raider") if key.endswith("spec.name")})
    assert game.odds("Picket", "Raider", "A").data() == before


def test_a_count_of_guns_edited_to_below_zero_fires_nothing(start):
    ship, enemy = demo("loe")
    game = start([ship, enemy])
    game.edit(ship.name, {key: -1 for key in game.values(ship.name) if key.endswith(".guns")})
    assert game.odds(ship.name, enemy.name, "A").chances.volley.chances == {0: 1}


def test_a_side_that_knows_too_little_is_told_so(start):
    game = start(duel(80))
    found = game.odds("Picket", "Raider", "A")
    assert found.data()["attacks"] == []
    assert "Too little is known of Raider for any odds" in starkeel.report(found)


def test_only_a_sides_own_ships_and_the_enemies_in_its_sight_can_be_asked_about(start):
    game = start([duel(5000)[0], Fleet.of(duel(5000)[1], 2)])
    with pytest.raises(Unusable, match='unknown target "Raider 1". None is accepted'):
        game.odds("Picket", "Raider 1", "A")
    with pytest.raises(Unusable, match="unknown ship of yours"):
        game.odds("Raider 1", "Picket", "A")
    with pytest.raises(Refused, match="not enemies"):
        game.odds("Raider 1", "Raider 2", referee=True)
    with pytest.raises(Unusable, match="side must be"):
        game.odds("Picket", "Raider 1", -1)


def keen_kestrel():
    return variant("guide:kestrel", {"part": "Basic Sensors", "level": 6}, without="Basic Sensors")


# Figures that the rules work out from what shows, such as a ship's size, and so do not hide.
EVIDENT = (
    "build.size_modifier",
    "build.bands.",
    "speed.defense",
    "fitting.outputs.",
    "spec.bonuses.",
)


@pytest.mark.parametrize("name", ["proposed", "guide", "keen", "starships"])
def test_no_hidden_figure_of_an_enemy_moves_a_sides_odds(start, name, monkeypatch):
    ship, enemy = (
        (keen_kestrel(), starkeel.design("guide:corsair")) if name == "keen" else demo(name)
    )
    game = start([ship, enemy], allow_illegal=True)
    setup = game.setup
    thawed = game.history.battle

    def seen_and_odds(values):
        battle = thawed()
        set_values(setup, battle.ships[1], values, LARGEST)
        setup.ruleset.recount(battle)
        monkeypatch.setattr(game.history, "battle", lambda: battle)
        seen = ships_in_view(Scene(battle, setup.ruleset.observe, 0))
        return seen, seen == plain_sight and starkeel.report(
            game_odds(game.history, 0, ship.name, enemy.name)
        )

    plain_sight = ships_in_view(Scene(thawed(), setup.ruleset.observe, 0))
    plain = seen_and_odds({})
    hidden = 0
    assert "The whole volley" in plain[1] and ("no defenses" in plain[1]) == (name == "guide")
    for key, value in values_as_text(setup, thawed().ships[1]).items():
        other = str(int(value) + 3) if value.isdigit() else {"yes": "no", "no": "yes"}.get(value)
        if other and not any(word in key for word in EVIDENT):
            seen, odds = seen_and_odds({key: other})
            hidden += seen == plain_sight
            assert seen != plain_sight or odds == plain[1], key
    assert hidden > 10

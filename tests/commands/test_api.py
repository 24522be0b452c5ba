import threading
import tomllib

import pytest

import starkeel

every_ruleset = pytest.mark.parametrize("name", starkeel.ruleset_names())
ONE_ROUND = {"rulings": {"round_limit": 1}}


def demo(name):
    return [f"{name}:{example}" for example in starkeel.ruleset(name).demo]


@every_ruleset
def test_a_design_may_be_given_in_any_form(name):
    example = starkeel.ruleset(name).demo[0]
    path = starkeel.ruleset(name).examples[example]
    design = starkeel.design(demo(name)[0])
    text = path.read_text("utf-8")
    for form in (path, str(path), text, tomllib.loads(text), starkeel.share_code(design), design):
        assert starkeel.check(form).stats == design.evaluation.stats


@every_ruleset
def test_house_rules_reach_every_function_whether_or_not_the_sides_are_loaded(name, write):
    file = write("table.toml", "[rulings]\nround_limit = 1")
    loaded = [starkeel.Fleet.of(starkeel.design(side)) for side in demo(name)]
    for sides, house_rules in (demo(name), file), (loaded, ONE_ROUND):
        assert starkeel.fight(*sides, seed=1, house_rules=house_rules).battle.round == 1
        assert starkeel.simulate(*sides, battles=9, house_rules=house_rules).mean_rounds == 1
        assert starkeel.odds(*sides, house_rules=house_rules).matchup.rules.house == ONE_ROUND
        assert (
            starkeel.load(starkeel.sheet(sides[0], house_rules=house_rules)).rules.house
            == ONE_ROUND
        )


def test_house_rules_replace_those_that_a_design_has():
    dear = starkeel.design(
        "proposed:picket", house_rules={"parts": {"Medium Energy Cannon": {"points": 60}}}
    )
    assert [starkeel.check(dear, house_rules=rules)["points"] for rules in (None, {})] == [
        74 + 2 * 40,
        74,
    ]


def test_games_and_campaigns_take_house_rules(tmp_path):
    game = starkeel.Game.create(tmp_path / "a.game", demo("guide"), house_rules=ONE_ROUND)
    campaign = starkeel.Campaign.create(tmp_path / "a.campaign", sample=True, house_rules=ONE_ROUND)
    assert game.setup.rules.house == campaign.world().rules.house == ONE_ROUND


def test_an_empire_replaces_what_a_design_claims():
    kestrel = starkeel.design("guide:kestrel")
    assert starkeel.check(kestrel).legal
    assert not starkeel.check(kestrel, empire={"tech": {}}).legal
    with pytest.raises(starkeel.Refused, match="illegal"):
        starkeel.fight(kestrel, kestrel, empire={"tech": {}})


def test_every_name_that_is_offered_exists():
    assert all(getattr(starkeel, name) for name in starkeel.__all__)


def test_a_verdict_covers_every_design_and_gives_the_stats_of_one():
    boss = {"ruleset": "proposed", "length": 20, "parts": ["Heavy Energy Cannon"]}
    verdict = starkeel.check("proposed:picket", boss, "proposed:home-guard")
    assert not verdict.legal
    assert [line["legal"] for line in verdict.data()[:3]] == [True, False, True]
    with pytest.raises(starkeel.Unusable, match="one design"):
        verdict["hull"]


@pytest.mark.parametrize("allies", [[1, 2], [(1, 4)], [(1, 2), (2, 3)], [(1, 2, 3)]])
def test_alliances_that_make_no_sense_are_refused(allies):
    with pytest.raises(starkeel.Unusable):
        starkeel.fight(*demo("proposed"), "proposed:lancer", allies=allies)


def test_a_new_design_loads_and_replaces_no_file(tmp_path):
    file = tmp_path / "mine.toml"
    assert starkeel.new("proposed", file, start="raider").text == file.read_text("utf-8")
    assert starkeel.design(file).name == "Raider"
    with pytest.raises(starkeel.StarkeelError):
        starkeel.new("proposed", file)


def test_the_tour_shows_a_script_the_calls_to_make():
    text = starkeel.report(starkeel.demo("proposed", seed=7))
    assert "starkeel.fight('proposed:picket', 'proposed:raider', seed=7)" in text


def test_a_simulation_can_be_stopped():
    stop = threading.Event()
    stop.set()
    assert starkeel.simulate(*demo("proposed"), battles=10**9, stop=stop).interrupted

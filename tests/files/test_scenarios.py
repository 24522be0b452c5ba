"""Reading and writing scenarios."""

import copy
import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenario_builders import chase, getaway, loaded, ships, side

import starkeel
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.engine.scenario_checks import check_scenario
from starkeel.files.scenarios import scenario_code, scenario_data, scenario_text
from starkeel.reports.ships.scenarios import victory_terms

FILE = """\
ruleset = "proposed"
name = "The Chase"
house_rules = "house.toml"
budget = 300
round_limit = 12

[[sides]]
name = "Runner"
fleet = "fleets/runner.toml"
objectives = [{ gets_away = "Mule" }]

[[sides]]
name = "Hunters"
ships = [{ design = "proposed:raider", count = 2 }]
objectives = [{ destroyed = "Mule" }]
"""


@pytest.fixture
def file(write):
    write("house.toml", 'ruleset = "proposed"\n[rulings]\nchase_rounds = 5\n')
    fleet = 'ruleset = "proposed"\nships = [{ design = "proposed:picket", name = "Mule" }]\n'
    write("fleets/runner.toml", fleet)
    return write("chase.toml", FILE)


def test_a_file_names_its_fleets_and_house_rules(file):
    scenario = loaded(file)
    runner, hunters = scenario.fleets()
    assert [berth.name for berth in hunters.berths] == ["Raider 1", "Raider 2"]
    assert (runner.name, runner.budget) == ("Runner", 300)
    assert runner.rules.ruling("chase_rounds") == hunters.rules.ruling("chase_rounds") == 5
    assert victory_terms(scenario) == [
        "Victory for Runner if Mule gets away.",
        "Victory for Hunters if Mule is destroyed.",
        "Otherwise the last side left wins, and after round 12 it is a draw.",
    ]


def test_its_code_its_text_and_its_posted_sheet_need_no_other_file(file):
    scenario = loaded(file)
    posts = [starkeel.sheet(file, format=format) for format in ("text", "bbcode", "discord")]
    file.with_name("house.toml").unlink()
    for copied in (scenario_code(scenario), scenario_text(scenario), *posts):
        assert scenario_data(loaded(copied)) == scenario_data(scenario)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_as_people_save_it(file, write, encoding):
    typed = FILE.replace("round_limit", "Round-Limit").replace("[[sides]]", "[[Sides]]")
    typed = typed.replace('gets_away = "Mule"', "Gets_Away = “Mule”").replace("\n", "\r\n")
    other = write("other.toml", typed.encode(encoding))
    assert scenario_data(loaded(other)) == scenario_data(loaded(file))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('gets_away = "Mule"', 'gets_away = "Mole"', 10, 'Did you mean "Mule"'),
        ('gets_away = "Mule"', 'gets_away = "Mule", count = 2', 10, "only 1 ship"),
        ('gets_away = "Mule"', 'lasts = "Mule", rounds = 13', 10, "ends after 12"),
        ('gets_away = "Mule"', 'gets_away = "Mule", lasts = "Mule"', 10, "an objective is one of"),
        ('destroyed = "Mule"', 'destroyed = "Mule", rounds = 2', 15, "only an objective that"),
        ('name = "Hunters"', 'name = "runner"', 12, "a name of its own"),
        ("count = 2", "cuont = 2", 14, 'Did you mean "count"'),
        ("proposed:raider", "loe:wasp", 0, "for the loe rules"),
        ("budget = 300", "budget = -1", 4, "budget must be"),
    ],
)
def test_a_mistake_is_named_with_its_line(file, old, new, line, words):
    file.write_text(FILE.replace(old, new))
    with pytest.raises(Unusable, match=words) as refusal:
        loaded(file)
    assert not line or refusal.value.line == line


def test_a_pasted_scenario_may_name_no_file(file):
    with pytest.raises(Unusable, match="only a file can name another"):
        loaded(FILE)


def test_a_scenario_is_refused_where_a_design_is_needed():
    with pytest.raises(Unusable, match="this is a scenario"):
        starkeel.odds(chase(), "proposed:raider")


def test_limits():
    many = [side(f"Side {number}") for number in range(17)]
    assert len(loaded(chase(sides=many[:16])).sides) == 16
    with pytest.raises(Unusable, match="too many sides"):
        loaded(chase(sides=many))
    with pytest.raises(Unusable, match="too many objectives"):
        loaded(chase(runner={"objectives": [{"lasts": "Mule"}] * 21}))
    with pytest.raises(Unusable, match="too many ships"):
        loaded(chase(hunters={"ships": [ships("proposed:raider", 1999)]}))


def fleet(name, *lines):
    return {"ruleset": "proposed", "name": name, "ships": list(lines)}


def test_a_fleet_takes_the_side_of_its_name_or_else_an_open_one():
    data = chase(sides=[side("Red", ships("proposed:picket")), side("Blue"), side("Gold")])
    darts = fleet("Darts", ships("proposed:dart"))
    gold = fleet("gold", ships("proposed:lancer"))
    first_ships = [each.berths[0].name for each in loaded(data, darts, gold).fleets()]
    assert first_ships == ["Picket", "Dart", "Lancer"]
    with pytest.raises(Unusable, match="no fleet for Blue"):
        loaded(data, gold).fleets()


def test_a_fleet_must_have_just_the_ships_that_objectives_name():
    one = fleet("Mine", ships("proposed:dart", name="Mule"))
    assert loaded(getaway(), one).fleets()[0].berths[0].design.name == "Dart"
    for lines in (ships("proposed:dart"), ships("proposed:dart", 2, name="Mule")):
        with pytest.raises(Refused, match='exactly 1 ship called "Mule"'):
            loaded(getaway(), fleet("Mine", lines))


def test_a_fleet_cannot_bring_its_own_house_rules():
    cheap = {"parts": {"Medium Energy Cannon": {"points": 0}}}
    mine = fleet("Mine", ships("proposed:picket")) | {"house_rules": cheap}
    price = starkeel.design("proposed:picket").price
    assert starkeel.load(mine).price < price
    for form in (mine, starkeel.load(mine)):
        assert loaded(chase(), form).fleets()[0].price == price


FULL = getaway(range=20, budget=500, round_limit=9)
FULL["sides"][0] |= {"place": [1, 2], "places": {"Mule": [3, 4]}, "cloaked": [], "alliance": "x"}
JUNK = st.recursive(
    st.sampled_from([0, -1, 3, 10**30, 1.5, True, "", "Mule", "Runner", "proposed:dart", "(1, 2)"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["name", "lasts", "side", "Mule", "design"]), inner)
    ),
    max_leaves=4,
)


@given(st.data(), JUNK)
def test_any_value_anywhere_is_read_or_refused_in_words(data, junk):
    scenario = copy.deepcopy(FULL)
    tables = [scenario, *scenario["sides"], scenario["sides"][0]["objectives"][0]]
    table = data.draw(st.sampled_from(tables))
    table[data.draw(st.sampled_from([*table, "fleet", "side", "orders"]))] = junk
    try:
        read = loaded(scenario)
        check_scenario(read)
    except StarkeelError:
        return
    written = json.dumps(scenario_data(read), sort_keys=True)
    again = loaded(tomllib.loads(scenario_text(read)))
    assert json.dumps(scenario_data(again), sort_keys=True) == written

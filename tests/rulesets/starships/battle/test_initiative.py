"""The order in which ships and their crews act."""

from builders import Bout
from hypothesis import given
from hypothesis import strategies as st
from rulesets.starships.yard import drill, example, ship

from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Scripted, Seeded
from starkeel.rulesets.starships.battle.rules.initiative import crew_initiative


def test_initiative_is_a_pilot_or_command_check_and_then_a_flat_d20_each():
    crew = [
        {"name": "Kim", "station": "pilot"},
        {"name": "Lee", "station": "commander", "command": 9},
    ]
    bout = Bout(ship(size="S", crew=crew, people=2), ship(name="Blue", size="D"))
    red, blue = bout.ships
    for each in bout.ships:
        bout.order(each, **{person.name: {"action": "wait"} for person in each.crew})
    rolls = {red: [5, 1, 3, 17], blue: [8, 1]}
    bout.dice.faces = [face for each in bout.battle.ships for face in rolls[each]]
    bout.play(2)
    assert "d20 5 + 9 command + 1 size = 15" in bout.told()
    assert "d20 8 + 4 pilot + 4 size = 16" in bout.told()
    assert (bout.battle.turns, [person.name for person in red.turns]) == (
        [blue, red],
        ["Lee", "Kim"],
    )


@given(st.lists(st.integers(1, 20), min_size=2, max_size=80))
def test_a_crew_acts_from_the_highest_die_down_and_ties_go_as_listed(dice):
    crew = [{"name": f"Hand {number}", "station": "gunner"} for number in range(len(dice))]
    bout = drill(ship(crew=crew, people=len(crew)))
    crew_initiative(Scripted(dice), bout.red)
    assert [person.place for person in bout.red.turns] == sorted(
        range(len(dice)), key=lambda place: -dice[place]
    )


@given(st.integers(0, 10**6))
def test_each_team_keeps_track_of_its_enemies(seed):
    bout = Bout(
        *(Fleet.of(example(name), 3) for name in ("bomber", "smuggler", "fighter")),
        dice=Seeded(seed),
    )
    for _ in range(6):
        bout.battle.round += 1
        bout.ruleset.play_round(bout.dice, bout.battle)
        for each in bout.ships:
            assert bout.battle.enemies[each.team].ships == list(
                filter(each.is_against, bout.battle.turns)
            )

from builders import Bout, design_of
from guide_builders import bout, design, fleet, part
from hypothesis import given, settings
from hypothesis import strategies as st

import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.memory_layout import layout_of
from starkeel.rulesets.guide.battle.forces import recount
from starkeel.rulesets.guide.catalog import Part, Role, Types

TYPES = {Types.NONE: "", Types.WEAPON: "laser", Types.DEFENSE: "armor"}
ROWS = [
    row for row in Rules.as_written(starkeel.ruleset("guide")).rows(Part) if row.role != Role.CORE
]
EXTRAS = st.lists(
    st.sampled_from([f"{row.name} {row.level} {TYPES[row.types]}" for row in ROWS]), max_size=6
)
FRAME = (
    "Core 5",
    "Basic Life Support 8",
    "Standard FTL 2",
    "Standard Weapon 3 plasma",
    "Hangar 1",
    "Crone 1 laser",
)


def books(battle):
    """Every figure that the battle keeps up to date as it goes."""
    fighting = [ship for ship in battle.ships if ship.fighting]
    figures = [
        [getattr(each, key) for key in layout_of(type(each)).numbers]
        for each in (*fighting, *battle.forces)
    ]
    links = [
        (battle.enemies[ship.team].ships, [module.output for module in ship.modules])
        for ship in fighting
    ]
    return figures, links, list(battle.order), battle.deployed


@settings(max_examples=40, deadline=None)
@given(st.lists(EXTRAS, min_size=5, max_size=5), st.integers(0, 1000))
def test_what_a_battle_keeps_up_to_date_is_what_a_recount_finds(extras, seed):
    ships = [design(*FRAME, *parts, traits={"hardiness": 3, "strength": 20}) for parts in extras]
    fight = Bout(fleet(*ships[:2]), fleet(*ships[2:4]), fleet(ships[4]), dice=Seeded(seed))
    while not fight.battle.over and fight.battle.round < 8:
        fight.play()
        kept = books(fight.battle)
        recount(fight.battle)
        assert kept == books(fight.battle)


def test_hull_marks_wear_down_what_a_house_rule_puts_in_the_core():
    house = {
        "parts": {"Core": {"rating": 5, "damage_effect": {"rating": 1}}},
        "rulings": {"module_damage": "none"},
    }
    built = design_of("guide", *map(part, FRAME[:4]), house=house)
    fight, gun, target = bout(built, built, faces=[2, 1])
    fight.order(gun, action="attack")
    fight.play()
    assert (target.hull, target.full_hull, target.sensors) == (13, 18, 4)

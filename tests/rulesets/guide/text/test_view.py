import pytest
from builders import Bout
from guide_builders import LASER, bout, fleet, ship

from starkeel.core.battle.scene import PUBLIC
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import ships_in_view

FACTS = [
    "size",
    "damage",
    "holds",
    "core",
    "FTL",
    "weapons",
    "defenses",
    "its net sensor rating",
    "modules",
]


def contact(net, *eyes, **fields):
    looker = ship(*eyes, traits={} if eyes else {"analytical": net + 4}, **fields)
    other = ship(
        "Standard Weapon 1 chemical", "Stealth System 4" if not eyes else "Scanners 1", **fields
    )
    fight, _, seen = bout(looker, other)
    return fight.scene(0).contacts.get(seen)


@pytest.mark.parametrize("net", range(-2, 9))
def test_each_net_rating_reveals_one_more_fact(net):
    assert (list(contact(net).facts), contact(net).identified) == (
        FACTS[: net + 2] if net >= 0 else [],
        net >= 0,
    )


def test_a_ship_at_minus_three_is_not_seen():
    assert contact(-3) is None


def test_facts_may_be_read_as_one_for_each_rating():
    assert list(contact(4, rulings={"sensor_facts": "single"}).facts) == ["weapons"]


@pytest.mark.parametrize(
    ("level", "found"),
    [
        (2, {}),
        (3, {"chemical weapons": "yes"}),
        (6, {"chemical weapons": "yes", "crew": "330", "species": "unnamed"}),
    ],
)
def test_bio_sensors_find_more(level, found):
    assert {
        k: v for k, v in contact(0, f"Bio-Sensors {level}").facts.items() if k not in FACTS
    } == found


def test_what_a_side_cannot_see_changes_nothing_that_it_is_told():
    rulings = {"module_damage": "none"}
    heard = []
    for weapon, spare, cargo in ("laser", "Bio-Sensors 1", 0), ("plasma", "Scanners 1", 9):
        parts = f"Standard Weapon 2 {weapon}", spare, "Cargo Compartments 2", "Stealth System 1"
        enemy = fleet(ship(*parts, name="Them", rulings=rulings), cargo=cargo, supply=cargo)
        fight = Bout(ship(LASER, name="Us", rulings=rulings), enemy, dice=Seeded(3))
        seen = []
        while not fight.battle.over:
            form = fight.ruleset.order_form(fight.scene(0), fight.ships[0])
            seen += [ships_in_view(fight.scene(0)), ships_in_view(fight.scene(PUBLIC)), form]
            fight.play()
        heard.append((seen, fight.told(0), fight.told(PUBLIC)))
    assert heard[0] == heard[1]
    assert "Them fires on Us" in heard[0][1]


def test_dice_show_to_their_owner_and_not_to_dull_sensors():
    fight, gun, _ = bout(
        ship(LASER), ship("Primary Defense 1 armor", traits={"hardiness": 50}), faces=[5, 6, 2]
    )
    fight.order(gun, action="attack")
    fight.play()
    assert (
        "A's Standard Weapon 1 (laser) fires on B: attack 11 [2d12: 5 6], 9 damage."
        in fight.told(0)
    )
    assert "A fires on B: defense 2 [1d6: 2], 9 damage (33 left)." in fight.told(1)


def test_the_public_report_does_not_tell_how_keen_a_sides_sensors_are():
    heard = []
    for analytical in (1, 7):
        watcher = ship(LASER, name="Them", traits={"analytical": analytical})
        fight = Bout(ship(LASER, "Hangar 1", "Wraith 1 laser", name="Us"), watcher, dice=Seeded(3))
        fight.order(fight.ships[0], action="deploy")
        fight.play()
        heard.append((ships_in_view(fight.scene(PUBLIC)), fight.told(PUBLIC)))
    assert heard[0] == heard[1]
    assert {"weapons", "cloaked fighters out"} <= fight.scene(1).contacts[
        fight.ships[0]
    ].facts.keys()


def test_sims_are_among_the_other_modules_that_a_rating_of_seven_shows():
    fight, _, seen = bout(ship("Basic Sensors 7"), ship("SIM 3"))
    assert "SIM 3" in fight.scene(0).contacts[seen].facts["modules"]

from pathlib import Path

import pytest
from builders import Bout
from guide_builders import bout, design, fleet, ship

import starkeel
from starkeel.core.battle.state import Ending, Status
from starkeel.core.errors import Unusable
from starkeel.referee.game import Game
from starkeel.rulesets.guide.battle.condition import aboard

LASER = "Standard Weapon 1 laser"
ARMOR = "Primary Defense 1 armor"
TOUGH = {"hardiness": 100, "strength": 200}
USUAL = {"seed": 1, "allow_illegal": True, "tactics": "usual"}


def damage(each):
    return {module.fitting.label: module.damage for module in each.modules if module.damage}


def lost(each):
    return each.full_hull - each.hull


def struck(target, *faces, **orders):
    """The target after a roll of 2d12, whose faces and those that follow are given."""
    fight, gun, hit = bout(
        ship(LASER, rulings=target.rules.house.get("rulings")), target, faces=faces
    )
    fight.order(gun, action="attack")
    fight.order(hit, action="hold", **orders)
    fight.play()
    assert not fight.dice.faces
    return hit


@pytest.mark.parametrize(("faces", "first"), [([10, 10], 1), ([12, 10, 1], 0), ([12, 10, 2], 1)])
def test_initiative_adds_reflexes_and_a_die_breaks_ties(faces, first):
    fight = Bout(ship(), ship(traits={"reflexes": 2}), faces=faces)
    assert fight.battle.order[0] is fight.ships[first]


@pytest.mark.parametrize(
    ("roll", "picks", "points"), [((2, 2), [], {}), ((2, 3), [11], {"Life1": 1})]
)
def test_a_full_threshold_damages_a_module(roll, picks, points):
    assert damage(struck(ship(traits={"hardiness": 5}), *roll, *picks)) == points


def test_modules_are_weighted_by_their_undamaged_levels():
    assert damage(struck(ship(traits={"hardiness": 3}), 4, 5, 41, 10, 10)) == {
        "FTL1": 1,
        "Core": 1,
        "Life1": 1,
    }


@pytest.mark.parametrize(
    ("roll", "points"), [((5, 5), 0), ((5, 6), 1), ((10, 10), 1), ((10, 11), 2)]
)
def test_each_hull_mark_damages_the_core(roll, points):
    assert damage(struck(ship(traits={"hardiness": 100}), *roll)).get("Core", 0) == points


def full(level=2, **fields):
    parts = (
        "Basic Life Support 3",
        "Standard FTL 1",
        LASER,
        "Phalanx 1",
        "Basic Sensors 1",
        "Cargo Compartments 1",
    )
    return design(
        f"Core {level}", *parts, "Decoy Drones 1", "AI Core 1", traits={"hardiness": 100}, **fields
    )


def shut(each):
    return [module.fitting.label for module in each.modules if module.shut_down]


def test_core_damage_disables_a_system_of_the_owners_choice():
    assert shut(struck(full(), 3, 3)) == ["Cargo1"]
    assert shut(struck(full(orders={"sacrifice": "sensor"}), 3, 3)) == ["Sense1"]
    assert shut(struck(full(), 3, 3, sacrifice="Standard Weapon")) == ["Weapon1"]
    assert shut(struck(full(rulings={"core_damage": "per_point"}), 3, 3)) == ["Sense1", "Cargo1"]


def test_an_unused_slot_or_a_disabled_system_meets_core_damage():
    assert (
        shut(struck(full(3), 3, 3)) == shut(struck(fleet(full(), damage={"Sense1": 1}), 3, 3)) == []
    )


@pytest.mark.parametrize(
    ("ruling", "coins", "left"), [("each_unit", [2, 1, 2, 2, 1], 3), ("whole_load", [2], 5)]
)
def test_a_damaged_hold_loses_the_excess_and_chances_the_rest(ruling, coins, left):
    hauler = ship("Cargo Compartments 3", traits={"hardiness": 2}, rulings={"cargo_loss": ruling})
    assert aboard(struck(fleet(hauler, cargo=15), 1, 1, 44, *coins), "cargo") == left


def test_a_disabled_hold_loses_everything():
    liner = fleet(ship("Blended Unit 1", tech={"manufacturing": 2}), cargo=2, passengers=1)
    hit = struck(liner, 1, 1, 42)
    assert aboard(hit, "cargo") == aboard(hit, "passengers") == 0


def test_hangar_damage_destroys_a_fighter_aboard():
    assert struck(ship("Hangar 2", "Hornet 1 x3", tech={"manufacturing": 2}), 1, 1, 43).stowed == 2


def test_a_damaged_ai_can_leave_a_ship_undercrewed():
    automated = fleet(ship("AI Core 5", traits={"hardiness": 2}), crew=0)
    assert (bout(automated, ship())[1].undercrewed, struck(automated, 1, 1, 46).undercrewed) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    ("stealth", "other", "surprised"), [(0, 0, False), (1, 0, True), (1, 1, False)]
)
def test_an_unseen_fleet_has_a_round_to_itself(stealth, other, surprised):
    fight, one, two = bout(*(ship(LASER, traits=TOUGH | {"insight": n}) for n in (stealth, other)))
    fight.order(one)
    fight.order(two)
    fight.play()
    assert (lost(one) == 0, lost(two) > 0) == (surprised, True)


@pytest.mark.parametrize(
    ("eyes", "ruling", "found"),
    [
        (["Basic Sensors 3"], "net", False),
        (["Basic Sensors 3"], "raw", True),
        (["Basic Sensors 4"], "net", True),
        (["Basic Sensors 3", "Sweep Scanners 1"], "net", True),
    ],
)
def test_a_cloak_hides_a_ship_that_then_does_not_defend(eyes, ruling, found):
    rulings = {"cloak_rating": ruling}
    hider = ship(
        "Cloaking Device 1",
        "Stealth System 1",
        "Primary Defense 9 armor",
        traits=TOUGH,
        rulings=rulings,
    )
    fight, hidden, seeker = bout(hider, ship(LASER, *eyes, rulings=rulings), faces=[3, 4])
    fight.order(hidden, action="cloak")
    fight.order(seeker, action="attack")
    fight.play()
    assert (lost(hidden), fight.scene(1).sees(hidden)) == (7 * found, found)


def carrier_and(other, *wing, faces=()):
    fight, carrier, enemy = bout(ship("Hangar 5", *wing, traits=TOUGH), other)
    fight.order(carrier, action="deploy")
    fight.play()
    assert (carrier.stowed, lost(enemy)) == (0, 0)
    fight.order(carrier, action="hold")
    fight.dice.faces = list(faces)
    return fight, carrier, enemy


def test_fighters_attack_together_and_a_hornet_dies_of_it():
    fight, carrier, enemy = carrier_and(
        ship(ARMOR, traits=TOUGH), "Stinger 1 laser", "Hornet 1", faces=[4, 5, 6]
    )
    fight.order(carrier, action="attack")
    fight.play()
    assert (lost(enemy), carrier.deployed) == (3 + 10, 1)


@pytest.mark.parametrize(
    ("gun", "faces", "hulls"),
    [("Standard Weapon 2 laser", [4, 4], [4, 5, 7]), ("AA Battery 2 laser", [12, 4], [0, 4, 7])],
)
def test_a_weapon_splits_its_roll_and_flak_rolls_for_each_fighter(gun, faces, hulls):
    fight, carrier, enemy = carrier_and(ship(gun), "Stinger 3 laser x3", faces=faces)
    fight.order(enemy, spread=2)
    fight.play()
    assert [fighter.hull for fighter in carrier.fighters] == hulls


def test_fighters_fight_fighters_one_to_one():
    fight, carrier, enemy = carrier_and(
        ship("Hangar 1", "Stinger 3 laser", traits=TOUGH), "Stinger 1 laser x2"
    )
    fight.order(enemy, action="deploy")
    fight.play()
    fight.order(enemy, action="hold")
    fight.order(carrier, fighters_at="fighters")
    fight.dice.faces = [6, 5]
    fight.play()
    assert (enemy.fighters[0].hull, lost(enemy)) == (3, 5)


@pytest.mark.parametrize(("sensors", "left"), [(2, 1), (3, 0)])
def test_a_wraith_is_safe_until_sensors_beat_its_cloak(sensors, left):
    fight, carrier, enemy = carrier_and(
        ship("AA Battery 1 laser", f"Basic Sensors {sensors}"), "Wraith 1 laser"
    )
    fight.order(enemy, weapon_at="fighters")
    fight.play()
    assert carrier.deployed == left


def test_only_the_best_crone_lowers_sensors():
    fight, carrier, _ = carrier_and(ship("Basic Sensors 5"), "Crone 1 laser x3", "Crone 2 laser")
    assert list(fight.scene(1).contacts[carrier].facts)[-2:] == ["FTL", "fighters out"]
    fight.order(carrier, action="recall")
    fight.play()
    assert "defenses" in fight.scene(1).contacts[carrier].facts


@pytest.mark.parametrize(("faces", "taken", "decoy"), [([5], 0, 0), ([6, 3, 4], 7, 5)])
def test_a_decoy_is_spent_when_it_draws_an_attack(faces, taken, decoy):
    fight, one, other = bout(ship("Decoy Drones 1", traits=TOUGH), ship(LASER), faces=faces)
    fight.order(one, action="decoy")
    fight.order(other, action="attack")
    fight.play()
    assert (lost(one), one.decoy) == (taken, decoy)


def test_a_repair_network_mends_the_hull_each_round():
    fight, one, _ = bout(fleet(ship("Damage Repair Network 3", LASER), hull_lost=3), ship())
    fight.play()
    assert lost(one) == 1
    fight.play()
    assert lost(one) == 0


def test_the_best_fire_control_fires_two_weapons_at_two_targets():
    wall = ship(traits=TOUGH)
    fight, gun, one, other = bout(
        ship(LASER, "Standard Weapon 3 laser", "Fire Control 9"), fleet(wall, wall)
    )
    fight.order(gun, weapon="Weapon2", target="C", second_target="B")
    fight.dice.faces = [1] * 10
    fight.play()
    assert (lost(one), lost(other)) == (7, 5)


def test_ramming_hurts_both_ships():
    fight, rammer, target = bout(ship("Ram 2", traits=TOUGH), ship(ARMOR, traits=TOUGH), faces=[4])
    fight.order(rammer, action="ram")
    fight.play()
    assert (lost(rammer), lost(target)) == (42 // 2 - 8, 43 // 2 - 4)


def test_with_no_drive_a_ship_cannot_ram_or_retreat():
    fight, hulk, _ = bout(fleet(ship("Ram 1"), damage={"FTL1": 1}), ship(LASER))
    for action in ("ram", "retreat"):
        with pytest.raises(Unusable):
            fight.order(hulk, action=action)


@pytest.mark.parametrize(
    ("drive", "rounds"),
    [("Solar Jump Engine 1", 3), ("Combat Engine 5", 2), ("Combat Engine 10", 0)],
)
def test_a_retreat_waits_for_the_drive(drive, rounds):
    fight, one, _ = bout(ship(drive), ship(LASER))
    fight.order(one, action="retreat")
    fight.play(rounds)
    assert one.fighting
    fight.play()
    assert one.status == Status.LEFT


def test_an_order_that_has_become_impossible_falls_back():
    fight, gun, target = bout(ship(LASER), ship(LASER, traits={"hardiness": 2}), faces=[1, 1, 41])
    fight.order(gun, action="attack")
    fight.order(target, action="retreat")
    fight.play()
    assert "B can no longer retreat" in fight.told(1)
    assert lost(gun) > 0


@pytest.mark.parametrize(
    "sides",
    [
        lambda: [ship()] * 2,
        lambda: [ship(LASER, "Stealth System 4")] * 2,
        lambda: [ship(LASER, ARMOR, traits={"stubborn": 23})] * 2,
        lambda: [ship(LASER), ship("Cloaking Device 1")],
        lambda: [fleet(ship(LASER), crew=0)] * 2,
        lambda: [
            fleet(*[ship("Ram 1", "Phalanx 1")] * 2),
            fleet(*[ship("Phalanx 1", "Scanners 10 x6")] * 2),
        ],
    ],
    ids=["unarmed", "invisible", "impervious", "cloaked", "abandoned", "too large to ram"],
)
def test_stalemates_end(sides):
    assert starkeel.fight(*sides(), **USUAL).battle.ending == Ending.STALEMATE


@pytest.mark.parametrize(
    "parts",
    [
        *(
            [line]
            for line in (
                "Primary Defense 3 armor",
                "Fleet Shield 1",
                "Phalanx 1",
                "Basic Sensors 10",
                "Ram 10",
            )
        ),
        *(
            [line]
            for line in (
                "Bio-Sensors 8",
                "Combat Sensors 7",
                "Sweep Scanners 5",
                "Stealth System 5",
            )
        ),
        *(
            [line]
            for line in (
                "Cloaking Device 5",
                "Damage Repair Network 5",
                "Decoy Drones 8",
                "Fire Control 3",
            )
        ),
        *(
            [line]
            for line in (
                "Defense Coordination 4",
                "Combat Engine 10",
                "AA Battery 8 laser",
                "AI Core 6",
            )
        ),
        *(["Hangar 1", f"{name} 2 laser"] for name in ("Stinger", "Bomber", "Wraith", "Crone")),
        ["Hangar 1", "Hornet 2"],
    ],
    ids=lambda parts: parts[-1],
)
def test_each_combat_part_changes_a_battle_under_tactics(parts):
    """It is compared with scanners of the same levels, which add hull and nothing else."""
    rulings = {
        "module_damage": "once_a_hit" if parts == ["AI Core 6"] else "none",
        "hull_marks": False,
    }
    inert = [
        f"Scanners {line.split()[-1 - ('laser' in line or 'armor' in line)]}" for line in parts[:1]
    ]
    orders = {"cloak_at": 40, "decoy": True, "deploy": True, "retreat_at": 25}
    enemy = fleet(
        *[ship(LASER, "Stealth System 3", "Hangar 1", "Stinger 1 laser", rulings=rulings)] * 2
    )
    tallies = [
        starkeel.simulate(fleet(own, own), enemy, battles=200, **USUAL).tally
        for extras in (parts, inert)
        for own in [
            ship(LASER, ARMOR, *extras, traits={"hardiness": 8}, rulings=rulings, orders=orders)
        ]
    ]
    assert tallies[0] != tallies[1]


def test_a_referees_edits_reach_the_whole_fleet(run):
    run("battle", "new", "war.game", "guide:home-fleet", "guide:war-party")
    assert run("battle", "edit", "war.game", "--ship", "Bulwark 1", "--remove").status == 0
    assert run("battle", "edit", "war.game", "--ship", "Bulwark 2", "crew=1").status == 0
    assert run("battle", "resolve", "war.game").status == 0
    ships = {each.name: each for each in Game(Path("war.game")).battle().ships}
    assert ships["Bulwark 2"].helpless
    assert ships["Resolute"].force.phalanxes <= 2  # of three


def test_a_ship_that_is_unarmed_or_hunted_unseen_retreats():
    hunter = ship(LASER, "Stealth System 4")
    for prey in (ship(traits=TOUGH), ship(LASER, traits=TOUGH)):
        assert starkeel.simulate(prey, hunter, battles=20, **USUAL).tally.escaped == [20, 0]


@pytest.mark.parametrize(("target", "chosen"), [("largest", 1), ("smallest", 0), ("weakest", 0)])
def test_standing_orders_choose_the_target(target, chosen):
    enemies = fleet(ship(traits=TOUGH), ship("Ram 1", traits=TOUGH), hull_lost=1)
    fight, gun, *others = bout(ship(LASER, orders={"target": target}), enemies)
    fight.order(gun)
    fight.play()
    assert [lost(each) > 1 for each in others] == [chosen == 0, chosen == 1]


def test_an_order_form_names_weapons_and_tells_like_ones_apart():
    fight, gun, _ = bout(ship(f"{LASER} x2", "AA Battery 2 plasma"), ship())
    [weapon] = (
        field for field in fight.ruleset.order_form(fight.scene(0), gun) if field.key == "weapon"
    )
    laser = "Standard Weapon 1 (laser)"
    assert weapon.options == [f"Weapon1: {laser}", f"Weapon2: {laser}", "AA Battery 2 (plasma)"]
    assert [weapon.read(typed) for typed in (laser, "weapon2", "aa battery")] == weapon.options

"""What each side may know."""

from builders import Bout
from rulesets.starships.yard import LASER, TURRET, drill, example, shields, ship

from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import ships_in_view


def received(enemy):
    bout = Bout(example("fighter"), enemy, dice=Seeded(3))
    bout.order(bout.ships[0], Pilot={"action": "wait"})
    bout.order(bout.ships[1], **{person.name: {"action": "wait"} for person in bout.ships[1].crew})
    bout.play(3)
    scenes = [bout.scene(viewer) for viewer in (0, -2)]
    return (
        bout.told(0),
        bout.told(-2),
        [ships_in_view(scene) for scene in scenes],
        bout.ruleset.order_form(scenes[0], bout.ships[0]),
    )


def test_what_an_enemy_cannot_see_changes_nothing_that_it_receives():
    plain = ship(TURRET, name="Blue", crew=[{"name": "Kim", "station": "pilot"}])
    hidden = LASER | {"concealed": True}, "Hyperdrive", "Sensor Mask", *shields(9)
    other = ship(
        TURRET,
        *hidden,
        name="Blue",
        hull=7,
        crew=[{"name": "Lee", "station": "pilot"}],
        orders={"ram": True},
    )
    assert received(plain) == received(other)


def test_a_scan_shows_hull_shields_and_concealed_weapons_for_a_while():
    bout = drill(ship(), ship(LASER | {"concealed": True}, *shields(9), name="Blue"))
    bout.round([16], {"action": "scan target"})
    facts = bout.scene(0).contacts[bout.blue].facts
    assert [facts[key] for key in ("hull", "shields", "weapons")] == [
        "1,000 of 1,000",
        "9 of 9",
        "Laser Cannon 1",
    ]
    assert not any("hull" in contact.facts for contact in bout.scene(-2).contacts.values())
    bout.round()
    bout.round()
    assert not bout.scene(0).knows(bout.blue, "hull")


def test_a_cloaked_ship_is_nameless_until_it_attacks():
    bout = drill(ship(LASER), ship(LASER, "Cloaking Device", name="Blue"))
    assert "Blue" not in repr(ships_in_view(bout.scene(0)))
    bout.round([1], None, {"action": "fire forward"})
    assert bout.told(0).startswith("Blue fires")

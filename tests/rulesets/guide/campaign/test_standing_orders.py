import pytest
from campaign_builders import Realm

DRIVE = "Standard FTL 1"


@pytest.mark.parametrize(("named", "spared"), [("Ore", "Ice"), ("Ice", "Ore")])
def test_a_fleets_standing_orders_name_its_target(tmp_path, named, spared):
    """The gun has three shots or four before the two leave, and only the last can go astray."""
    realm = Realm(tmp_path)
    realm.ship("Hunter", "Standard Weapon 1 laser", DRIVE)
    for name in ("Ore", "Ice"):
        realm.ship(name, "SIM 10", "SIM 9", "SIM 8", DRIVE, empire="Blue")
    realm.order("Hunter", standing_orders={"target_ship": named, "ram": "never"})
    realm.play()
    lost = {name: realm.state(name, "Blue").get("hull_lost", 0) for name in (named, spared)}
    assert lost[named] > lost[spared]

import json

import pytest
from campaign_builders import GUN, Realm

from starkeel.campaign.reports import documents
from starkeel.core.errors import Unusable
from starkeel.reports.formats import FORMATS, render

HIDDEN = {
    "a fleet out of range": lambda realm: realm.ship("Far", GUN, empire="Blue", at=(40, 40)),
    "an invisible ship in range": lambda realm: realm.ship(
        "Ghost", "Stealth System 10", empire="Blue", at=(1, 1)
    ),
    "one of the same name": lambda realm: realm.ship(
        "Eye", "Stealth System 10", empire="Blue", at=(2, 0)
    ),
    "an interdictor further on": lambda realm: (
        realm.ship("Gate", "FTL Interdictor 2", empire="Blue", at=(9, 0)),
        realm.order("Gate", "Blue", interdict=True),
    ),
    "what a contact holds": lambda realm: realm.edit(
        "ships", empire="Blue", name="Blur", cargo=3, fleet="Other"
    ),
    "whose a contact is": lambda realm: realm.edit(
        "ships", empire="Blue", name="Blur", taken_by="Green"
    ),
    "a far system": lambda realm: realm.edit(
        "systems", name="Far", owner="Blue", shipyard="yes", living="yes"
    ),
    "another's books": lambda realm: (
        realm.pay("EP", 5, "Blue"),
        realm.edit("empires", name="Blue", greedy=3),
    ),
    "others' stances": lambda realm: realm.campaign.give("Blue", {"stances": {"Green": "hostile"}}),
    "others' battle": lambda realm: (
        realm.edit("empires", name="Green", hostile="Blue"),
        [realm.ship("Duel", GUN, empire=empire, at=(30, 30)) for empire in ("Blue", "Green")],
    ),
}


def all_that_red_gets(folder, change):
    realm = Realm(folder)
    realm.system("Far", 12)
    realm.ship("Eye", "Scanners 4", "Standard FTL 1", "Damage Repair Network 5")
    realm.ship("Blur", "Stealth System 5", "Cargo Compartments 1", empire="Blue", at=(2, 2))
    change(realm)
    realm.order("Eye", course="Far")
    with pytest.raises(Unusable) as refusal:
        realm.campaign.give("Red", {"ships": {"Blur": {}}})
    texts = [str(refusal.value), realm.campaign.template("Red")]
    for _ in range(2):
        data = realm.report()
        assert data["contacts"]
        texts += [
            json.dumps(data),
            *(render(documents.report(data, pictures=f == "html"), f) for f in FORMATS),
        ]
        realm.play()
    return texts


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    return all_that_red_gets(tmp_path_factory.mktemp("usual"), lambda realm: None)


@pytest.mark.parametrize("change", HIDDEN)
def test_what_sensors_do_not_show_changes_nothing_that_an_empire_gets(tmp_path, usual, change):
    assert all_that_red_gets(tmp_path, HIDDEN[change]) == usual


def test_what_they_do_show_changes_it(tmp_path, usual):
    assert (
        all_that_red_gets(tmp_path, lambda realm: realm.ship("Plain", empire="Blue", at=(1, 1)))
        != usual
    )


def test_a_chart_keeps_what_was_last_seen_and_a_lost_system_is_no_port(realm):
    realm.system("Seen", 0, owner="Green")
    realm.system("Lost", 9, owner="Red")
    realm.ship("A", "Standard FTL 2")
    realm.order("A", course="Lost")
    realm.play()
    assert not realm.warnings()
    for name in ("Seen", "Lost"):
        realm.edit("systems", name=name, owner="Blue")
    assert [system.get("owner") for system in realm.report()["systems"]] == ["Green", None]
    assert realm.warnings() == ["A: this crew starts dying in year 7."]


def test_an_unseen_attacker_is_not_named(realm):
    realm.ship("Prey")
    realm.ship("Assassin", GUN, "Stealth System 10", empire="Blue")
    realm.play()
    assert "Prey: destroyed in the battle at (0, 0)." in realm.report()["news"]["Red"]
    assert "Assassin" not in json.dumps(realm.report())


def test_a_cloaked_ship_does_not_change_the_order_in_which_prizes_are_taken(tmp_path):
    news = []
    for ghost_at in (5, 9):
        realm = Realm(tmp_path)
        realm.edit("empires", name="Green", hostile="Blue")
        realm.ship("Ghost", "Cloaking Device 10", at=(ghost_at, 0))
        realm.order("Ghost", cloak=True)
        for x in (5, 9):
            realm.ship(f"Hulk {x}", empire="Blue", at=(x, 0), frame=("Core 1",), crew=0)
            realm.ship(f"Tug {x}", "Capture Hangar 10", empire="Green", at=(x, 0))
            realm.edit("fleets", empire="Green", fleet=f"Tug {x}", capture="yes")
        realm.play()
        news.append(realm.report("Green")["news"]["Green"])
    assert news[0] == news[1] and "Tug 9: captured Hulk 9." in news[0]

"""Each stated limit of a campaign is accepted, and one more is refused by name."""

import pytest
from campaign_builders import GUN, Realm
from guide_builders import design

from starkeel.campaign.turns import fighting
from starkeel.core.errors import Refused, Unusable
from starkeel.files.saving import share_code
from starkeel.files.spreadsheets.files import Spreadsheet


def take(realm, header, rows):
    return realm.campaign.take([Spreadsheet("sheet.csv", "\n".join([header, *rows]))], "a test")


def empires(realm, count):
    take(realm, "name,income_ep", (f"Empire {n},0" for n in range(count - 3)))


def systems(realm, count):
    take(realm, "name,x,y", (f"Star {n},{n},0" for n in range(count)))


def ships(realm, count, empire="Red", parts=()):
    realm.ship("A", *parts, empire=empire)
    take(realm, "empire,name,class,fleet", (f"{empire},A {n},A,A" for n in range(count - 1)))


def queue(realm, count):
    realm.system("Yard", 0, owner="Red", shipyard="yes")
    realm.ship("A", "Standard FTL 1")
    line = {"class": "A", "at": "Yard"}
    realm.campaign.give("Red", {"build": [line, line | {"count": count - 1}]})


def course(realm, points):
    realm.ship("A")
    realm.order("A", course=["1, 1"] * points)


def parts(realm, count):
    code = share_code(design("Core 1", f"Basic Sensors 1 x{count - 1}"))
    realm.edit("ships", empire="Red", name="A", x=0, y=0, design=code, **{"class": "A"})


def sheet(realm, size):
    file = realm.path.with_suffix(".csv")
    rows = b"name,x,y,notes\n" + (b",,," + b"n" * 99_996 + b"\n") * 199
    file.write_bytes(rows.ljust(size))
    realm.campaign.take([file], "a test")


CASES = {
    "empires": (100, empires, "too many empires"),
    "systems": (10_000, systems, "too many systems"),
    "ships": (10_000, ships, "too many ships in a campaign"),
    "east": (10_000, lambda realm, n: realm.system("Far", n), "x must be"),
    "south": (10_000, lambda realm, n: realm.system("Far", 0, -n), "y must be"),
    "queue": (2_000, queue, "too many ships in a build queue"),
    "course": (2_000, course, "too many entries in course"),
    "parts": (2_000, parts, "too many parts in a ship"),
    "payment": (10**9, lambda realm, n: realm.pay("EP", n), "amount must be"),
    "charge": (10**9, lambda realm, n: realm.pay("EP", -n), "amount must be"),
    "sheet": (20_000_000, sheet, "over the limit of 20 MB"),
}


@pytest.mark.parametrize(("limit", "attempt", "message"), CASES.values(), ids=CASES)
def test_a_limit_holds_exactly(tmp_path, limit, attempt, message):
    attempt(Realm(tmp_path), limit)
    with pytest.raises(Unusable, match=message):
        attempt(Realm(tmp_path), limit + 1)


def test_shipyards_stop_at_the_most_ships_of_all_empires_together(realm):
    ships(realm, 9_998, "Green")
    queue(realm, 3)
    realm.pay("IP", 1_000)
    world = realm.campaign.turn(1)
    assert (world.ship_count, len(world.empires["Red"].queue)) == (10_000, 2)
    assert "not built: a campaign has at most 10,000 ships" in [
        notice.text for notice in world.news
    ]


def crowd(realm, count):
    realm.ship("Gun", GUN, empire="Blue")
    ships(realm, count - 1)


def melee(realm, count):
    for n in range(count):
        realm.edit("empires", name=f"E{n}", hostile="E0")
        realm.ship("Gun", GUN, empire=f"E{n}")


@pytest.mark.parametrize(
    ("limit", "gather", "what"), [(2_000, crowd, "ships"), (16, melee, "sides")]
)
def test_a_battle_too_large_to_fight_can_be_entered_as_a_result(tmp_path, limit, gather, what):
    fits = Realm(tmp_path)
    over = Realm(tmp_path)
    gather(fits, limit), gather(over, limit + 1)
    world = fits.campaign.turn(1, pause=True)
    assert fighting.matchup_of(world, world.clashes[0])
    with pytest.raises(
        Refused, match=rf"the battle at \(0, 0\) has too many {what} .* spreadsheet .*pause"
    ):
        over.play()
    over.play(pause=True)
    over.campaign.take_result(1, Spreadsheet("result", "empire,name,lost"))
    assert over.campaign.turn(1).year == 2

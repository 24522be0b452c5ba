from hypothesis import given, settings
from hypothesis import strategies as st

from starkeel.campaign.reports.text_map import TextMap
from starkeel.reports.formats import render


def drawn(realm):
    return render(TextMap(realm.report()).document(), "text")


def test_systems_with_one_initial_are_told_apart_and_listed_by_their_signs(realm):
    for x, name in enumerate(["Tarn", "Tau Ceti", "Talos", "Ta"]):
        realm.system(name, x)
    assert drawn(realm).split()[:5] == ["0", "Ta", "Tc", "Tl", "Tb"]
    assert "Tl Talos (2, 0)" in " ".join(realm.campaign.report("Red").split())


def test_a_system_is_never_drawn_as_one_of_the_maps_own_signs(realm):
    for x, name in enumerate(["+plus", "Éa", "星", "..."]):
        realm.system(name, x)
    assert drawn(realm).split()[:5] == ["0", "Pl", "Ea", "Aa", "Ab"]


def test_a_square_shows_its_fleets_and_contacts(realm):
    realm.system("Home", 0)
    realm.ship("Eye", "Scanners 4")
    realm.ship("Near", empire="Blue")
    realm.ship("Off", empire="Blue", at=(1, 0))
    realm.ship("Mine", at=(2, 0))
    assert drawn(realm).splitlines()[0].split() == ["0", "Ho#.!", ".+"]


def test_a_map_too_wide_for_a_post_is_drawn_in_blocks(realm):
    realm.system("West", 0)
    realm.system("East", 99)
    assert drawn(realm).split()[:26] == ["0", "We", *["."] * 23, "Ea"]
    assert "4 by 4 squares" in drawn(realm)


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.text(max_size=5))
def test_the_fullest_map_has_a_sign_for_each_system(name):
    systems = [{"name": name, "place": (x, y)} for x in range(28) for y in range(40)]
    text_map = TextMap({"systems": systems, "fleets": [], "contacts": []})
    signs = {text_map.sign_of(system).lower() for system in systems}
    assert len(signs) == 28 * 40
    assert all(len(sign) == 2 and sign.isalnum() for sign in signs)

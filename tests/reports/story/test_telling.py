from hypothesis import given, settings
from hypothesis import strategies as st

from starkeel.engine.deeds import Deed, KnownShip
from starkeel.engine.fight import ShipView, StoryLine
from starkeel.reports.story.movement import Sides
from starkeel.reports.story.names import count_ships, is_plural, list_ships, plural
from starkeel.reports.story.rounds import witness_round
from starkeel.reports.story.telling import tell_round, tell_rounds
from starkeel.reports.story.text_map import text_map

SIDES = Sides(["Red", "Blue"], [0, 1])
GNATS = [KnownShip(f"G{number}", f"Gnat {number}", 0) for number in range(1, 7)]
LONGBOW = KnownShip("L", "Longbow 1", 1)


def view(ship, position=None, **facts):
    return ShipView(*ship, "fighting", position, facts)


def shot(ship, target, weapon="Light Missile", shots=1, hits=1, damage=2, **more):
    facts = {"weapon": weapon, "shots": shots, "hits": hits, "damage": damage}
    return Deed(
        "attack", ship, target, {"shields": 0, "shot_down": 0, "counted_in": ""} | facts | more
    )


def witnessed(*deeds, before=(), after=(), number=1):
    lines = [StoryLine(number, "Event", "words", deed=deed) for deed in deeds]
    return witness_round(number, lines, before, after)


def told(*deeds, **frames):
    return tell_round(witnessed(*deeds, **frames), SIDES)


def test_the_fire_of_a_class_at_one_target_is_one_volley():
    missiles = [shot(gnat, LONGBOW) for gnat in GNATS[:3] for _ in range(4)]
    assert told(*missiles, Deed("destroyed", LONGBOW)) == [
        "Three Gnats put 12 missiles into Longbow 1: 24 damage.",
        "Longbow 1 is destroyed.",
    ]


def test_misses_shields_and_missiles_shot_down_are_counted():
    assert told(shot(LONGBOW, GNATS[0], "Laser", 3, 2, 1.25, shields=4)) == [
        "Longbow 1 hits Gnat 1 with 2 of 3 Laser shots: 1.25 damage and 4 to shields."
    ]
    assert told(shot(LONGBOW, GNATS[0], "Torpedo", 2, 0, 0, shot_down=1)) == [
        "Longbow 1 misses Gnat 1 with 2 torpedoes (1 shot down)."
    ]


def test_what_was_not_seen_is_not_counted_as_nothing():
    assert told(shot(LONGBOW, None, "", 2, None, None), shot(None, LONGBOW, "", 1, 1, None)) == [
        "Longbow 1 fires 2 shots at an unseen ship.",
        "An unseen enemy hits Longbow 1 with a shot.",
    ]


def test_a_ship_closes_or_falls_back_by_its_own_move():
    before = [view(GNATS[0], (0, 0)), view(GNATS[1], (0, 3)), view(LONGBOW, (20, 0))]
    after = [view(GNATS[0], (18, 0)), view(GNATS[1], (18, 3)), view(LONGBOW, (22, 0))]
    assert told(before=before, after=after) == [
        "Two Gnats close to range 4–5.",
        "Longbow 1 falls back, at range 4.",
    ]


def test_rounds_of_only_moves_are_told_together():
    frames = [[view(GNATS[0], (x, 0)), view(LONGBOW, (50, 0))] for x in (0, 10, 20, 30)]
    rounds = [witnessed(before=frames[n - 1], after=frames[n], number=n) for n in (1, 2, 3)]
    assert tell_rounds(rounds, SIDES) == [
        {"first_round": 1, "round": 3, "sentences": ["Gnat 1 closes to range 20."]}
    ]


def test_ships_that_do_alike_share_a_sentence():
    loses = {"one": "loses its {}", "many": "lose their {}", "thing": "Laser"}
    assert told(*(Deed("act", gnat, None, loses) for gnat in GNATS[:4])) == [
        "Gnat 1–4 lose their Laser."
    ]


def test_ships_are_named_together():
    contacts = [KnownShip(tag, f"Contact {tag}", None) for tag in ("AB2", "CD3")]
    assert list_ships([*GNATS[:3], GNATS[4], LONGBOW]) == "Gnat 1–3, 5 and Longbow 1"
    assert count_ships([*GNATS, *contacts]) == "six Gnats and two contacts"


def test_the_map_has_north_up_and_the_range_between_the_sides():
    (drawing,) = text_map([view(GNATS[0], (0, 0)), view(LONGBOW, (3, 4))], SIDES)
    lines = drawing.text.splitlines()
    assert (lines[0], lines[-3]) == ("4 |       l", "0 | G")
    assert lines[-1] == "The nearest enemies are 5 apart."


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(*[st.integers(-(10**7), 10**7)] * 2), min_size=2, max_size=60))
def test_any_map_fits_a_phone(places):
    ships = [
        view(KnownShip(str(number), f"Ship {chr(65 + number)}", number % 2), place)
        for number, place in enumerate(places)
    ]
    (drawing,) = text_map(ships, SIDES)
    assert max(map(len, drawing.text.splitlines())) <= 42


def test_names_take_their_english_plurals_and_verbs():
    assert [plural(name) for name in ("Marksman", "Rifleman", "Talisman", "Battery")] == [
        *("Marksmen", "Riflemen", "Talismans", "Batteries")
    ]
    assert all(map(is_plural, ("Raiders", "Free Traders", "Wolves")))
    assert not any(map(is_plural, ("Nemesis", "Duchess", "Icarus", "Atlas", "Home Fleet")))

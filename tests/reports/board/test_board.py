import itertools
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from referee.conftest import start as start
from referee.games import duel, every_ruleset, three_sides

import starkeel
from starkeel.core.battle.markers import Marker
from starkeel.engine.fight import ShipView
from starkeel.reports.board.board import Board
from starkeel.reports.board.frames import KnownRound
from starkeel.reports.board.labels import LINE, Box, Room, shorten, text_width
from starkeel.reports.board.ships import Gauge, shields_of


def board_of(ships, markers=None):
    return Board("Title", "", "", ["Red", "Blue"], [0], [KnownRound(0, ships, markers or {})])


def texts_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("}text")]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.integers(150, 250), st.integers(150, 250)), max_size=20))
def test_no_two_marks_or_labels_overlap(points):
    room = Room(Box(0, 0, 400, 400))
    marks = [room.place_mark(x, y, 12) for x, y in points]
    labels = [room.place_label(x, y, 12, "Gnat 12") for x, y in marks]
    boxes = [Box.around(x, y, 24, 24) for x, y in marks]
    boxes += [Box.around(*spot, text_width("Gnat 12"), LINE) for spot in labels if spot]
    for one, other in itertools.combinations(boxes, 2):
        is_apart = one.right <= other.left or other.right <= one.left
        assert is_apart or one.bottom <= other.top or other.bottom <= one.top


def test_a_long_name_keeps_its_number():
    assert shorten("Indefatigable Avenger of the Rim 12", 90).endswith("…12")
    assert shorten("Gnat 3", 90) == "Gnat 3"


@pytest.mark.parametrize(("left", "share"), [(0, 0), (1, 0.05), (500, 0.5), (999, 0.95), (1000, 1)])
def test_a_gauge_is_empty_or_full_only_when_it_truly_is(left, share):
    assert Gauge(left, 1000).share == share


def test_shields_of_all_kinds_are_added_up():
    facts = {"hull": "5 of 9", "kinetic shield": "1 of 4", "energy shield": "1,200 of 2,000"}
    assert shields_of(ShipView("1", "Wasp", 0, "fighting", None, facts)) == (1201, 2004)


def test_ships_in_one_place_are_all_named():
    ships = [ShipView(str(n), f"Wasp {n}", 0, "fighting", (3, 3), {}) for n in range(6)]
    assert {ship.name for ship in ships} <= set(texts_in(board_of(ships).svg()))


def test_a_larger_ship_is_drawn_larger_and_ships_face_their_enemies():
    ships = [
        ShipView("1", "Wasp", 0, "fighting", (0, 0), {"hull": "2 of 2"}),
        ShipView("2", "Whale", 1, "fighting", (0, 9), {"hull": "1 of 200"}),
    ]
    wasp, whale = board_of(ships).frames[-1].pieces.values()
    assert wasp.radius < whale.radius
    assert (wasp.heading, whale.heading) == (-90, 90)


def test_an_enemy_stands_in_its_range_band_above_the_viewers_ships():
    ships = [ShipView(str(side), "Wasp", side, "fighting", None, {}) for side in (0, 1)]
    marker = Marker(bands=["short", "medium", "long", "extreme"], band=1)
    frame = board_of(ships, {"0": marker, "1": marker}).frames[-1]
    assert [lane.band for lane in frame.lanes] == [2, 1, 0]
    assert frame.lanes[1].top < frame.pieces["1"].y < frame.lanes[1].bottom < frame.pieces["0"].y


@every_ruleset
def test_every_viewer_has_a_board_in_every_round_to_the_end(start, name):
    game = start(three_sides(name))
    game.resolve(rounds=4)
    if not game.over:
        game.end()
    for side, round in itertools.product([None, 0, 2], [0, 1, None]):
        report = game.report(side, round=round)
        data = json.loads(json.dumps(report.board().data()))
        assert [ship["name"] for ship in data["ships"]] == [ship.name for ship in report.ships_seen]
    assert report.outcome in texts_in(report.board().svg())


def test_an_enemy_that_is_destroyed_is_played_back_as_a_loss(start):
    game = start(duel())
    game.resolve(until=["end"])
    (winner,) = game.winners
    last = game.report(winner).board().frames[-1]
    (wreck,) = [piece for piece in last.pieces.values() if piece.is_new_loss]
    assert (wreck.ship.side, wreck.ship.status) == (1 - winner, "destroyed")
    assert any(fire.target == wreck.ship.tag and fire.damage for fire in last.fire)


def test_the_guide_shows_initiative_fighters_and_modules_only_as_far_as_they_are_known(start):
    game = start([starkeel.design(f"guide:{name}") for name in ("aerie", "bulwark")])
    carrier = game.battle().ships[0]
    own = game.report(0).board().moments[-1].markers[carrier.tag]
    assert (own.initiative, own.fighters_aboard) == (carrier.initiative, len(carrier.fighters))
    assert len(own.modules) == len(carrier.modules)
    public = game.report().board().moments[-1].markers[carrier.tag]
    assert (public.initiative, public.fighters_aboard, public.modules) == (None, 0, [])

"""Truces that the referee makes and ends."""

import json

import pytest
from referee.games import every_ruleset, three_sides
from scenario_builders import chase, ships, side

import starkeel
from starkeel.core.battle.state import Unit, advance_round
from starkeel.core.dice import Table
from starkeel.core.errors import Refused, Unusable
from starkeel.engine.dice_tables import Seeded
from starkeel.referee.game import Game


class Attacks(Table):
    """Notes the pairs of sides between which damage is dealt or attempted."""

    def __init__(self, seed):
        self.dice = Seeded(seed)
        self.pairs = set()

    def face(self, sides):
        return self.dice.face(sides)

    def tell(self, event):
        ship, target = getattr(event, "ship", None), getattr(event, "target", None)
        if isinstance(ship, Unit) and isinstance(target, Unit) and hasattr(event, "damage"):
            self.pairs.add(frozenset((ship.side, target.side)))


def who_fights(game):
    """The pairs of sides that fight, as the battle goes on from here with several sets of dice."""
    ruleset = game.setup.ruleset
    pairs = set()
    for seed in range(3):
        battle = game.battle()
        table = Attacks(seed)
        while not battle.over and battle.round < game.round + 25:
            advance_round(table, battle, ruleset.play_round, ruleset.can_hurt)
        pairs |= table.pairs
    return pairs


@pytest.fixture
def brawl(start):
    """Three sides of tough ships, which have been fighting for two rounds."""

    def brawl(name, **options):
        tough = {"proposed": "cruiser", "loe": "sovereign", "sphere": "warden"}
        tough |= {"guide": "sovereign", "starships": "gunship"}
        sides = [side(each, ships(f"{name}:{tough[name]}", 2)) for each in ("Red", "Blue", "Gold")]
        terms = {"range": 5} if name in ("proposed", "loe", "sphere") else {}
        game = start([chase(name, sides=sides, **terms)], **options)
        for ship in game.ship_names():
            game.edit(ship, {"full hull": 900, "hull": 900})
        game.resolve(rounds=2)
        return game

    return brawl


@every_ruleset
def test_sides_hold_fire_under_a_truce_and_fight_again_after_it(brawl, name):
    game = brawl(name)
    for first, second in ((0, 1), (1, 2), (0, 2)):
        pair = frozenset((first, second))
        game.make_truce(first, second)
        assert game.truces == [[first, second]]
        fighting = who_fights(game)
        assert fighting
        assert pair not in fighting
        game.end_truce(first)
        assert game.truces == []
    game.remove_side("Blue")
    assert frozenset((0, 2)) in who_fights(game)


@every_ruleset
def test_a_game_with_truces_verifies_and_says_so(start, name):
    game = start(three_sides(name), computer="Gold", difficulty="easy")
    game.make_truce("Blue", "Gold", note="For now.")
    game.resolve()
    game.end_truce("Gold")
    game.resolve()
    if not game.over:
        game.end()
    remarks = starkeel.report(starkeel.verify(json.loads(starkeel.export(game))))
    assert "Blue and Gold make a truce" in remarks
    assert "The truce is over for Gold" in remarks


def test_everybody_is_told(brawl):
    game = brawl("proposed")
    game.make_truce("Red", "Gold", note="Blue is too strong.")
    for viewer in (None, "Red", "Blue"):
        told = " ".join(starkeel.report(game.report(viewer)).split())
        assert "Red and Gold make a truce" in told
        assert "Blue is too strong." in told


def test_partners_win_together_and_fight_on_if_it_ends(brawl):
    game = brawl("proposed")
    game.make_truce("Blue", "Gold")
    game.remove_side("Red")
    assert (game.over, game.winners) == (True, [1, 2])
    assert game.report().outcome == "Blue and Gold win in 2 rounds."
    game.end_truce("Blue")
    assert not Game(game.store.path).over


def test_a_truce_between_all_who_are_left_is_a_draw(start):
    game = start([chase()])
    game.make_truce("A", "B")
    game.edit("Mule", {"hull": 3})
    assert game.winners == []
    assert game.report().outcome == "A draw after 0 rounds: all who are left have made a truce."
    game.end_truce("A", "B")
    assert game.resolve().last == 1


def test_allies_from_the_start_can_fall_out(start):
    picket = ships("proposed:picket")
    sides = [side(name, picket, alliance=name[0]) for name in ("Red", "Rose", "Blue")]
    game = start([chase(sides=sides)])
    game.end_truce("Rose")
    assert len({ship.team for ship in game.battle().ships}) == 3


def test_an_undo_takes_it_back(brawl):
    game = brawl("proposed")
    game.make_truce("Red", "Blue")
    game.undo(step=True)
    assert game.truces == []


def test_an_order_to_fire_on_a_new_partner_lapses(brawl):
    game = brawl("proposed")
    game.give("Red", {"Cruiser 1": {"target": "Cruiser 1 (B)"}})
    game.make_truce("Red", "Blue")
    assert len(game.lapses("Red")) == 1


def test_ships_that_are_added_join_the_truce(brawl):
    game = brawl("proposed")
    game.make_truce("Red", "Gold")
    game.add("Gold", "proposed:dart")
    assert game.battle().ships[-1].team == game.battle().ships[0].team


def test_what_cannot_be_done_is_refused(brawl):
    game = brawl("proposed")
    with pytest.raises(Unusable, match="two sides or more"):
        game.make_truce("Red", "A")
    with pytest.raises(Refused, match="Red is in no truce"):
        game.end_truce("Red")
    game.make_truce("Red", "Blue")
    with pytest.raises(Refused, match="on one team already"):
        game.make_truce("Red", "Blue")


def test_on_the_command_line(run):
    run("battle", "new", "g.game", "proposed:picket", "proposed:raider", "proposed:lancer")
    assert "make a truce" in run("battle", "truce", "g.game", "A", "C").out
    assert run("battle", "truce", "g.game", "--json").json == {"truces": [["Picket", "Lancer"]]}
    assert run("battle", "truce", "g.game", "C", "--end").status == 0
    assert run("battle", "truce", "g.game", "C", "--end").status == 1

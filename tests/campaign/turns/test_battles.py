import pytest
from campaign_builders import GUN

from starkeel.campaign.state.stored import world_to_data
from starkeel.core.errors import Refused, Unusable
from starkeel.files.spreadsheets.files import Spreadsheet
from starkeel.referee.game import Game


@pytest.fixture
def met(realm):
    realm.ship(
        "Carrier", GUN, "Hangar 1", "Stinger 1 laser x2", "Cargo Compartments 2", "SIM 10", cargo=10
    )
    realm.ship("Raider", GUN, "Standard FTL 1", empire="Blue", fleet="Raid")
    realm.ship("Carrier", GUN, "Standard FTL 1", empire="Blue", fleet="Raid", hull_lost=5)
    realm.play(pause=True)
    return realm


def test_pausing_changes_nothing_in_a_battle_by_standing_orders(met):
    met.campaign.fight(1)
    met.play()
    by_steps = world_to_data(met.world)
    for _ in range(3):
        met.campaign.undo()
    met.play()
    assert world_to_data(met.world) == by_steps
    assert sum(len(empire.ships) for empire in met.world.empires.values()) < 3


def test_what_happens_at_the_referees_table_comes_back(met, tmp_path):
    game = met.campaign.hand_out(1, tmp_path / "battle.game")
    assert game.values("Carrier (B)")["hull"] == str(31 - 5)
    with pytest.raises(Refused, match="handed out"):
        met.play()
    with pytest.raises(Refused, match="not over"):
        met.campaign.take_game(1, game)
    battle = {
        key: value
        for key, value in game.values("Carrier (A)").items()
        if key.endswith((".cargo", ".hull"))
    }
    hold, fighter = (next(key for key, now in battle.items() if now == was) for was in ("10", "3"))
    game.edit("Carrier (A)", {"hull": 20, "crew": 70, hold: 4, fighter: 0})
    game.edit("Raider", {"status": "destroyed"})
    game.edit("Carrier (B)", {}, side=0)
    met.campaign.take_game(1, Game(tmp_path / "battle.game"))
    state = met.state("Carrier")
    assert (state["hull_lost"], state["crew"], state["cargo"]) == (33 + 32 - 20, 70, 4)
    assert state["fighters_lost"] == {"Stinger I (laser)": 1}
    assert (met.state("Carrier 2")["hull_lost"], met.world.empires["Blue"].ships) == (5, {})
    with pytest.raises(Refused, match="is settled"):
        met.campaign.take_game(1, game)


def test_a_game_from_before_an_edit_or_of_another_battle_is_refused(met, tmp_path):
    game = met.campaign.hand_out(1, tmp_path / "battle.game")
    game.end()
    other = Game.create(tmp_path / "other.game", game.setup.matchup.fleets, allow_illegal=True)
    with pytest.raises(Unusable, match="not the game"):
        met.campaign.take_game(1, other)
    met.edit("ships", empire="Blue", name="Raider", hull_lost=3)
    with pytest.raises(Refused, match="have changed"):
        met.campaign.take_game(1, game)


def test_a_result_from_elsewhere_is_entered_as_rows(met):
    assert met.campaign.battle_sheet(1).count("\n") == 4
    with pytest.raises(Unusable, match="line 2: Nobody is not in this battle"):
        met.campaign.take_result(1, Spreadsheet("result", "empire,name,lost\nRed,Nobody,yes"))
    rows = """empire,name,hull lost,damage,lost,taken by
        Red,Carrier,9,Weapon1=2,,
        Blue,Raider,7,,,Red
        Blue,Carrier,99,,x,"""
    met.campaign.take_result(1, Spreadsheet("result", rows))
    met.play()
    assert [met.state("Carrier")["damage"], met.state("Raider")["hull_lost"]] == [{"Weapon1": 2}, 7]
    assert [line for line in met.report("Blue")["news"]["Blue"] if "in the battle" in line] == [
        "Raider: captured in the battle at (0, 0).",
        "Carrier: destroyed in the battle at (0, 0).",
    ]


def test_orders_are_closed_while_a_year_waits(met):
    with pytest.raises(Refused, match="orders are closed"):
        met.order("Carrier", halt=True)


@pytest.mark.parametrize(
    ("hostile", "teams"),
    [
        ("", {"Red": 0, "Blue": 1}),
        ("Blue", {"Red": 0, "Blue": 1, "Green": 0}),
        ("Red, Blue", {"Red": 0, "Blue": 1, "Green": 2}),
    ],
)
def test_stances_decide_the_teams(realm, hostile, teams):
    realm.edit("empires", name="Green", hostile=hostile)
    for empire in ("Red", "Blue", "Green"):
        realm.ship("A", GUN, empire=empire)
    realm.play(pause=True)
    assert [clash.teams for clash in realm.world.clashes] == [teams]

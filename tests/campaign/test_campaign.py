import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

import starkeel
from starkeel.campaign.campaign import Campaign
from starkeel.campaign.reports import contents
from starkeel.campaign.state.stored import world_to_data
from starkeel.core.errors import Refused, Unusable


def test_the_forecast_equals_the_charge_and_the_balance_equals_the_ledger(sample):
    compared = 0
    for year in range(1, 11):
        before = {name: sample.report_data(name) for name in sample.world().empires}
        sample.turn(year)
        for name, empire in sample.world().empires.items():
            now = sample.report_data(name)
            lines = [line for line in empire.ledger if line.year == year]
            (charge,) = (line for line in lines if line.reason == "Upkeep")
            if not now["battles"]:
                assert before[name]["forecast"]["upkeep"] == {"EP": -charge.amount}
                compared += 1
            for currency, balance in now["books"][0]["balance"].items():
                change = sum(line.amount for line in lines if line.currency == currency)
                assert balance == before[name]["books"][0]["balance"][currency] + change
    assert compared > 20


def test_a_turn_applies_once(sample):
    stale = Campaign(sample.store.path)
    played = world_to_data(sample.turn(1))
    with pytest.raises(Refused, match="year 1 has been played"):
        sample.turn(1)
    with pytest.raises(Refused, match="year 2 is due"):
        sample.turn(3)
    with pytest.raises(Refused, match="another command"):
        stale.turn(1)
    assert world_to_data(Campaign(sample.store.path).world()) == played


def test_orders_that_arrive_during_a_turn_are_not_lost(sample):
    Campaign(sample.store.path).give("Vael Clans", {})
    with pytest.raises(Refused, match="another command"):
        sample.turn(1)


def test_a_preview_saves_nothing_and_an_undo_rolls_nothing_again(sample):
    for year in range(1, 7):
        saved = sample.store.path.read_bytes()
        preview = sample.turn(year, preview=True)
        assert sample.store.path.read_bytes() == saved
        played = world_to_data(sample.turn(year))
        assert preview.news == sample.world().news
        assert sample.undo() == f"year {year}"
        assert world_to_data(sample.turn(year)) == played
    assert sample.accounts(5)


def test_after_an_undo_both_years_keep_their_orders_and_one_empire_can_change_its_own(sample):
    first = sample.given(sample.world())
    later = {"fleets": {"Guard": {"halt": True}}}
    sample.turn(1)
    sample.give("Oru Concord", later)
    sample.undo()
    again = Campaign(sample.store.path)
    assert again.given(again.world()) == first
    again.give("Vael Clans", {})
    assert again.given(again.world()) == first | {"Vael Clans": {}}
    assert again.given(again.turn(1)) == {"Oru Concord": later}


def test_a_script_can_give_paths_as_text_and_cells_as_values(tmp_path):
    (tmp_path / "house.toml").write_text(
        'ruleset = "guide"\nrulings.recruits = false', encoding="utf-8"
    )
    (tmp_path / "empires.csv").write_text("name\nRed\nBlue", encoding="utf-8")
    campaign = starkeel.Campaign.create(
        str(tmp_path / "a.campaign"), house_rules=str(tmp_path / "house.toml")
    )
    campaign.take([str(tmp_path / "empires.csv")], "players")
    campaign.edit(
        "systems", {"name": "Sol", "x": 0, "y": -2, "star": False, "owner": "Red"}, "a map"
    )
    campaign.edit("empires", {"name": "Red", "hostile": ["Blue"]}, "a war")
    assert campaign.rules.ruling("recruits") is False
    assert "Sol (0, -2) Red no star" in " ".join(campaign.report("red").split())
    assert campaign.world().stance("Blue", "Red") == "hostile"


def test_an_edit_needs_a_reason_is_logged_and_lasts(sample):
    with pytest.raises(Unusable, match="give a reason"):
        sample.edit("empires", {"name": "Vael Clans", "ftl": "9"}, " ")
    sample.edit("Empires", {"Name": "vael clans", "FTL": "9"}, "A breakthrough")
    told = {name: sample.report_data(name)["news"] for name in ("Vael Clans", "Oru Concord")}
    assert told == {
        "Vael Clans": {"Vael Clans": ["The referee: changed your record. A breakthrough."]},
        "Oru Concord": {},
    }
    sample.turn(1)
    again = Campaign(sample.store.path)
    assert again.world().empires["Vael Clans"].record["tech"]["ftl"] == 9
    assert contents.history(again)[1]["reason"] == "A breakthrough"
    again.undo(), again.undo()
    assert again.world().empires["Vael Clans"].record["tech"]["ftl"] == 3
    with pytest.raises(Refused, match="nothing to take back"):
        again.undo()


def test_orders_that_an_edit_has_overtaken_stop_the_turn(sample):
    sample.edit("systems", {"name": "Tarn"}, "A nova", remove=True)
    assert "no longer hold" in sample.report_data("Vael Clans")["forecast"]["warnings"][0]
    with pytest.raises(Refused, match="Vael Clans no longer hold"):
        sample.turn(1)


def test_a_campaign_of_format_version_1_opens_and_plays_on(tmp_path):
    """It has paused at the battle of year 5."""
    campaign = Campaign(shutil.copy(Path(__file__).with_name("version-1.campaign"), tmp_path))
    assert [battle["at"] for battle in contents.waiting(campaign.world())] == ["Barnard"]
    campaign.turn(5), campaign.turn(6)
    assert campaign.report_data("Terran Union", year=0)["books"][0]["balance"] == {
        "EP": 2000,
        "IP": 80,
    }
    assert campaign.world().year == 7


def test_a_newer_format_is_refused_untouched(sample):
    with contextlib.closing(sqlite3.connect(sample.store.path)) as db:
        db.execute("PRAGMA user_version = 3")
    saved = sample.store.path.read_bytes()
    with pytest.raises(Unusable, match="format version 3"):
        Campaign(sample.store.path)
    assert sample.store.path.read_bytes() == saved

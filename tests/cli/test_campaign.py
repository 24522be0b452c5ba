from pathlib import Path

import pytest

FILE = "reach.campaign"
EMPIRES = ("Terran Union", "Vael Clans", "Oru Concord")


@pytest.fixture
def campaign(run):
    assert run("campaign", "new", FILE, "--sample").status == 0
    return lambda command, *arguments: run("campaign", command, FILE, *arguments)


def test_the_sample_plays_ten_turns(campaign):
    news = []
    for year in range(1, 11):
        news.append(campaign("turn", year).out)
        for empire in EMPIRES:
            assert campaign("report", "--empire", empire, "--battles").out.startswith(f"reach, year {year}: {empire}")
    for event in ("halted by an interdictor", "drawn into a battle", "built at", "recharged", "half of the crew died"):
        assert event in " ".join(" ".join(news).split())
    assert campaign("orders", "--json").json["year"] == 11


def test_a_battle_is_handed_to_the_battle_commands_and_back(campaign, run):
    for year in range(1, 5):
        campaign("turn", year)
    assert campaign("turn", 5, "--pause", "--json").json["waiting"][0]["at"] == "Barnard"
    assert campaign("battle", 1, "--game", "barnard.game").status == 0
    assert campaign("turn", 5).status == 1
    fought = run("battle", "resolve", "barnard.game", "--until", "end")
    assert (fought.status, "For everybody" in fought.err) == (0, False)
    assert campaign("battle", 1, "--result", "barnard.game", "--json").json["waiting"][0]["state"] == "settled"
    campaign("undo")
    assert campaign("battle", 1, "--sheet", "barnard.csv").status == 0
    assert campaign("battle", 1, "--result", "barnard.csv").status == 0
    assert campaign("turn", 5).status == 0


def test_a_campaign_starts_from_an_export_and_from_design_files(campaign, run):
    assert campaign("export", "sheets").status == 0
    assert "already exists" in campaign("export", "sheets").err
    run("new", "guide", "sheets/mine.toml")
    with Path("sheets/classes.csv").open("a", encoding="utf-8") as file:
        file.write("Vael Clans,Mine,mine.toml\n")
    assert "3 empires, 9 systems and 10 ships" in run("campaign", "new", "copy.campaign", "sheets").out
    assert "Mine" in run("campaign", "report", "copy.campaign", "--empire", "vael clans").out


def test_a_map_is_drawn(campaign):
    campaign("report", "--empire", EMPIRES[0], "--map", "map.svg")
    assert ">Vaelhome<" in Path("map.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "status", "fault"),
    [
        (["new"], 2, "already exists"),
        (["new", "--rules", "proposed"], 2, "no campaign on a map"),
        (["report"], 2, "say whose report"),
        (["report", "--empire", "Vael Clan"], 2, 'Did you mean "Vael Clans"'),
        (["report", "--referee", "--year", 1], 2, "from 0 to 0"),
        (["turn", 2], 1, "year 1 is due"),
        (["battle", 1, "--fight"], 1, "no battle is waiting"),
        (["battle", 1], 2, "choose one"),
        (["edit", "ledger", "empire=Vael Clans", "currency=EP", "amount=5"], 2, "give a reason"),
        (["edit", "ships", "name=Whisper", "--remove", "--reason", "x"], 2, "empire is missing"),
        (["edit", "empires", "name=Vael Clans", "--remove", "--reason", "x"], 2, "nothing is removed"),
        (["edit", "empires", "ftl=3", "--reason", "x"], 2, "name is missing"),
        (["import", "none.csv", "--reason", "x"], 2, "cannot read"),
        (["orders", "--template"], 2, "for one empire"),
    ],
)
def test_mistakes_are_named(campaign, arguments, status, fault):
    ran = campaign(*arguments)
    assert (ran.status, fault in ran.err) == (status, True), ran.err


def test_a_copy_of_the_rule_system_has_its_campaign(run_apart):
    assert run_apart("ruleset", "new", "mine", "--from", "guide").status == 0
    for command in (["new", FILE, "--sample", "--rules", "mine"], ["turn", FILE, 1]):
        ran = run_apart("campaign", *command, "--ruleset-folder", "mine")
        assert ran.status == 0, ran.err
    assert "moved from Sol" in ran.out


def test_a_year_waits_for_a_battle_whose_sheet_is_out(campaign):
    for year in range(1, 6):
        campaign("turn", year, "--pause")
    campaign("battle", 1, "--sheet", "barnard.csv")
    assert "bring back its result" in campaign("turn", 5).err
    assert "the battles of year 5" in campaign("export", "sheets").err
    assert campaign("battle", 1, "--fight").status == 0
    assert campaign("turn", 5).status == 0

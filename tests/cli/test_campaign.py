import errno
from pathlib import Path

import pytest

from starkeel.cli.output import Output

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
            assert campaign("report", "--empire", empire, "--battles").out.startswith(
                f"reach, year {year}: {empire}"
            )
    for event in (
        "halted by an interdictor",
        "drawn into a battle",
        "built at",
        "recharged",
        "half of the crew died",
    ):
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
    assert (
        campaign("battle", 1, "--result", "barnard.game", "--json").json["waiting"][0]["state"]
        == "settled"
    )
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
    assert (
        "3 empires, 9 systems and 10 ships" in run("campaign", "new", "copy.campaign", "sheets").out
    )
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
        (
            ["edit", "empires", "name=Vael Clans", "--remove", "--reason", "x"],
            2,
            "nothing is removed",
        ),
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


def test_an_undo_says_what_it_drops_and_can_keep_it(campaign):
    campaign("turn", 1)
    campaign(
        "edit", "ledger", "empire=Vael Clans", "currency=IP", "amount=120", "--reason", "Plunder"
    )
    assert "Plunder" in campaign("undo", "--year", "--preview").out
    undone = campaign("undo", "--keep-edits", "--json").json
    assert (undone["due"], len(undone["dropped"]), undone["applied"]) == (1, 1, undone["dropped"])
    assert (
        campaign("report", "--empire", "Vael Clans", "--json").json["books"][0]["balance"]["IP"]
        == 40 + 120
    )
    assert campaign("redo-edits").status == 1


def test_orders_that_replace_others_say_what_is_lost(campaign):
    Path("orders.toml").write_text("[fleets.Survey]\nhalt = true", encoding="utf-8")
    assert (
        "Home Fleet, course: Barnard"
        in campaign("orders", "orders.toml", "--empire", EMPIRES[0]).err
    )


@pytest.mark.parametrize(
    "command",
    [
        ["turn", 1],
        ["edit", "ledger", "empire=Vael Clans", "currency=IP", "amount=1", "--reason", "x"],
    ],
)
def test_a_change_that_cannot_be_printed_says_that_it_was_saved(campaign, monkeypatch, command):
    def full_disk(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Output, "print", full_disk)
        failed = campaign(*command)
    assert "was saved" in failed.err
    assert "To print it: starkeel campaign" in failed.err
    assert len(campaign("log", "--json").json) == 2


def test_pages_and_a_picture_are_written_and_a_request_is_answered(run, write):
    run("campaign", "new", "r.campaign", "--sample")
    write("ask.toml", 'Requests = "Money, please"')
    run("campaign", "orders", "r.campaign", "ask.toml", "--empire", "oru concord")
    assert "No. 1. Oru Concord asks" in run("campaign", "turn", "r.campaign", "1").out

    answer = ("campaign", "answer", "r.campaign", "1", "Here it is")
    gift = ("ledger", "empire=Oru Concord", "currency=IP", "amount=7")
    assert [run(*answer, *gift).status for _ in range(2)] == [0, 1]

    run("campaign", "pages", "r.campaign")
    pages = {page.name: page.read_text("utf-8") for page in Path("r-pages").iterdir()}
    assert [name for name in pages if "Here it is" in pages[name]] == ["3-oru-concord.html"]
    run("campaign", "report", "r.campaign", "--referee", "--map", "map.png")
    assert Path("map.png").read_bytes().startswith(b"\x89PNG")

from starkeel.referee.game import Game

SIDES = "proposed:picket", "proposed:raider"


def test_the_computer_plays_the_sides_that_are_named(run):
    ran = run("battle", "new", "g", *SIDES, "--computer", "A", "--computer", "raider")
    assert ran.status == 0, ran.err
    assert "The computer plays" in ran.out
    assert run("battle", "orders", "g", "--json").json["waiting"] == []
    assert "No orders from" not in run("battle", "resolve", "g", "--until", "end").err
    assert Game("g").over


def test_only_players_get_a_page(run):
    run("battle", "new", "g", *SIDES, "--computer", "B", "--difficulty", "easy")
    assert list(run("battle", "pages", "g", "--json").json) == ["Picket"]
    assert Game("g").setup.computer.difficulty == "easy"


def test_an_unknown_side_makes_no_game(run, tmp_path):
    assert run("battle", "new", "g", *SIDES, "--computer", "Zed").status == 2
    assert not (tmp_path / "g").exists()

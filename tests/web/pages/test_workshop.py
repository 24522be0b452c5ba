"""Making a game without code, and using it on the other pages."""

import html
import re
import tomllib
from urllib.parse import parse_qs

import pytest

import starkeel
from starkeel.nocode.games import EXAMPLE_GAMES
from starkeel.referee.game import Game
from starkeel.rulesets import ruleset_names
from starkeel.web.app import create_app

SKIFFS = """\
# Our club's game
no_code = 1
id = "skiffs"
title = "Skiffs"
to_hit = { dice = "1d6", number = 4 }
budgets = [{ name = "slots" }]
hulls = [{ name = "Skiff", cost = 5, hull = 4, evasion = 1, gives = { slots = 3 } }]
parts = [
  { name = "Laser", cost = 2, damage = "1d4", uses = { slots = 1 } },
  { name = "Plate", cost = 3, armor = 1, uses = { slots = 1 } },
]
examples = [
  { name = "Wasp", hull = "Skiff", parts = [{ part = "Laser", count = 2 }] },
  { name = "Gnat", hull = "Skiff", parts = [{ part = "Laser" }] },
]
"""
TURTLE = 'ruleset = "skiffs"\nname = "Turtle"\nhull = "Skiff"\nparts = ["Laser", "Plate"]\n'


@pytest.fixture
def form(referee, workspace):
    (workspace / "skiffs.toml").write_text(SKIFFS)
    return referee.get("/workshop/edit?file=skiffs.toml")


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.text)).split())


def saved(workspace, name="skiffs.toml"):
    return tomllib.loads((workspace / name).read_text())


def box(page, label):
    return html.unescape(re.search(f'aria-label="{label}"[^>]*>([^<]+)</textarea>', page.text)[1])


def button(page, label):
    return html.unescape(re.search(f'value="([^"]+)">{label}', page.text)[1])


@pytest.mark.parametrize("name", EXAMPLE_GAMES)
def test_each_example_game_goes_through_the_form_unchanged(referee, workspace, name):
    page = referee.submit(referee.get(f"/workshop/edit?start={name}"), "save")
    assert 'role="alert">' not in page.text
    (file,) = workspace.glob("*.toml")
    ours = starkeel.load_ruleset(file).data
    original = referee.get("/workshop/file", params={"rules": EXAMPLE_GAMES[name].read_text()})
    rules = tomllib.loads(original.text)
    for key in ("summary", "credit"):  # the author's game is not the example's
        rules.pop(key, None)
    assert {**ours, "id": name} == rules


def test_the_odds_follow_the_form(referee, form):
    # A d6 must reach 4 + 1, and a d4 does 2.5 on average.
    assert "Laser 33.3% 0.83" in words(form)
    changed = referee.submit(
        form, changes={"text:to_hit/number": "2", "dice:parts/0/damage": "2d4 + 1"}
    )
    assert "Laser 66.7% 4.00" in words(changed)


def test_duels_follow_later(referee, form):
    page = referee.submit(form, changes={"attacker": "wasp", "target": "wasp"}, to="/later")
    first, second = map(float, re.findall(r"Wasp wins ([\d.]+)%", words(page)))
    assert abs(first - second) < 15


def test_choosing_other_ships_leaves_the_game_saved(referee, form):
    assert "Saved in skiffs.toml" in referee.submit(form, changes={"target": "wasp"}).text


def test_what_the_mechanics_leave_idle_is_hidden_and_comes_back(referee, form):
    automatic = referee.submit(form, changes={"text:to_hit/method": "automatic"})
    assert "text:hulls/0/evasion" not in automatic.text
    assert "Laser 100.0% 2.50" in words(automatic)
    assert "Laser 33.3% 0.83" in words(
        referee.submit(automatic, changes={"text:to_hit/method": ""})
    )


def test_a_mistake_is_shown_at_its_control_and_is_not_saved(referee, form, workspace):
    page = referee.submit(form, "save", {"dice:parts/0/damage": "2x6"})
    assert 'id="at-parts/0/damage-fault"' in page.text
    assert (workspace / "skiffs.toml").read_text() == SKIFFS


def test_a_new_name_is_followed_even_by_way_of_a_blank_or_a_taken_one(referee, form, workspace):
    page = form
    for name in ("", "Plate", "Plate gun"):
        page = referee.submit(page, changes={"text:parts/0/name": name})
    referee.submit(page, "save", {"text:budgets/0/name": "bays"})
    game = saved(workspace)
    assert game["examples"][0]["parts"] == [{"part": "Plate gun", "count": 2}]
    assert game["hulls"][0]["gives"] == {"bays": 3}
    assert "# Our club's game" in (workspace / "skiffs.toml").read_text()


def test_what_is_removed_goes_from_everything_that_names_it(referee, form, workspace):
    page = referee.submit(referee.submit(form, "Remove slots"), "Remove Laser")
    referee.submit(page, "save")
    assert not re.search("slots|Laser", (workspace / "skiffs.toml").read_text())


def test_an_example_goes_with_the_last_of_its_parts(referee, form, workspace):
    referee.submit(referee.submit(form, "Remove Laser"), "save")
    assert not saved(workspace).get("examples")
    assert [part["name"] for part in saved(workspace)["parts"]] == ["Plate"]


@pytest.mark.parametrize("noun", ["budget", "stat", "damage type", "hull", "part", "example"])
def test_new_rows_are_sound_as_they_come(referee, form, noun):
    page = form
    for _ in range(2):
        page = referee.submit(page, button(page, f"Add {noun}<"))
    assert f"New {noun} 2" in page.text
    assert (
        'role="alert">' not in referee.submit(page, changes={"text:turns/order": "initiative"}).text
    )


def test_parts_are_pasted_from_a_spreadsheet(referee, form, workspace):
    paste = 'set:paste:"parts"'
    refused = referee.submit(form, paste, {"pasted_parts": "Name\tCost\nRam\tlots"})
    assert "line 2" in refused.text
    assert "Ram\tlots" in refused.text

    rows = "Name\tCost\tDamage\tSlots\nRam\t1\t6\t2\nLaser\t9\t1d4\t1"
    page = referee.submit(refused, paste, {"pasted_parts": rows})
    assert "Added 1 part. Changed 1 part." in page.text
    assert "Ram 33.3% 2.00" in words(page)
    referee.submit(page, "save")
    assert [part["cost"] for part in saved(workspace)["parts"]] == [9, 3, 1]


def test_a_stale_page_overwrites_nothing(referee, form, workspace):
    referee.submit(form, "save", {"text:hulls/0/cost": "6"})
    stale = referee.submit(form, "save", {"text:hulls/0/cost": "7"})
    assert "has changed since you opened it" in stale.text
    referee.submit(stale, "copy")
    assert saved(workspace)["hulls"][0]["cost"] == 6
    assert saved(workspace, "skiffs-2.toml")["id"] == "skiffs-2"


@pytest.mark.parametrize("title", ["Guide", "7", "星の船", "../../x"])
def test_any_title_gives_an_id_of_its_own_and_saving_twice_makes_one(referee, workspace, title):
    before = set(ruleset_names())
    page = referee.get("/workshop/edit")
    for _ in range(2):
        referee.submit(page, "save", {"text:title": title})
    (file,) = workspace.glob("*.toml")
    assert set(ruleset_names()) - before == {saved(workspace, file.name)["id"]}


def test_a_saved_game_is_on_every_page_after_a_restart(workspace, visitor):
    (workspace / "club").mkdir()
    (workspace / "club" / "no-code.toml").write_text(SKIFFS)
    (workspace / "club" / "__init__.py").write_text("raise SystemExit('this was run')")
    app = create_app(workspace)
    with visitor(app) as client:
        client.post("/enter", data={"token": app.state.site.token})
        for path in ("/", "/rules", "/prove", "/lab", "/table", "/edit/club/fleet", "/workshop"):
            assert "Skiffs" in client.get(path, params={"system": "club"}).text, path
        assert "Laser" in client.get("/edit/club/house_rules").text
        assert "Wasp" in client.get("/edit?start=club:wasp").text
    assert "club" not in ruleset_names()


def test_a_copied_file_does_not_take_the_id(referee, form, workspace):
    (workspace / "a.toml").write_text(SKIFFS.replace('"Skiffs"', '"Copy"'))
    assert "already have the id skiffs" in referee.get("/workshop").text
    referee.submit(referee.get("/workshop/edit?file=a.toml"), "save")
    assert saved(workspace, "a.toml")["id"] == "skiffs-2"


def test_a_job_in_another_process_knows_the_game(app, referee, form):
    changes = {"text:budget": "11", "text:seconds": "1", "text:maximize": "armor"}
    referee.post("/lab?system=skiffs", data={"do": "optimize", **changes})
    (job,) = app.state.site.jobs.known.values()
    job.ended.wait()
    assert job.error is None
    assert 'part = "Plate", count = 2' in job.result.files[0].text


def test_the_balance_button_saves_and_starts_a_report(app, referee, form, workspace):
    page = referee.submit(form, "balance", {"text:parts/0/cost": "3"})
    (job,) = app.state.site.jobs.known.values()
    assert job.typed == {"budget": 5 + 2 * 3}
    assert "/workshop/edit?file=skiffs.toml" in page.text


def test_designs_follow_the_rules_or_else_keep_the_earlier_ones(referee, form, workspace):
    (workspace / "turtle.toml").write_text(f"# Mine\n{TURTLE}")
    (workspace / "bare.toml").write_text(TURTLE.replace(', "Plate"', ""))
    (workspace / "fleet.toml").write_text(
        'ruleset = "skiffs"\nships = ["turtle.toml", "bare.toml"]'
    )
    sides = {"text:sides/0": "turtle.toml", "text:sides/1": "skiffs:wasp"}
    referee.post("/table?system=skiffs", data={"do": "start", **sides})

    page = referee.submit(referee.submit(form, "Remove Plate"), "save", {"text:hulls/0/cost": "50"})
    assert "keep the earlier rules until you bring them up to date: fleet.toml , turtle" in words(
        page
    )
    assert starkeel.load(workspace / "bare.toml").price == 52
    assert starkeel.load(workspace / "turtle.toml").price == 10
    assert starkeel.load(workspace / "fleet.toml").price == 17
    assert "# Mine" in (workspace / "turtle.toml").read_text()
    assert 'role="alert">' not in referee.get("/edit?file=fleet.toml").text
    Game(workspace / "battle.game").resolve()

    editor = referee.get("/edit?file=turtle.toml")
    editor = referee.submit(editor, button(editor, "Use the workspace’s"))
    referee.submit(referee.submit(editor, "Remove Plate"), "save")
    assert "rulebook" not in saved(workspace, "turtle.toml")
    assert starkeel.load(workspace / "turtle.toml").price == 52


def test_saved_designs_follow_a_new_name(referee, form, workspace):
    (workspace / "turtle.toml").write_text(f"# Mine\n{TURTLE}")
    referee.submit(form, "save", {"text:parts/1/name": "Slab", "text:hulls/0/name": "Boat"})
    assert "# Mine" in (workspace / "turtle.toml").read_text()
    expected = {"ruleset": "skiffs", "name": "Turtle", "hull": "Boat", "parts": ["Laser", "Slab"]}
    assert saved(workspace, "turtle.toml") == expected


def test_deleting_a_game_warns_of_its_designs(referee, form, workspace):
    (workspace / "turtle.toml").write_text(TURTLE)
    assert "while it is deleted: turtle.toml" in words(referee.get("/file?file=skiffs.toml"))


def test_a_design_link_opens_where_its_game_is_unknown(referee, guest, form, workspace):
    (workspace / "turtle.toml").write_text(TURTLE)
    address = box(referee.get("/sheet?side=turtle.toml"), "Link")
    assert "rulebook" in tomllib.loads(referee.get("/sheet/file?side=turtle.toml").text)
    (workspace / "skiffs.toml").unlink()

    page = guest.submit(guest.get(address), changes={"text:parts/0/count": "2"})
    assert "carries its own copy of the rules of Skiffs" in page.text
    assert '<span class="price">12</span>' in page.text
    assert "Plate" in guest.submit(page, to="/later").text
    assert "Turtle" in guest.submit(page, "sheet").text
    assert "skiffs" not in ruleset_names()


def test_a_guest_shares_a_game_and_changes_nothing(guest, workspace):
    page = guest.post("/workshop", files={"upload": ("skiffs.toml", SKIFFS)})
    for action in ("save", "copy", "balance"):
        assert guest.submit(page, action).status_code == 403
    rulebook = guest.submit(page, "share", {"text:title": "<b>Skiffs</b>"})
    assert "<b>Skiffs" not in rulebook.text
    assert "Laser" in box(guest.get(f"{rulebook.url}&format=bbcode"), "Post 1")

    code = box(rulebook, "Code")
    assert parse_qs(box(rulebook, "Link").partition("?")[2]) == {"rules": [code]}
    assert "Laser" in guest.post("/open", data={"post": f"Try my game! {code}"}).text
    assert "Laser" in guest.get("/edit/skiffs/design", params={"rules": code}).text
    assert "skiffs" not in ruleset_names()
    assert list(workspace.iterdir()) == []


@pytest.mark.parametrize("key", ["parts", "hulls", "to_hit", "budgets", "title", "id", "paste"])
@pytest.mark.parametrize("value", ["7", '"x"', "[7]", "[[{}]]", '{"a": []}', '[{"name": {}}]'])
def test_a_form_of_the_wrong_shape_gets_a_message(guest, key, value):
    form = {f"json:{key}": value, "pasted_parts": "name\nRam", "do": 'set:paste:"parts"'}
    assert 'role="alert">' in guest.post("/workshop/edit", data=form).text

"""Renaming and deleting files loses nothing."""

import html
import re

import pytest
from web.pages.test_shipyard import PICKET, put, saved, words

import starkeel
from starkeel.core.errors import Unusable
from starkeel.files.saving import side_data
from starkeel.web.workspace import moving

GUARD = """ruleset = "proposed"\r
name = "Guard"\r
ships = [\r
  "../picket.toml",  # the leader\r
  { design = '../picket.toml', count = 2 },  # once picket.toml\r
  "picket.toml",\r
]\r
"""


def press(referee, page, do, **typed):
    """Send the form of the page that has this button."""
    form = next(
        each
        for each in re.findall("<form.*?</form>", page.text, re.DOTALL)
        if f'value="{do}"' in each
    )
    data = dict(re.findall(r'<input[^>]* name="(\w+)" value="([^"]*)"', form))
    button = re.search(rf'name="(\w+)" value="{do}"', form)[1]
    return referee.post(
        html.unescape(re.search('action="([^"]+)', form)[1]), data={**data, button: do, **typed}
    )


def page_of(referee, file):
    return referee.get("/file", params={"file": file})


def rename(referee, file, name):
    return press(referee, page_of(referee, file), "rename", name=name)


def delete(referee, file):
    return press(referee, page_of(referee, file), "delete")


def put_back(referee, page):
    return press(referee, page, re.search(r'name="restore" value="(\d+)"', page.text)[1])


def contents(workspace):
    files = (path for path in workspace.rglob("*") if path.is_file())
    return {path.relative_to(workspace).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def navy(workspace):
    put(workspace, "picket.toml", PICKET)
    put(workspace, "navy/picket.toml", PICKET.replace("Picket", "Namesake"))
    put(workspace, "navy/guard.toml", GUARD)


@pytest.fixture
def player(app, referee, guest):
    """Start ambush.game, and give a way to see the first player's page."""
    referee.submit(referee.get("/table?system=proposed"), "start", {"text:title": "Ambush"})
    seat = app.state.site.links.all()[0]
    guest.post(f"{seat.url}/enter", data={"token": seat.token})
    return lambda: guest.get(seat.url)


def test_a_fleet_follows_its_renamed_design_and_nothing_else_changes(referee, workspace, navy):
    assert "changed to match: navy/guard.toml" in words(page_of(referee, "picket.toml"))
    assert "It is now called far-scout.toml" in words(rename(referee, "picket.toml", "Far Scout"))
    assert saved(workspace, "far-scout.toml") == PICKET
    assert saved(workspace, "navy/guard.toml") == re.sub(
        """["']../picket.toml["']""", '"../far-scout.toml"', GUARD
    )
    assert not (workspace / "picket.toml").exists()


@pytest.mark.parametrize("file", ["table.toml", "ants.toml", "hive.toml"])
def test_house_rules_and_empires_are_followed_too(referee, workspace, file):
    put(workspace, "table.toml", 'ruleset = "guide"\n[parts.Core]\ncrew = 3\n')
    put(workspace, "ants.toml", 'ruleset = "guide"\n[traits]\nstrength = 4\n')
    hive = (
        'ruleset = "guide"\n"House Rules" = "table.toml"\nEmpire = "./ants.toml"\n'
        'notes = "table.toml"\n'
    )
    put(workspace, "hive.toml", hive)
    ships = '[[ships]]\ndesign = "hive\\u002etoml"\n[[ships]]\ndesign = { empire = "ants.toml" }\n'
    put(workspace, "swarm.toml", f'# Ours.\nruleset = "guide"\nhouse_rules = "table.toml"\n{ships}')
    before = side_data(starkeel.load(workspace / "swarm.toml"))
    rename(referee, file, "other")
    assert not (workspace / file).exists()
    assert side_data(starkeel.load(workspace / "swarm.toml")) == before
    assert "# Ours." in saved(workspace, "swarm.toml")


@pytest.mark.parametrize(
    ("name", "message"), [("taken", "already a file called Taken.toml"), (" / ", "one letter")]
)
def test_a_name_that_cannot_be_had_changes_nothing(referee, workspace, navy, name, message):
    put(workspace, "Taken.toml", "# Another.\n")
    before = contents(workspace)
    assert message in words(rename(referee, "picket.toml", name))
    assert contents(workspace) == before


def test_a_new_name_stays_in_its_folder(referee, workspace, navy):
    rename(referee, "navy/guard.toml", "../../out")
    assert saved(workspace, "navy/out.toml") == GUARD


def test_a_rename_that_fails_half_way_is_taken_back(referee, workspace, navy, monkeypatch):
    put(workspace, "navy/second.toml", GUARD)
    before = contents(workspace)
    write_file = moving.write_file

    def failing(path, content):
        if path.name == "second.toml":
            raise Unusable("the disk is full")
        write_file(path, content)

    monkeypatch.setattr(moving, "write_file", failing)
    assert "disk is full" in words(rename(referee, "picket.toml", "scout"))
    assert contents(workspace) == before


def test_a_broken_file_that_mentions_it_is_named(referee, workspace, navy):
    put(workspace, "broken.toml", 'ruleset = "proposed"\nships = ["picket.toml"\n')
    assert "change them yourself: broken.toml" in words(page_of(referee, "picket.toml"))


def test_a_deleted_file_comes_back_whole(referee, workspace, navy):
    before = contents(workspace)
    assert "will not work without it: navy/guard.toml" in words(
        page_of(referee, "navy/picket.toml")
    )
    page = delete(referee, "navy/picket.toml")
    assert "Namesake" not in referee.get("/").text
    assert "navy/picket.toml is back" in words(put_back(referee, page))
    assert contents(workspace) == before


def test_putting_back_never_replaces_a_newer_file(referee, workspace, navy):
    page = delete(referee, "picket.toml")
    put(workspace, "picket.toml", "# Newer.\n")
    assert "back as picket-2.toml" in words(put_back(referee, page))
    assert saved(workspace, "picket.toml") == "# Newer.\n"
    assert saved(workspace, "picket-2.toml") == PICKET


@pytest.mark.parametrize("do", ["rename", "delete"])
def test_a_double_click_acts_once(referee, workspace, navy, do):
    page = page_of(referee, "picket.toml")
    first = press(referee, page, do, name="scout")
    after = contents(workspace)
    assert press(referee, page, do, name="scout").url == first.url
    assert contents(workspace) == after


@pytest.mark.parametrize("do", ["rename", "delete"])
@pytest.mark.parametrize(
    ("file", "text"), [("picket.toml", "# Another ship.\n"), ("navy/new.toml", GUARD)]
)
def test_a_stale_page_does_nothing(referee, workspace, navy, do, file, text):
    page = page_of(referee, "picket.toml")
    put(workspace, file, text)
    before = contents(workspace)
    assert "nothing was done" in words(press(referee, page, do, name="scout"))
    assert contents(workspace) == before


def test_an_editor_left_open_on_a_renamed_file_keeps_its_changes(referee, workspace, navy):
    editor = referee.get("/edit?file=picket.toml")
    rename(referee, "picket.toml", "scout")
    refused = referee.submit(editor, "save", {"numbers:length": "130"})
    assert "renamed or deleted" in words(refused)
    assert not (workspace / "picket.toml").exists()
    referee.submit(refused, "copy")
    assert starkeel.load(workspace / "picket.toml")["length"] == (130,)


def test_players_links_follow_a_renamed_game(referee, player):
    rename(referee, "ambush.game", "trap")
    assert player().status_code == 200
    assert referee.get("/table/game?file=trap.game").status_code == 200


def test_players_links_work_again_when_a_game_is_back_beside_its_namesake(referee, player):
    page = delete(referee, "ambush.game")
    assert player().status_code != 200
    referee.submit(referee.get("/table?system=loe"), "start", {"text:title": "Ambush"})
    assert "back as ambush-2.game" in words(put_back(referee, page))
    assert player().status_code == 200


def test_a_game_is_not_parted_from_its_journal(referee, workspace, player):
    put(workspace, "ambush.game-journal", "")
    assert "is not finished" in words(delete(referee, "ambush.game"))
    assert (workspace / "ambush.game").exists()


@pytest.mark.parametrize(
    "file", ["../outside.toml", ".starkeel-links.json", "notes.txt", "navy", "navy/../picket.toml"]
)
def test_only_the_listed_kinds_of_file_can_be_moved(referee, workspace, navy, file):
    put(workspace, "../outside.toml", PICKET)
    put(workspace, "notes.txt", "Mine.")
    before = contents(workspace.parent)
    assert referee.post("/file", params={"file": file}, data={"do": "delete"}).status_code == 400
    assert contents(workspace.parent) == before


def test_a_visitor_can_do_none_of_it(guest, navy):
    for address in ("/files", "/file?file=picket.toml"):
        assert guest.get(address).status_code == 403
        assert guest.post(address, data={"do": "delete"}).status_code == 403


def test_the_examples_of_a_game_with_a_hyphen_in_its_id_are_not_taken_for_files(
    referee, workspace, run
):
    assert run("ruleset", "new", workspace / "void-dogs", "--no-code").status == 0
    for page in ("/lab?system=void-dogs", "/prove?side=void-dogs:cutter"):
        assert referee.get(page).status_code == 200, page

import re

import pytest

import starkeel
from starkeel.web.workspace.moving import FileMover

CREW = """# Our ships
ruleset = "starships"
ships = [{ design = "starships:freighter", hull_lost = 40 }, "starships:smuggler"]
"""


@pytest.fixture
def file(workspace):
    path = workspace / "crew.toml"
    path.write_text(CREW, encoding="utf-8")
    return path


@pytest.fixture
def form(referee, file):
    return lambda activity: referee.get(f"/downtime?file=crew.toml&activity={activity}")


def placements(file, key):
    return [berth.placement[key] for berth in starkeel.load(file).berths]


def test_a_saved_fleet_leads_to_it_where_the_rules_have_downtime(referee, file, workspace):
    (workspace / "loe.toml").write_text('ruleset = "loe"\nships = ["loe:resolute"]')
    assert "/downtime?file=crew.toml" in referee.get("/edit?file=crew.toml").text
    assert "/downtime" not in referee.get("/edit?file=loe.toml").text
    assert "no trips or repairs" in referee.get("/downtime?file=loe.toml").text


def test_a_preview_changes_nothing_and_going_ahead_saves(referee, form, file):
    preview = referee.submit(form("repair"), "preview")
    assert "4,000" in preview.text
    assert file.read_text(encoding="utf-8") == CREW
    assert "Saved crew.toml" in referee.submit(preview, "go").text
    assert placements(file, "hull_lost") == [0, 0]
    assert "# Our ships" in file.read_text(encoding="utf-8")


def test_lives_are_risked_only_with_consent_which_is_not_kept(referee, form, file):
    assert "text:risk_lives" not in form("wait").text
    refusal = referee.submit(form("wait"), "go", {"text:days": "900"})
    assert "tick “Risk lives”" in refusal.text
    assert file.read_text(encoding="utf-8") == CREW
    done = referee.submit(refusal, "go", {"text:risk_lives": "yes"})
    assert placements(file, "people_aboard") == [0, 0]
    assert "text:risk_lives" not in done.text


def test_only_the_chosen_ships_take_part(referee, form, file):
    chosen = {"text:days": "7", "ticked:more_options/ships": "Long Odds"}
    referee.submit(form("wait"), "go", chosen)
    freighter, smuggler = placements(file, "life_support_used")
    assert freighter > 0
    assert smuggler == 0


def test_a_page_that_is_out_of_date_does_nothing(referee, form, file):
    first_tab = form("wait")
    second_tab = form("wait")
    referee.submit(first_tab, "go", {"text:days": "7"})
    after_one_wait = file.read_text(encoding="utf-8")
    assert "has changed" in referee.submit(second_tab, "go", {"text:days": "6"}).text
    assert file.read_text(encoding="utf-8") == after_one_wait


def test_it_is_the_referees_and_stays_in_the_workspace(referee, guest, file, workspace):
    assert guest.get("/downtime?file=crew.toml").status_code == 403
    (workspace.parent / "outside.toml").write_text(CREW)
    assert referee.get("/downtime?file=../outside.toml").status_code == 400
    file.write_text('ruleset = "starships"\nships = ["../outside.toml"]')
    assert "outside the workspace" in referee.get("/downtime?file=crew.toml").text


def test_real_dice_are_asked_for_one_roll_at_a_time(referee, form, file):
    def send(page, button, faces=""):
        hidden = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', page.text)
        return referee.post(page.url, data={**dict(hidden), "do": button, "faces": faces})

    trip = {"text:hours": "84", "text:route": "week"}
    page = referee.submit(form("trip"), "real", trip)
    assert "Astrogation check" in page.text
    page = send(page, "roll", "21")
    assert "cannot show 21" in page.text
    page = send(send(page, "roll", "2"), "back")
    last_roll = send(send(page, "roll", "20"), "roll", "19")
    assert "Dice so far: 20, 19." in last_roll.text
    assert file.read_text(encoding="utf-8") == CREW

    assert "Real dice: 20 19 18. Saved crew.toml" in send(last_roll, "roll", "18").text
    send(last_roll, "roll", "18")
    assert [entry.dice for entry in starkeel.logbook(file).entries] == [[20, 19, 18]]
    assert "Verified 1 entry" in referee.get("/downtime/logbook?file=crew.toml").text


def test_the_logbook_goes_where_its_fleet_goes(app, file, workspace):
    starkeel.downtime(file, "trip", {"hours": 1, "route": "day"}, seed=1)
    mover = FileMover(app.state.site.workspace, app.state.site.links)
    name = mover.rename("crew.toml", "ours", mover.usage("crew.toml").stamp)
    deleted = mover.delete(name, mover.usage(name).stamp)
    assert not list(workspace.glob("*.logbook"))
    mover.restore(deleted)
    assert len(starkeel.logbook(workspace / name).entries) == 1

"""Every form that changes something acts once, however it comes to be sent twice."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.responses import Response

from starkeel.campaign.campaign import Campaign
from starkeel.core.rulebook.rules import Rules
from starkeel.referee.game import Game
from starkeel.rulesets import ruleset
from starkeel.web.app import PAGES
from starkeel.web.handling import repeats
from starkeel.web.handling.repeats import Answers
from starkeel.web.rendering import templates

POSTED = [route.path for page in PAGES for route in page.router.routes if "POST" in route.methods]
YEAR = "/campaign/year?file=campaign.campaign"


def hidden_inputs(page):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text))


def one_after_the_other(send):
    return [send(), send()]


def at_once(send):
    gate = threading.Barrier(4)

    def send_with_the_rest(_):
        gate.wait()
        return send()

    with ThreadPoolExecutor(gate.parties) as pool:
        return list(pool.map(send_with_the_rest, range(gate.parties)))


@pytest.fixture(params=[one_after_the_other, at_once])
def repeatedly(request):
    return request.param


@pytest.fixture
def campaign(workspace):
    path = workspace / "campaign.campaign"
    Campaign.create(path, Rules.as_written(ruleset("guide")), sample=True)
    return lambda: Campaign(path)


@pytest.mark.parametrize("path", POSTED)
def test_no_route_can_act_before_it_is_known_to_be_no_repeat(referee, monkeypatch, path):
    monkeypatch.setattr(Answers, "answer_once", lambda *_: Response(status_code=299))
    assert referee.post(re.sub(r"\{\w+\}", "0", path)).status_code == 299


def test_every_posted_form_of_every_template_gets_a_ticket():
    for name in templates.list_templates():
        source, _, _ = templates.loader.get_source(templates, name)
        assert "formmethod" not in source, name
        for tag in re.findall(r"<form\b[^>]*>", source):
            if "method" in tag and "data-repeatable" not in tag:
                assert 'name="ticket"' in repeats.with_tickets(tag), name


@pytest.mark.parametrize(
    ("path", "do", "suffix"),
    [
        ("/campaign", "start", ".campaign"),
        ("/table", "start", ".game"),
        ("/edit?start=proposed:picket", "save", ".toml"),
    ],
)
def test_one_file_is_made_until_another_is_asked_for(
    referee, workspace, repeatedly, path, do, suffix
):
    form = referee.get(path)
    answers = repeatedly(lambda: referee.submit(form, do))
    assert len(list(workspace.glob(f"*{suffix}"))) == 1
    assert len({(answer.status_code, answer.url) for answer in answers}) == 1
    referee.submit(referee.get(path), do)
    assert len(list(workspace.glob(f"*{suffix}"))) == 2


def test_a_file_that_is_saved_twice_is_not_said_to_have_changed(referee, repeatedly):
    saved = referee.submit(referee.get("/edit?start=proposed:picket"), "save")
    for answer in repeatedly(lambda: referee.submit(saved, "save", {"text:notes": "New"})):
        assert "Saved in picket.toml" in answer.text


def test_one_year_is_played_and_nobody_is_told_that_nothing_was_done(referee, campaign, repeatedly):
    form = hidden_inputs(referee.get(YEAR)) | {"do": "turn 1"}
    for answer in repeatedly(lambda: referee.post(YEAR, data=form)):
        assert "Year 2" in answer.text
        assert "nothing was done" not in answer.text
    assert campaign().world().year == 2


def test_one_round_is_played(referee, workspace, repeatedly):
    table = referee.submit(referee.get("/table"), "start")
    form = hidden_inputs(table) | {"do": "resolve"}
    for answer in repeatedly(lambda: referee.post(table.url, data=form)):
        assert "nothing was done" not in answer.text
    assert Game(workspace / "battle.game").round == 1


def test_a_ledger_line_is_paid_once_for_each_form(referee, campaign, repeatedly):
    line = {
        "text:empire": "Terran Union",
        "text:currency": "EP",
        "text:amount": "100",
        "text:why": "A gift",
    }
    before = len(campaign().log.entries)
    for paid in (1, 2):
        form = referee.get("/campaign/edit?file=campaign.campaign&table=ledger")
        repeatedly(lambda form=form: referee.submit(form, "change", line))
        assert len(campaign().log.entries) == before + paid


def test_one_job_is_started(app, referee, repeatedly):
    form = referee.get("/prove")
    repeatedly(lambda: referee.submit(form, "simulate"))
    assert len(app.state.site.jobs.known) == 1


def test_other_contents_from_the_same_page_are_another_action(referee, workspace):
    form = referee.get("/edit?start=proposed:picket")
    for name in ("One", "Two"):
        referee.submit(form, "save", {"text:name": name})
    assert sorted(file.name for file in workspace.iterdir()) == ["one.toml", "two.toml"]


def test_a_download_is_made_afresh(referee, workspace):
    form = hidden_inputs(referee.submit(referee.get("/table"), "start"))
    before = referee.post("/table/export?file=battle.game", data=form).text
    Game(workspace / "battle.game").resolve()
    assert referee.post("/table/export?file=battle.game", data=form).text != before


def test_what_crashed_can_be_tried_again(referee, workspace, monkeypatch):
    form = referee.get("/table")
    with monkeypatch.context() as broken:
        broken.setattr(Game, "create", None)
        with pytest.raises(TypeError):
            referee.submit(form, "start")
    referee.submit(form, "start")
    assert (workspace / "battle.game").exists()

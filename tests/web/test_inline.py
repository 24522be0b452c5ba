"""In a browser there are no threads and no processes, and the whole app must still answer."""

import asyncio
import json
import multiprocessing.process
import threading

import httpx2
import pytest
from referee.games import duel

from starkeel.referee.exports import export
from starkeel.referee.game import Game
from starkeel.tasks.work import WorkStatus
from starkeel.tasks.worker import new_worker

SIDES = {"text:sides/0": "proposed:picket", "text:sides/1": "proposed:raider"}


@pytest.fixture(autouse=True)
def as_in_a_browser(monkeypatch):
    def refuse(thread_or_process):
        pytest.fail(f"{thread_or_process} was started")

    monkeypatch.setenv("STARKEEL_INLINE", "1")
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(multiprocessing.process.BaseProcess, "start", refuse)


@pytest.fixture
def send(app):
    """Send a request as the referee, straight to the app."""

    async def send(method, path, **contents):
        async with httpx2.AsyncClient(
            transport=httpx2.ASGITransport(app), base_url="http://127.0.0.1", follow_redirects=True
        ) as client:
            await client.post("/enter", data={"token": app.state.site.token})
            return await client.request(method, path, **contents)

    return lambda *request, **contents: asyncio.run(send(*request, **contents))


def test_every_tab_and_file_is_served(app, send):
    tabs = [tab.url for tab in app.state.site.tabs]
    for path in (*tabs, "/edit?start=proposed:picket", "/static/site.js", "/static/report.css"):
        assert send("GET", path).status_code == 200, path
    assert send("GET", "/nowhere").status_code == 404
    assert send("GET", "/table/game?file=gone.game").status_code == 400


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/prove", {**SIDES, "do": "odds"}),
        ("/prove", {**SIDES, "do": "fight"}),
        ("/prove", {**SIDES, "do": "simulate", "text:battles": "50"}),
        ("/lab", {"do": "balance", "text:budget": "60", "text:seconds": "1"}),
    ],
)
def test_a_job_is_done_by_the_time_its_page_comes(app, send, path, form):
    assert send("POST", path, data=form).url.path.startswith("/jobs/")
    (job,) = app.state.site.jobs.known.values()
    assert job.ended.is_set()
    assert job.error is None


def test_the_workshop_gives_odds_and_duels_and_saves(send, workspace):
    hull = {"name": "Skiff", "cost": 1, "hull": 1, "damage": "1", "hits_on": 4}
    game = {"text:title": "Skiffs", "json:hulls": json.dumps([hull])}
    assert "50.0%" in send("POST", "/workshop/edit", data=game | {"do": "save"}).text
    assert "Skiff wins" in send("POST", "/workshop/edit/later", data=game).text
    sides = {"text:sides/0": "skiffs:skiff", "text:sides/1": "skiffs:skiff"}
    assert (
        "Mean damage 0.50" in send("POST", "/prove?system=skiffs", data=sides | {"do": "odds"}).text
    )


def test_a_form_that_is_sent_twice_acts_once(send, workspace):
    for _ in range(2):
        assert (
            "Round 1" in send("POST", "/table", data={**SIDES, "do": "start", "ticket": "1"}).text
        )
    assert len(list(workspace.glob("*.game"))) == 1


def test_the_dice_of_a_large_upload_are_checked(send, workspace):
    game = Game.create(workspace / "duel.game", duel(apart=200))
    game.resolve()
    game.end()
    padded = export(game) + " " * 2_000_000
    assert "Verified: 1 round" in send("POST", "/check", files={"upload": ("a.json", padded)}).text


def test_work_that_runs_out_of_time_is_asked_to_stop():
    def work(reporter):
        while not reporter.stop.is_set():
            reporter.progress(0.5)
        return "so far"

    status = WorkStatus()
    new_worker().start(status, work, (), seconds=0)
    assert status.result == "so far"

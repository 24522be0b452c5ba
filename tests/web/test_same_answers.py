"""The command line, the Python API and the web app give the same answer to the same question."""

import io
import json
import re
import shutil
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import pytest
from discord_stand_in import stand_in

import starkeel
from starkeel.cli.wording import document_text
from starkeel.commands import function_modules
from starkeel.web.rendering import to_html

PICKET = "proposed:picket"
RAIDER = "proposed:raider"
LANCER = "proposed:lancer"
FILES = {
    "table.toml": 'ruleset = "proposed"\n[parts."Medium Energy Cannon"]\ndamage = 6\n',
    "rival.toml": 'ruleset = "proposed"\nhouse_rules = "table.toml"\nname = "Rival"\nlength = 50\n'
    'parts = ["Medium Energy Cannon"]\n',
    "boss.toml": 'ruleset = "proposed"\nlength = 20\nparts = ["Heavy Energy Cannon"]\n',
    "crew.toml": 'ruleset = "starships"\nships = ["starships:freighter"]\n',
}
ONE_STEP = "--steps 1 --seed 1 --workers 1"
ONE_STEP_FORM = {"more_options/steps": 1, "more_options/seed": 1}


class Question(NamedTuple):
    """One question, as each face asks it. With a `form`, the page's form is filled in and sent."""

    function: str
    arguments: list
    options: dict
    command_line: str
    page: str = ""
    form: dict | None = None


QUESTIONS = [
    Question("rules", ["loe"], {}, "rules loe"),
    Question("check", ["boss.toml"], {}, "check boss.toml"),
    Question("parts", ["proposed", "cannon"], {}, "parts proposed cannon", "/rules?word=cannon"),
    Question(
        "sheets",
        [PICKET, "rival.toml"],
        {"explain": True},
        f"sheet {PICKET} rival.toml --explain",
        f"/sheet?side={PICKET}&side=rival.toml&explain=true",
    ),
    Question(
        "odds",
        [PICKET, RAIDER],
        {"house_rules": "table.toml"},
        f"odds {PICKET} {RAIDER} --house-rules table.toml",
        "/prove",
        {"more_options/house_rules": "table.toml"},
    ),
    Question(
        "fight",
        [PICKET, RAIDER, LANCER],
        {"seed": 3, "trial": 2, "allies": [(1, 2)]},
        f"fight {PICKET} {RAIDER} {LANCER} --seed 3 --trial 2 --allies 1,2",
        "/prove",
        {"sides/2": LANCER, "seed": 3, "more_options/trial": 2, "more_options/allies/0": "1,2"},
    ),
    Question(
        "simulate",
        [PICKET, RAIDER],
        {"seed": 5, "battles": 500},
        f"simulate {PICKET} {RAIDER} --seed 5 --battles 500",
        "/prove",
        {"seed": 5, "battles": 500},
    ),
    Question(  # the opponent's house rules are adopted
        "optimize",
        ["proposed", 60],
        {"against": "rival.toml", "steps": 1, "seed": 1},
        f"optimize proposed --budget 60 --against rival.toml {ONE_STEP}",
        "/lab",
        {"budget": 60, "against/0": "rival.toml", **ONE_STEP_FORM},
    ),
    Question(
        "optimize",
        ["proposed", 500],
        {"minimize": "points", "require": "bay_capacity>=120", "steps": 1, "seed": 1},
        f"optimize proposed --budget 500 --minimize points --require bay_capacity>=120 {ONE_STEP}",
        "/lab",
        {
            "budget": 500,
            "against/0": None,
            "minimize": "points",
            "more_options/require/0": "bay_capacity>=120",
            **ONE_STEP_FORM,
        },
    ),
    Question(
        "balance",
        ["proposed", [30, 40]],
        {"compare": "table.toml", "steps": 1, "seed": 1},
        f"balance proposed --budget 30 40 --compare table.toml {ONE_STEP}",
        "/lab",
        {
            "budget": 30,
            "for_balance/other_budgets/0": 40,
            "for_balance/compare": "table.toml",
            **ONE_STEP_FORM,
        },
    ),
    Question(
        "logbook",
        ["crew.toml"],
        {},
        "campaign downtime crew.toml --log",
        "/downtime/logbook?file=crew.toml",
    ),
    Question(
        "downtime",
        ["crew.toml", "trip", {"hours": 84, "route": "week"}],
        {"seed": 1},
        "campaign downtime crew.toml trip hours=84 route=week --seed 1",
        "/downtime?file=crew.toml&activity=trip",
        {"hours": 84, "route": "week", "more_options/seed": 1},
    ),
]
# These change a game or a workspace, so each face is given a copy of its own.
HOSTING = {"host_schedule", "host_discord", "host_status", "host_advance"}
COMPARED_ON_COPIES = HOSTING | {"backup", "restore"}
# These speak in each face's own words, or write folders. Each has tests of its own.
NOT_COMPARED = {"demo", "new", "new_ruleset", "check_ruleset", "import_parts", "write_rulebook"}


def write_files():
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


def without_clock(text):
    return re.sub(r'in [\d.]+ s|"seconds": [\de.-]+', "", text)


def send_form(referee, question, button):
    page = referee.get(question.page)
    typed = {f"text:{key}": value for key, value in question.form.items() if value is not None}
    for key, value in question.form.items():
        if value is None:
            page = referee.submit(page, f"remove:{key}:0")
    return referee.submit(page, button, typed)


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.function)
def test_the_faces_agree(question, run, referee, app, workspace, monkeypatch):
    monkeypatch.setenv("STARKEEL_INLINE", "1")
    monkeypatch.chdir(workspace)
    write_files()
    result = getattr(starkeel, question.function)(*question.arguments, **question.options)
    files_after = Path("crew.toml").read_text(encoding="utf-8")

    # The command line, as text and as JSON.
    write_files()
    printed = run(*question.command_line.split()).out
    assert without_clock(printed) == without_clock(starkeel.report(result))
    write_files()
    printed = run(*question.command_line.split(), "--json").out
    lines = result.data() if question.function in ("check", "sheets") else [result.data()]
    assert without_clock(printed).splitlines() == [without_clock(json.dumps(x)) for x in lines]

    # The web app.
    write_files()
    if question.function == "downtime":
        assert to_html(result.document()) in send_form(referee, question, "go").text
        assert Path("crew.toml").read_text(encoding="utf-8") == files_after != FILES["crew.toml"]
    elif question.form:
        page = send_form(referee, question, question.function)
        job = app.state.site.jobs.known[page.url.path.removeprefix("/jobs/")]
        shown = document_text(job.result.document, "text")
        assert without_clock(shown) == without_clock(document_text(result.illustrated(), "text"))
        assert list(job.result.files) == result.files()
    elif question.page:
        assert to_html(result.document()) in referee.get(question.page).text


def test_the_faces_host_a_game_alike(run, referee, app, workspace):
    in_python, by_command, on_web = "python.game", "command.game", workspace / "web.game"
    starkeel.Game.create(in_python, [starkeel.load(PICKET), starkeel.load(RAIDER)]).give(0, {})
    shutil.copy(in_python, by_command)
    shutil.copy(in_python, on_web)
    page = "/hosting?file=web.game"

    def check_alike(status, *command_line):
        assert run("host", *command_line).out == starkeel.report(status)
        assert json.loads(run("host", "status", by_command, "--json").out) == status.data()
        assert starkeel.host_status(on_web) == status
        assert status.rule in referee.get(page).text
        assert status.waiting_for() in referee.get(page).text

    deadline = (datetime.now(UTC) + timedelta(days=3)).isoformat(timespec="minutes")
    version = re.search(r'name="version" value="(\w+)"', referee.get(page).text)[1]
    form = {"version": version, "when_ready": "on", "hours": "1.5", "deadline": deadline}
    referee.post(page, data={"do": "schedule", **form})
    status = starkeel.host_schedule(in_python, when_ready=True, hours=1.5, deadline=deadline)
    options = ["--when-ready", "--hours", "1.5", "--deadline", deadline]
    check_alike(status, "schedule", by_command, *options)
    check_alike(starkeel.host_status(in_python), "status", by_command)

    with stand_in() as first, stand_in() as second, stand_in() as third:
        referee.post(page, data={"do": "connect", "address": third.address})
        status = starkeel.host_discord(in_python, first.address)
        check_alike(status, "discord", by_command, second.address)

        while app.state.site.scheduler.posting.look():
            pass
        check_alike(starkeel.host_advance(in_python), "advance", by_command)
        assert first.messages == second.messages == third.messages != []


def test_the_faces_back_up_and_restore_alike(run, referee, workspace):
    def files_in(raw):
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            names = set(archive.namelist()) - {"starkeel-backup.txt"}
            return {name: archive.read(name).decode() for name in names}

    for name, text in FILES.items():
        (workspace / name).write_bytes(text.encode())
    made = starkeel.backup(workspace)
    assert run("backup", workspace, "all.zip").out == starkeel.report(made)
    for raw in (made.content, Path("all.zip").read_bytes(), referee.get("/backup/file").content):
        assert files_in(raw) == FILES

    for name in FILES:
        (workspace / name).unlink()
    restored = starkeel.restore("all.zip", "python")
    assert run("restore", "all.zip", "command").out == starkeel.report(restored)
    page = referee.post("/backup", files={"upload": ("all.zip", made.content)})
    assert to_html(restored.document()) in page.text
    for folder in (Path("python"), Path("command"), workspace):
        assert {path.name: path.read_text("utf-8") for path in folder.glob("*.toml")} == FILES


def test_every_command_is_compared():
    compared = {question.function for question in QUESTIONS} | COMPARED_ON_COPIES
    assert compared | NOT_COMPARED == set(function_modules())

"""Each limit that docs/web.md states is accepted, and one more is refused in words."""

import pytest

from starkeel.core.errors import Interrupted, Unusable
from starkeel.web.handling.context import redirect
from starkeel.web.jobs import job_list

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
DESIGN = 'ruleset = "proposed"\nname = "Padded"\nlength = 50\n#'


def test_bytes_in_a_request(guest):
    def post(size):
        return guest.post(
            "/edit/proposed/design", content=b"padding=".ljust(size, b"x"), headers=FORM
        )

    assert post(4_000_000).status_code == 200
    assert "limit of 4,000,000 bytes" in post(4_000_001).text


def test_inputs_in_a_form(guest):
    def post(count):
        return guest.post(
            "/edit/proposed/design", content="&".join(["padding=x"] * count), headers=FORM
        )

    assert post(50_000).status_code == 200
    assert "Too many fields" in post(50_001).text


@pytest.mark.parametrize("how", ["uploaded", "pasted"])
def test_bytes_in_a_design(guest, how):
    def send(size):
        text = DESIGN.ljust(size, "#")
        return guest.post(
            "/open",
            files={"upload": ("big.toml", text)} if how == "uploaded" else {"post": (None, text)},
        )

    assert "<h1>Padded</h1>" in send(1_000_000).text
    assert "limit" in send(1_000_001).text.partition('role="alert">')[2][:200]


def test_a_file_that_could_not_be_read_again_is_not_saved(referee, workspace):
    (workspace / "big.toml").write_text(DESIGN.ljust(999_999, "#"), encoding="utf-8", newline="")
    page = referee.submit(referee.get("/edit?file=big.toml"), "save", {"text:name": "Padded1"})
    assert "Too many bytes" in referee.submit(page, "save", {"text:name": "Padded12"}).text
    assert (workspace / "big.toml").stat().st_size == 1_000_000


def test_bytes_in_a_spreadsheet(referee):
    def send(size):
        sheet = "name,x,y\nFar,20,20\n".ljust(size, "\n")
        return referee.post(
            page.url,
            data={"do": "import", "entries": 1, "reason": "Found"},
            files={"upload": ("systems.csv", sheet)},
        )

    page = referee.post("/campaign", data={"do": "start"})
    assert "over the limit of 3 MB" in send(3_000_001).text
    assert "Far" in send(3_000_000).text


def test_characters_in_a_link():
    assert redirect("/".ljust(100_000, "x")).status_code == 303
    with pytest.raises(Unusable, match="100,000 characters"):
        redirect("/".ljust(100_001, "x"))


@pytest.mark.parametrize(
    ("path", "button", "key", "most"),
    [("/prove", "simulate", "battles", 100_000_000), ("/lab", "balance", "seconds", 600)],
)
def test_the_size_of_a_job(referee, path, button, key, most):
    form = referee.get(path)
    assert f"to {most:,}" in referee.submit(form, button, {f"text:{key}": most + 1}).text
    assert referee.submit(form, button, {f"text:{key}": most}).url.path.startswith("/jobs/")


def test_a_job_that_runs_out_of_time_is_cancelled(app, referee, monkeypatch):
    monkeypatch.setattr(job_list, "SECONDS", 0.5)
    referee.submit(referee.get("/lab"), "balance", {"text:seconds": 600})
    (job,) = app.state.site.jobs.known.values()
    assert job.ended.wait(120)
    assert job.cancelled.is_set()


def test_results_kept(app, referee):
    site = app.state.site
    for number in range(31):
        site.jobs.known[str(number)] = job_list.Job(
            "Old", "Simulate", "/prove", {}, id=str(number), error=Interrupted("Cancelled.")
        )
        site.jobs.known[str(number)].ended.set()
    referee.submit(referee.get("/prove"), "fight")
    assert "This result is gone" in referee.get("/jobs/0").text
    assert referee.get("/jobs/1").status_code == 200


@pytest.mark.parametrize(("most", "name"), [(2_000, "{:04}.toml"), (199, "{:04}/ship.toml")])
def test_files_and_folders_listed(referee, workspace, most, name):
    def add(number):
        (workspace / name.format(number)).parent.mkdir(exist_ok=True)
        (workspace / name.format(number)).touch()

    for number in range(most):
        add(number)
    full = referee.get("/").text
    add(most)
    over = referee.get("/").text
    assert (name.format(most - 1) in full, "only some are listed" in full) == (True, False)
    assert (name.format(most) in over, "only some are listed" in over) == (False, True)

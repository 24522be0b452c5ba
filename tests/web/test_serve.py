import contextlib
import socket
import subprocess
import sys
import time

import httpx2
from web.conftest import Visitor


@contextlib.contextmanager
def served(workspace, *options):
    """A client that has followed the printed link. Nothing more may be printed."""
    command = [
        sys.executable,
        "-m",
        "starkeel",
        "serve",
        workspace,
        "--port",
        "0",
        "--no-browser",
        *options,
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as serving:
        try:
            address, token = (
                next(line for line in serving.stdout if "http" in line).split()[-1].split("/enter#")
            )
            assert address.startswith("http://127.0.0.1:")
            with httpx2.Client(
                base_url=address, trust_env=False, follow_redirects=True, timeout=60
            ) as client:
                client.post("/enter", data={"token": token})
                yield client
        finally:
            serving.terminate()
        assert serving.stdout.read() == "Ctrl-C stops Starkeel.\n"


def test_the_printed_link_lets_the_referee_in_and_no_request_is_logged(tmp_path):
    with served(tmp_path / "new") as client:
        assert "Proving ground" in client.get("/").text
    assert (tmp_path / "new").is_dir()


def test_what_cannot_be_served_is_refused_in_words(run, write):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert (
            "cannot listen on 127.0.0.1, port"
            in run("serve", ".", "--port", taken.getsockname()[1]).err
        )
    assert "as the workspace" in run("serve", write("file", ""), "--port", 0).err
    assert "from 0 to 65,535" in run("serve", ".", "--port", 70_000).err
    assert "with no path" in run("serve", ".", "--public-url", "ships.test/x").err


def test_a_rule_system_from_a_folder_has_its_jobs_and_games(run_apart, workspace, referee):
    def done(path, button, changes=None):
        page = Visitor.submit(
            client, client.get(path, params={"system": "skiffs"}), button, changes
        )
        while "Cancel</button>" in page.text:
            time.sleep(0.2)
            page = client.get(page.url)
        return page

    run_apart("ruleset", "new", "skiffs")
    with served(workspace, "--ruleset-folder", "skiffs") as client:
        assert "Swivel" in client.get("/edit?start=skiffs:cutter").text
        assert "Next round" in done("/prove", "fight").text
        assert "Cannon" in done("/prove", "odds").text
        game = done("/table", "start").url
        assert (
            "The battle is over"
            in client.post(game, data={"do": "resolve", "entries": 1, "until": "end"}).text
        )
    assert (
        "which is not loaded. To load the folder of that name, name that folder when you start"
        in referee.get("/table/game", params=game.params).text
    )

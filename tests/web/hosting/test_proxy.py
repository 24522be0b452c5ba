"""The manual's recipe for Caddy, on this computer alone and with Caddy's own certificates."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import pytest

import starkeel
from starkeel import Game

MANUAL = Path(__file__).parents[3] / "docs/hosting.md"
ONLY_HERE = """{
admin off
local_certs
skip_install_trust
auto_https disable_redirects
default_bind 127.0.0.1
"""
pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="it needs `caddy` on the PATH")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(attempt):
    give_up = time.monotonic() + 90
    while True:
        try:
            return attempt()
        except (AssertionError, OSError, httpx2.TransportError):
            if time.monotonic() > give_up:
                raise
            time.sleep(0.1)


@pytest.fixture
def start():
    started = []

    def start(*command, **options):
        started.append(subprocess.Popen(command, text=True, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_a_game_runs_behind_caddy_and_outlasts_a_kill_and_a_backup(tmp_path, workspace, start):
    port = free_port()
    name = f"localhost:{free_port()}"
    recipe = re.search(r'title="Caddyfile"\n\{\n(.*?)```', MANUAL.read_text("utf-8"), re.DOTALL)[1]
    recipe = recipe.replace("ships.example.org", name).replace("8642", str(port))
    (tmp_path / "Caddyfile").write_text(ONLY_HERE + recipe)
    start(shutil.which("caddy"), "run", cwd=tmp_path, env={"HOME": str(tmp_path)})

    def serve(folder):
        options = ["--port", str(port), "--public-url", f"https://{name}", "--no-browser"]
        server = start(
            sys.executable, "-m", "starkeel", "serve", folder, *options, stdout=subprocess.PIPE
        )
        return server, next(line for line in server.stdout if "elsewhere" in line).split()[-1]

    def enter(link):
        (root,) = tmp_path.rglob("authorities/local/root.crt")
        trust = ssl.create_default_context(cafile=root)
        origin = {"Origin": f"https://{name}"}
        browser = httpx2.Client(
            base_url=f"https://{name}", headers=origin, verify=trust, trust_env=False, timeout=60
        )
        browser.follow_redirects = True
        address, token = link.split("#")
        door = address.removesuffix("/enter") + "/enter"
        assert browser.post(door, data={"token": token}).status_code == 200
        assert all(cookie.secure for cookie in browser.cookies.jar)
        return browser, address

    def send_orders(link):
        browser, address = enter(link)
        assert ">Sent<" in browser.post(address, data={"turn": "0", "do": "send"}).text

    server, referee_link = serve(workspace)
    wait_for(lambda: (tmp_path / ".local/share/caddy/pki/authorities/local/root.crt").stat())
    host, _ = wait_for(lambda: enter(referee_link))
    fleets = {"text:your_fleet": "proposed:picket", "text:their_fleet": "proposed:raider"}
    page = host.post("/friend", data={**fleets, "do": "start"})
    own, invitation = re.findall(r"/play/\w+#[\w-]+", page.text)
    assert f"https://{name}{invitation}" in page.text
    send_orders(f"https://{name}{own}")

    backup = host.get("/backup/file").content
    server.kill()
    server.wait()
    assert Game(workspace / "battle.game").waiting == [1]
    restored = tmp_path / "restored"
    starkeel.restore(backup, restored)
    serve(restored)
    wait_for(lambda: send_orders(f"https://{name}{invitation}"))

    def has_moved_on():
        assert Game(restored / "battle.game").round >= 1

    wait_for(has_moved_on)

    # A visitor is known by the address that Caddy saw, whatever they claim.
    host.cookies.clear()
    for number in range(4):
        claim = {"X-Forwarded-For": f"192.0.2.{number}"}
        host.post("/enter", content=bytes(3_900_000), headers=claim)
    assert host.get("/enter").status_code == 429

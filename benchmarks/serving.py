"""The web app's speed, against a server of its own on 127.0.0.1. It needs `chromium`, and takes two
minutes.
"""

import contextlib
import itertools
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
from playwright.sync_api import Page, sync_playwright
from workspaces import furnish, largest

import starkeel
from starkeel.rulesets import FIRST

CHANGES = 20
PLAYERS = 20
ACTIONS = 15
COUNT = ".key-count input"

# From the input event to the frame that shows the answer.
CHANGE = """(input, count) => new Promise((resolve) => {
  const [started, main] = [performance.now(), document.querySelector("#main")];
  new MutationObserver((_, observer) => {
    if (main.ariaBusy === "true") return;
    observer.disconnect();
    requestAnimationFrame(() => resolve((performance.now() - started) / 1000));
  }).observe(main, { attributeFilter: ["aria-busy"] });
  input.value = count;
  input.dispatchEvent(new Event("input", { bubbles: true }));
})"""

# From asking for the page to its first frame after loading, and its size.
LOADED = """() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() =>
  resolve([performance.now() / 1000,
           performance.getEntriesByType("navigation")[0].decodedBodySize]))))"""
LAST_ANSWER = """() => performance.getEntriesByType("resource")
  .findLast((each) => each.initiatorType === "fetch" && !each.name.endsWith("/offers"))
  .decodedBodySize"""


@contextlib.contextmanager
def serving(size: int = 0) -> Iterator[tuple[str, str]]:
    """The address, and the referee's token. The workspace is empty, or furnished at some times the
    usual size.
    """
    with tempfile.TemporaryDirectory() as folder:
        if size:
            furnish(Path(folder), size)
        command = [sys.executable, "-m", "starkeel", "serve", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                address, token = (
                    next(line for line in server.stdout if "#" in line).split()[-1].split("/enter#")
                )
                yield address, token
            finally:
                server.terminate()


def row(what: str, seconds: list[float]) -> None:
    median = statistics.median(seconds)
    slow = statistics.quantiles(seconds, n=10)[-1]
    print(f"| {what} | {1000 * median:.0f} ms | {1000 * slow:.0f} ms |", flush=True)


def changes(page: Page, selector: str, values: list[object]) -> list[float]:
    control = page.locator(selector).last
    seconds = []
    for value in values:
        seconds.append(control.evaluate(CHANGE, value))
        page.wait_for_selector("[data-later]", state="detached")
    return seconds


def designer(page: Page, address: str) -> None:
    for example in (largest(name, "design") for name in starkeel.ruleset_names()):
        page.goto(f"{address}/edit?start={example.reference}")
        row(
            f"A change to new totals, {example.reference}",
            changes(page, COUNT, [2, 3] * (CHANGES // 2)),
        )


def tour(
    page: Page, address: str, token: str, size: int
) -> Iterator[tuple[str, tuple[float, int]]]:
    """Seconds and bytes for each page and action, in each rule system."""

    def load(path: str) -> tuple[float, int]:
        assert page.goto(address + path).ok, path
        return tuple(page.evaluate(LOADED))

    def change(selector: str, *values: object) -> tuple[float, int]:
        return statistics.median(changes(page, selector, list(values))), page.evaluate(LAST_ANSWER)

    page.goto(f"{address}/enter#{token}")
    page.wait_for_url(f"{address}/")
    yield "The front page: 50 or 500 designs", load("/")
    yield "A campaign’s report: 100 or 1,000 ships", load("/campaign/year?file=large.campaign")
    for name in starkeel.ruleset_names():
        load(f"/edit?file={name}/design.toml")
        yield "A change to a design: its parts and crew once or ten times", change(COUNT, 2, 3, 2)
        yield (
            "Opening a fleet: 20 or 200 lines, 10 or 100 designs on offer",
            load(f"/edit?file={name}/fleet-0.toml"),
        )
        yield "A change to that fleet", change(COUNT, 2, 3, 2)
        sides = "&".join(f"side={name}/{number}.toml" for number in range(min(2 * size, 16)))
        yield "Comparing 2 or 16 designs", load(f"/sheet?{sides}")
        yield (
            "The referee’s table: 40 or 400 ships",
            load(f"/table/game?file={name}/wide.game&view=referee"),
        )
        yield "A player’s page in that game", load(f"/table/orders?file={name}/wide.game&side=0")
        load(f"/table/orders?file={name}/wide.game&side=0&plain=1")
        yield "A change in their plain form", change("#orders select:visible", "", "", "")
        yield (
            "A player’s report of up to 10 or 100 rounds of 10 ships",
            load(f"/table/orders?file={name}/long.game&side=0"),
        )
        fleets = {f"text:sides/{side}": f"{name}/fleet-{side}.toml" for side in (0, 1)}
        job = page.request.post(
            f"{address}/prove?system={name}", form=fleets | {"text:seed": "1", "do": "fight"}
        )
        page.goto(job.url)
        page.wait_for_selector("#replay")
        yield "The replay of a battle of 40 or 400 ships", load(job.url.removeprefix(address))


def sizes(page: Page) -> None:
    slowest: dict[str, dict[int, tuple[float, int]]] = {}
    for size in (1, 10):
        with serving(size) as (address, token):
            for what, cost in tour(page, address, token, size):
                slowest.setdefault(what, {})[size] = max(
                    cost, slowest.get(what, {}).get(size, cost)
                )
    print("\n| In the slowest rule system | Usual | Ten times |\n| --- | ---: | ---: |")
    for what, costs in slowest.items():
        print(
            f"| {what} |",
            *(
                f"{1000 * seconds:.0f} ms, {sent / 1000:,.0f} kB |"
                for seconds, sent in costs.values()
            ),
        )


def client(address: str, door: str, token: str) -> httpx2.Client:
    made = httpx2.Client(base_url=address, trust_env=False, follow_redirects=True, timeout=60)
    made.post(door, data={"token": token}).raise_for_status()
    return made


def play(player: httpx2.Client, seat: str) -> dict[str, list[float]]:
    """About once a second: look at the report, send orders, or change a design."""
    turn = re.search(r'name="turn" value="(\d+)"', player.get(seat).text)[1]
    design = {
        f"json:{k}": json.dumps(v)
        for k, v in starkeel.load(largest(FIRST, "design").reference).write().items()
    }
    actions = {
        "open their report": lambda: player.get(seat),
        "send orders": lambda: player.post(seat, data={"turn": turn, "do": "send"}),
        "change a design": lambda: player.post(
            f"/edit/{FIRST}/design", data=design, headers={"X-Quick": "yes"}
        ),
    }
    pauses = random.Random(seat)
    seconds = {what: [] for what in actions}
    for what in list(actions) * (ACTIONS // len(actions)):
        time.sleep(pauses.uniform(0, 2))
        seconds[what].append(actions[what]().raise_for_status().elapsed.total_seconds())
    return seconds


def crowd(address: str, token: str) -> None:
    referee = client(address, "/enter", token)
    fleet = largest(FIRST, "fleet").reference
    battle = {"text:sides/0": fleet, "text:sides/1": fleet, "do": "start"}
    tables = [referee.post("/table", data=battle).text for _ in range(PLAYERS // 2)]
    seats = dict(re.findall(r"(/play/\w+)#([\w-]+)", "\n".join(tables)))
    players = [client(address, f"{seat}/enter", secret) for seat, secret in seats.items()]
    job = referee.post(
        "/lab", data={"text:budget": "200", "text:seconds": "120", "do": "balance"}
    ).url
    with ThreadPoolExecutor(PLAYERS) as threads:
        timings = list(threads.map(play, players, seats))
    assert "Cancel<" in referee.get(job).text, "the search did not run throughout"
    referee.post(f"{job}/cancel")
    for what in timings[0]:
        seconds = list(itertools.chain.from_iterable(player[what] for player in timings))
        row(f"{len(players)} players {what}, during a search", seconds)


if __name__ == "__main__":
    print("| What | Median | Nine in ten |\n| --- | ---: | ---: |")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking"]
        page = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=flags
        ).new_page()
        with serving() as (address, token):
            designer(page, address)
            crowd(address, token)
        sizes(page)

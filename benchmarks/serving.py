"""The web app's speed, against a server of its own on 127.0.0.1. It needs `chromium`, and takes under a minute."""

import contextlib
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

import httpx
from playwright.sync_api import sync_playwright

import starkeel
from starkeel.rulesets import FIRST
from starkeel.web.workspace import Item, examples

CHANGES, PLAYERS, ACTIONS = 20, 20, 15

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


@contextlib.contextmanager
def serving() -> Iterator[tuple[str, str]]:
    """The address, and the referee's token."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "starkeel", "serve", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                address, token = next(line for line in server.stdout if "#" in line).split()[-1].split("/enter#")
                yield address, token
            finally:
                server.terminate()


def row(what: str, seconds: list[float]) -> None:
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1]
    print(f"| {what} | {1000 * median:.0f} ms | {1000 * slow:.0f} ms |", flush=True)


def largest(name: str, kind: str) -> Item:
    def size(item: Item) -> int:
        side = starkeel.load(item.reference)
        return len(side.parts if kind == "design" else side.berths)

    return max((item for item in examples(starkeel.ruleset(name)) if item.kind == kind), key=size)


def designer(address: str) -> None:
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        for example in (largest(name, "design") for name in starkeel.ruleset_names()):
            page.goto(f"{address}/edit?start={example.reference}")
            count, seconds = page.get_by_label("Count").last, []
            for number in range(CHANGES):
                seconds.append(count.evaluate(CHANGE, 2 + number % 2))
                page.wait_for_selector("#offers:not([data-later])")
            row(f"A change to new totals, {example.reference}", seconds)


def client(address: str, door: str, token: str) -> httpx.Client:
    made = httpx.Client(base_url=address, trust_env=False, follow_redirects=True, timeout=60)
    made.post(door, data={"token": token}).raise_for_status()
    return made


def play(player: httpx.Client, seat: str) -> dict[str, list[float]]:
    """About once a second: look at the report, send orders, or change a design."""
    turn = re.search(r'name="turn" value="(\d+)"', player.get(seat).text)[1]
    design = {f"json:{k}": json.dumps(v) for k, v in starkeel.load(largest(FIRST, "design").reference).write().items()}
    actions = {
        "open their report": lambda: player.get(seat),
        "send orders": lambda: player.post(seat, data={"turn": turn, "do": "send"}),
        "change a design": lambda: player.post(f"/edit/{FIRST}/design", data=design, headers={"X-Quick": "yes"}),
    }
    pauses, seconds = random.Random(seat), {what: [] for what in actions}
    for what in list(actions) * (ACTIONS // len(actions)):
        time.sleep(pauses.uniform(0, 2))
        seconds[what].append(actions[what]().raise_for_status().elapsed.total_seconds())
    return seconds


def crowd(address: str, token: str) -> None:
    referee, fleet = client(address, "/enter", token), largest(FIRST, "fleet").reference
    battle = {"text:sides/0": fleet, "text:sides/1": fleet, "do": "start"}
    tables = [referee.post("/table", data=battle).text for _ in range(PLAYERS // 2)]
    seats = dict(link for table in tables for link in re.findall(r"(/play/\w+)#([\w-]+)", table))
    players = [client(address, f"{seat}/enter", secret) for seat, secret in seats.items()]
    job = referee.post("/lab", data={"text:budget": "200", "text:seconds": "120", "do": "balance"}).url
    with ThreadPoolExecutor(PLAYERS) as threads:
        timings = list(threads.map(play, players, seats))
    assert "Cancel<" in referee.get(job).text, "the search did not run throughout"
    referee.post(f"{job}/cancel")
    for what in timings[0]:
        row(f"{len(players)} players {what}, during a search", [each for one in timings for each in one[what]])


if __name__ == "__main__":
    print("| What | Median | Nine in ten |\n| --- | ---: | ---: |")
    with serving() as (address, token):
        designer(address)
        crowd(address, token)

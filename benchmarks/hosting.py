"""Fifty games that run by themselves, with 200 players: `python benchmarks/hosting.py [SECONDS]`.

Every player's page polls as a browser's does, and now and then they reload it and send orders. The
server is timed so, and again while one visitor asks for all that they can. Then it is killed as
orders pour in, and each order that it called sent is looked for. By default, each timing lasts
a minute.
"""

import asyncio
import contextlib
import itertools
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import httpx2
import psutil
from serving import row

import starkeel
from starkeel.web.workspace.folder import Workspace
from starkeel.web.workspace.player_links import COOKIE, PlayerLink, PlayerLinks

GAMES = 50
SIDES = 4
SHIPS = 5  # on a side
SECONDS = int(sys.argv[1]) if sys.argv[1:] else 60
POLL_SECONDS = 5
POLLS_PER_VISIT = 6  # so that everybody sends orders twice a minute
KILLS = 3
ORDERS_BEFORE_KILL = 30


def furnish(folder: Path) -> list[PlayerLink]:
    links = PlayerLinks(Workspace(folder))
    systems = itertools.cycle(starkeel.ruleset_names())
    for number in range(GAMES):
        system = starkeel.ruleset(next(systems))
        designs = itertools.cycle(starkeel.design(f"{system.id}:{name}") for name in system.demo)
        fleets = [starkeel.Fleet.of(next(designs), SHIPS) for _ in range(SIDES)]
        path = folder / f"{number}.game"
        links.invite_all(path.name, starkeel.Game.create(path, fleets))
        starkeel.host_schedule(path, when_ready=True, hours=24)
    return links.all()


@contextlib.contextmanager
def serving(folder: Path) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "starkeel", "serve", folder, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            line = next(line for line in server.stdout if "#" in line)
            yield line.split()[-1].partition("/enter#")[0], psutil.Process(server.pid)
        finally:
            server.kill()


def client(address: str, **options: object) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        base_url=address, trust_env=False, timeout=60, verify=False, **options
    )


def found(pattern: str, page: httpx2.Response) -> str:
    match = re.search(pattern, page.text)
    return match[1] if match else ""


async def send_orders(browser: httpx2.AsyncClient, link: PlayerLink, page: httpx2.Response):
    inputs = {name: found(rf'name="{name}" value="(\w*)"', page) for name in ("turn", "seen")}
    return await browser.post(link.url, data={**inputs, "do": "send"})


async def play(address: str, link: PlayerLink, until: float, times: dict[str, list[float]]) -> None:
    chance = random.Random(f"{link.file} {link.side}")
    polls = chance.randrange(POLLS_PER_VISIT)
    news = ""

    def note(what: str, answer: httpx2.Response) -> str:
        times[what].append(answer.raise_for_status().elapsed.total_seconds())
        return found(r'data-news="([^"]*)"', answer) or news

    async with client(address, cookies={COOKIE: link.token}) as browser:
        await asyncio.sleep(chance.uniform(0, POLL_SECONDS * POLLS_PER_VISIT / 2))
        while time.monotonic() < until:
            polls += 1
            if polls % POLLS_PER_VISIT:
                answer = await browser.get(link.url, headers={"X-News": news})
                news = note("a poll" if answer.status_code == 204 else "a page", answer)
            else:
                page = await browser.get(link.url)
                note("a page", page)
                news = note("sending orders", await send_orders(browser, link, page))
            await asyncio.sleep(POLL_SECONDS)


async def pester(address: str, until: float, statuses: Counter[int]) -> None:
    """One of a visitor's many tabs, which asks for a long page again and again."""
    async with client(address) as browser:
        while time.monotonic() < until:
            answer = await browser.get("/rules?system=guide")
            statuses[answer.status_code] += 1
            await asyncio.sleep(0.1)


async def crowd(address: str, links: list[PlayerLink], tabs: int) -> None:
    until = time.monotonic() + SECONDS
    times: dict[str, list[float]] = defaultdict(list)
    statuses: Counter[int] = Counter()
    players = [play(address, link, until, times) for link in links]
    await asyncio.gather(*players, *(pester(address, until, statuses) for _ in range(tabs)))
    meanwhile = f", while a visitor is refused {statuses[429]:,} times" if tabs else ""
    for what, seconds in sorted(times.items()):
        row(f"{len(links)} players, {what} ({len(seconds)} times){meanwhile}", seconds)


async def send_until_killed(
    address: str, server: psutil.Process, links: list[PlayerLink]
) -> list[tuple[PlayerLink, int]]:
    """Everybody sends orders at once. Returns those that were called sent, with their round."""
    sent = []

    async def send(link: PlayerLink) -> None:
        with contextlib.suppress(httpx2.TransportError):
            async with client(address, cookies={COOKIE: link.token}) as browser:
                page = await browser.get(link.url)
                answer = await send_orders(browser, link, page)
                if ">Sent<" in answer.text and ">Sent<" not in page.text:
                    sent.append((link, int(found(r'data-draft="[^"]* round (\d+)"', page))))
                    if len(sent) == ORDERS_BEFORE_KILL:
                        server.kill()

    await asyncio.gather(*map(send, links))
    return sent


async def kill_amid_orders(folder: Path, links: list[PlayerLink]) -> None:
    sent = []
    for _ in range(KILLS):
        with serving(folder) as (address, server):
            sent += await send_until_killed(address, server, links)

    # No deadline has passed, so a round is played only if all of its orders were kept.
    lost = 0
    for link, round in sent:
        game = starkeel.Game(folder / link.file)
        if game.round < round and game.orders(link.side) is None:
            lost += 1
    print(f"\nKilled {KILLS} times: of {len(sent)} orders that were called sent, {lost} are lost.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        links = furnish(folder)
        print("| What | Median | Nine in ten |\n| --- | ---: | ---: |")
        with serving(folder) as (address, server):
            asyncio.run(crowd(address, links, tabs=0))
            busy = sum(server.cpu_times()[:2]) / SECONDS
            asyncio.run(crowd(address, links, tabs=20))
        rounds = sum(starkeel.Game(path).round for path in folder.glob("*.game"))
        print(f"\nThe games played {rounds} rounds. The players kept {busy:.0%} of a core busy.")
        asyncio.run(kill_amid_orders(folder, links))

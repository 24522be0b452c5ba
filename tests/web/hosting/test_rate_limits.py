import asyncio
import re

import httpx2
import pytest

from starkeel.web import rate_limits
from starkeel.web.rate_limits import Allowance, RateLimits


@pytest.fixture
def browser_at(app, monkeypatch):
    """Make a client with a network address, which reaches the app through no socket."""
    monkeypatch.setattr(rate_limits, "LONGEST_DELAY", 0)
    limited = RateLimits(app)

    def browser_at(host, **options):
        transport = httpx2.ASGITransport(limited, client=(host, 1))
        return httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1:8642", **options)

    return browser_at


async def use_up_share(browser, path="/enter"):
    """Send large requests until one is refused."""
    for _ in range(10):
        answer = await browser.post(path, content=bytes(3_900_000))
        if answer.status_code == 429:
            return answer
    return None


def test_an_allowance_grows_back_up_to_its_limit_and_no_further():
    allowance = Allowance(most=10, per_second=2)
    allowance.use(10, now=1000)
    assert allowance.delay(1000) == 0
    allowance.use(4, now=1000)
    assert [allowance.delay(now) for now in (1000, 1001, 1002)] == [2, 1, 0]
    allowance.use(12, now=5000)
    assert allowance.delay(5000) == 1


def test_a_greedy_visitor_is_refused_and_nobody_else_is(browser_at, referee):
    table = referee.submit(referee.get("/table"), "start")
    seat, token = re.search(r"(/play/\w+)#([\w-]+)", table.text).groups()

    async def visit():
        refusal = await use_up_share(browser_at("192.0.2.1"))
        assert int(refusal.headers["Retry-After"]) > 1
        assert "nothing was done" in refusal.text
        pretender = browser_at("192.0.2.1", cookies={"starkeel-seat": "made-up"})
        assert (await pretender.get(seat)).status_code == 429
        assert (await browser_at("192.0.2.2").get("/enter")).status_code == 200
        player = browser_at("192.0.2.1", cookies={"starkeel-seat": token})
        assert (await player.get(seat)).status_code == 200
        assert await use_up_share(player, seat)
        assert not await use_up_share(browser_at("192.0.2.1", cookies=referee.cookies))

    asyncio.run(visit())


def test_the_addresses_of_one_household_have_one_share(browser_at):
    async def visit():
        await use_up_share(browser_at("2001:db8:0:1::1"))
        assert (await browser_at("2001:db8:0:1::2").get("/enter")).status_code == 429
        assert (await browser_at("2001:db8:0:2::1").get("/enter")).status_code == 200

    asyncio.run(visit())


def test_slow_senders_fill_only_their_own_share_and_are_cut_off(browser_at, monkeypatch):
    monkeypatch.setattr(rate_limits, "SENDING_SECONDS", 1)

    async def never():
        await asyncio.Event().wait()
        yield b""

    async def visit():
        slow = browser_at("192.0.2.1", headers={"Content-Length": "5"})
        sending = [asyncio.create_task(slow.post("/enter", content=never())) for _ in range(15)]
        await asyncio.sleep(0)
        assert (await browser_at("192.0.2.2").get("/enter")).status_code == 200
        statuses = [answer.status_code for answer in await asyncio.gather(*sending)]
        assert sorted(statuses) == [408] * 12 + [429] * 3

    asyncio.run(visit())

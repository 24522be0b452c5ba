"""The static site in Chromium: `python benchmarks/visiting.py SITE_FOLDER`.

The host is Python's file server on this computer, so the times leave out the network. Each time is
by the clock, with the processor time of all the browser's processes beside it.
"""

import contextlib
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import Frame, Page, Playwright, sync_playwright

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from web.on_site import FileHost, hosted

DESIGN = "#/edit?start=proposed:picket"
CHANGES = 15
PAUSE_MS = 1000  # as a person would, between one thing and the next
# Types a length, and waits for the frame after the new price.
ONE_CHANGE = """async (length) => {
  const box = document.getElementById("at-length");
  const price = () => document.querySelector(".price").textContent;
  const before = price();
  const started = performance.now();
  box.value = length;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  while (price() === before) await new Promise(requestAnimationFrame);
  return performance.now() - started;
}"""


def browser_processes() -> list[psutil.Process]:
    return [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]


def processor_seconds() -> float:
    return sum(sum(each.cpu_times()[:2]) for each in browser_processes())


@contextlib.contextmanager
def timed(what: str) -> Iterator[None]:
    used = processor_seconds()
    started = time.perf_counter()
    yield
    seconds = time.perf_counter() - started
    print(f"{what:44} {seconds:6.2f} s   (processor {processor_seconds() - used:.2f} s)")


def print_memory(when: str) -> None:
    """That of the processes which run pages and their workers, without what they share."""
    renderers = [
        each for each in browser_processes() if "--type=renderer" in " ".join(each.cmdline())
    ]
    size = sum(each.memory_full_info().uss for each in renderers)
    print(f"{'Memory, ' + when:44} {size / 1e6:6.0f} MB")


@contextlib.contextmanager
def new_browser(playwright: Playwright, profile: str) -> Iterator[Page]:
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    options = ["--disable-background-networking"]
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=program, args=options
    ) as browser:
        browser.set_default_timeout(300_000)
        browser.pages[0].wait_for_timeout(2 * PAUSE_MS)
        yield browser.pages[0]


def open_designer(page: Page, host: FileHost, visit: str) -> Frame:
    with timed(f"{visit}: the designer is usable"):
        page.goto(host.address + DESIGN, wait_until="commit")
        page.locator("#frame").wait_for()
        frame = page.frame("starkeel")
        frame.locator("#catalogue .offer").first.wait_for()
    painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    print(f"{visit + ': the front page is readable':44} {painted / 1000:6.2f} s")
    return frame


def measure_changes(frame: Frame) -> None:
    times = []
    for number in range(CHANGES):
        frame.wait_for_timeout(PAUSE_MS)
        times.append(frame.evaluate(ONE_CHANGE, str(130 + 10 * number)))
    usual = statistics.median(times)
    print(f"{'A change: median, and slowest':44} {usual:6.0f} ms, {max(times):.0f} ms")


def measure_duels(frame: Frame, host: FileHost, run: str) -> None:
    frame.goto(f"{host.address}app/prove?system=proposed")
    frame.get_by_label("Battles", exact=True).fill("100000")
    frame.wait_for_timeout(5 * PAUSE_MS)
    with timed(f"100,000 duels, plans searched, {run}"):
        frame.get_by_role("button", name="Simulate", exact=True).click()
        frame.locator("#result").get_by_text("100,000 battles").first.wait_for()


def measure_every_core(frame: Frame, host: FileHost) -> None:
    frame.goto(f"{host.address}app/prove?system=proposed")
    frame.get_by_label("Battles", exact=True).fill("100000000")
    frame.get_by_role("button", name="Simulate", exact=True).click()
    frame.locator("#waiting").get_by_text(re.compile(r"^([5-9]|\d\d)% done")).wait_for()
    print_memory("simulating on every core")


def main(folder: Path) -> None:
    with (
        hosted(folder) as host,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,
    ):
        with new_browser(playwright, profile) as page:
            open_designer(page, host, "First visit")
            print(f"{'First visit: transferred':44} {host.bytes_sent / 1e6:6.2f} MB")
        with new_browser(playwright, profile) as page:
            frame = open_designer(page, host, "Later visit")
            measure_changes(frame)
            print_memory("in the designer")
            for run in ("first run", "second run"):
                measure_duels(frame, host, run)
            print_memory("after simulating")
            measure_every_core(frame, host)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

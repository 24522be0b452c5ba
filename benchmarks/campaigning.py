"""How long a referee waits for a year of a large campaign: `python benchmarks/campaigning.py`."""

import itertools
import shutil
import tempfile
import time
from pathlib import Path

from measure import best, starkeel

import starkeel as api
from starkeel.campaign.campaign import Campaign
from starkeel.campaign.reports.contents import forecast_data
from starkeel.core.rulebook.rules import Rules
from starkeel.files.spreadsheets.csv_files import write_csv
from starkeel.files.spreadsheets.files import Spreadsheet

EMPIRES = 12
SHIPS = 1_000
FLEET = 4
SYSTEMS = 144
CLASSES = ("kestrel", "corsair", "aerie", "pathfinder", "warden", "shade", "bulwark", "maul")


def _sheet(table: str, rows: list[dict[str, str | int]]) -> Spreadsheet:
    return Spreadsheet(table, write_csv(list(rows[0]), rows))


def large_campaign(path: Path, ship_count: int = SHIPS) -> Campaign:
    """Nobody is hostile, so nothing is fought. Fleets are mixed and under way, and hardly two ships
    are alike.
    """
    names = [f"Empire {number}" for number in range(EMPIRES)]
    traits = {
        "hardiness": 4,
        "reflexes": 3,
        "focus": 3,
        "analytical": 2,
        "income_ep": 9_000,
        "income_ip": 500,
    }
    systems = [
        {
            "name": f"Star {n}",
            "x": n % 12 * 3,
            "y": n // 12 * 3,
            "owner": names[n // 12],
            "shipyard": "yes",
        }
        for n in range(SYSTEMS)
    ]
    ships = [
        {"empire": names[n // FLEET % EMPIRES], "name": f"Ship {n}", "class": CLASSES[n % 7]}
        | {
            "fleet": f"Fleet {n // FLEET}",
            "system": f"Star {n // FLEET % SYSTEMS}",
            "hull_lost": n % 13,
        }
        for n in range(ship_count)
    ]
    campaign = Campaign.create(path, Rules.as_written(api.ruleset("guide")))
    classes = [
        {"empire": empire, "name": design, "design": design}
        for empire, design in itertools.product(names, CLASSES)
    ]
    sheets = [
        _sheet("empires", [{"name": name, **traits} for name in names]),
        _sheet("systems", systems),
        _sheet("classes", classes),
        _sheet("ships", ships),
    ]
    campaign.take(sheets, "a benchmark")
    for number, (name, empire) in enumerate(campaign.world().empires.items()):
        courses = {
            fleet.name: {"course": [f"Star {n * 7 % SYSTEMS}"]}
            for n, fleet in enumerate(empire.fleets)
        }
        campaign.give(
            name, {"fleets": courses, "build": [{"class": "kestrel", "at": f"Star {number * 12}"}]}
        )
    return campaign


def turn_seconds(folder: Path) -> float:
    """The whole `campaign turn` command, for 12 empires with 1,000 ships."""
    ready = folder / "ready.campaign"
    played = folder / "played.campaign"
    large_campaign(ready)

    def turn() -> None:
        shutil.copy(ready, played)
        starkeel("campaign", "turn", played, 1)

    return best(turn)


def player_seconds(campaign: Campaign) -> tuple[float, float]:
    """The processor's time for the years of one tapped course, and for one offline page."""
    world = campaign.world()
    name = next(iter(world.empires))
    start = time.process_time()
    forecast_data(world, name, campaign.given(world)[name])
    foreseen = time.process_time()
    api.empire_page(campaign, name)
    return foreseen - start, time.process_time() - foreseen


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        print(f"A year: {turn_seconds(Path(temporary)):.2f} s")
        course, page = player_seconds(Campaign(Path(temporary) / "ready.campaign"))
        print(f"A course's years: {course:.2f} s. An offline page: {page:.2f} s")

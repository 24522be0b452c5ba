"""Whatever is read ends in a campaign that plays on, or in a refusal that changes nothing."""

import contextlib
import csv
import io
import random

import pytest

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.records.tables import TABLES
from starkeel.campaign.reports import contents, documents, map_picture
from starkeel.core.errors import StarkeelError
from starkeel.files.spreadsheets.files import Spreadsheet

CELLS = [
    *(
        "",
        "0",
        "-1",
        "1",
        "2",
        "7",
        "1000000",
        "9" * 5000,
        "1,5",
        "²",
        "٣",
        "yes",
        "no",
        "=1+1",
        '"',
        "\0",
        "a\nb",
    ),
    *(
        "Sol",
        "Terran Union",
        "Vael Clans",
        "Resolve",
        "Harrier",
        "Home Fleet",
        "Kestrel",
        "kestrel",
        "loe:resolute",
    ),
    *(
        "Core=1",
        "Core=99",
        "Life1=3, FTL1=2",
        "=",
        "ram=always",
        '"3, 4", Sol',
        "Upkeep",
        "Core",
        "x" * 300,
    ),
]
SCRAPS = ['"', ",", ";", "\t", "\r", "\n", "\ufeff", "\0", "'", "=", ""]


def spoiled(text, dice):
    header, *rows = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    for _ in range(dice.randint(1, 2)):
        dice.choice(rows)[dice.randrange(len(header))] = dice.choice(CELLS)
    file = io.StringIO()
    csv.writer(file, delimiter=dice.choice(",;\t")).writerows([header, *rows])
    text = file.getvalue()
    at = dice.randrange(file.tell())
    return text[:at] + dice.choice(SCRAPS) + text[at + 1 :] if dice.random() < 0.2 else text


def play_on(campaign):
    contents.turn_data(campaign, campaign.turn(campaign.world().year, preview=True), preview=False)
    map_picture.picture(data := campaign.report_data(None))
    documents.report(data)
    return campaign.export()


@pytest.mark.parametrize("table", TABLES)
def test_a_spoiled_sheet_is_taken_or_refused_whole(sample, table):
    sample.turn(1)
    sample.edit(
        "queue",
        {"empire": "Terran Union", "position": "1", "class": "Kestrel", "at": "Sol"},
        "a plan",
    )
    text = sample.export()[table]
    dice = random.Random(table)
    refused = 0
    for _ in range(30):
        saved = sample.store.path.read_bytes()
        try:
            done = sample.take([Spreadsheet("sheet.csv", spoiled(text, dice))], "a test")
        except StarkeelError:
            refused += 1
            assert sample.store.path.read_bytes() == saved
            continue
        if done != "Nothing has changed.":
            again = [Spreadsheet(*pair) for pair in play_on(sample).items()]
            assert sample.take(again, "its own export") == "Nothing has changed."
            sample.undo()
    assert refused


def test_a_damaged_file_is_refused_or_reads_as_it_did(sample, tmp_path):
    sample.turn(1)
    sample.give("Terran Union", {"fleets": {"Home Fleet": {"course": ["Barnard"]}}})
    saved = sample.store.path.read_bytes()
    sheets = sample.export()
    dice = random.Random(1)
    read = []
    filled = [at for at, byte in enumerate(saved) if byte]
    for number in range(80):
        at = dice.choice(filled)
        rest = saved[at + 1 :] if number % 8 else b""
        (path := tmp_path / f"{number}.campaign").write_bytes(saved[:at] + dice.randbytes(1) + rest)
        with contextlib.suppress(StarkeelError):
            read.append(play_on(Campaign(path)))
    assert 0 < len(read) < 80
    assert all(each == sheets for each in read)

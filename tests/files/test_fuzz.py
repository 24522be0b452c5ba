"""A spoiled scenario, list, game, workbook or backup is soon read, or refused in words."""

import io
import tomllib
import zipfile
from importlib import resources
from random import Random

import pytest
from fuzzing import altered, garbled, outcome

import starkeel
from starkeel.campaign.campaign import Campaign
from starkeel.core.rulebook.rules import Rules
from starkeel.files.backups import zip_of
from starkeel.files.inputs import load_any
from starkeel.files.loading import Loader
from starkeel.files.no_code import read_no_code, rules_code
from starkeel.files.spreadsheets.files import Spreadsheet
from starkeel.nocode.checking import read_game
from starkeel.rulesets import ruleset_names

TRIES = 30
BOTH = {"read", "refused"}
LISTS = [
    "Name: Wasp\nLength: 70m\n2x Medium Energy Cannon\n- Reinforced Hull (1)",
    "[b]Ruleset:[/b] loe\nHull: small warship\nName = Lark",
    "**Name:** Mule\nRules: starships\nTonnage: 1,000 tons\nNotes: slow",
]


def texts_in(package, folder):
    files = sorted((resources.files(package) / folder).iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".toml")]


def with_a_garbled_part(raw, random):
    """The zip is whole, so that its reader gets as far as the contents."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(file, "w") as new:
        chosen = random.choice(old.namelist())
        for name in old.namelist():
            text = old.read(name).decode()
            new.writestr(name, garbled(text, random) if name == chosen else text)
    return file.getvalue()


def with_a_changed_byte(raw, random):
    place = random.randrange(len(raw))
    return raw[:place] + random.randbytes(1) + raw[place + 1 :]


@pytest.mark.parametrize("name", ruleset_names())
def test_scenarios(name):
    random = Random(name)
    found = set()
    for text in texts_in(f"starkeel.rulesets.{name}", "scenarios"):
        load_any(Loader(), text)  # the rule system's own data is not part of the cap
        for _ in range(TRIES):
            found.add(outcome(load_any, Loader(), garbled(text, random)))
            found.add(outcome(load_any, Loader(), dict_of(altered(tomllib.loads(text), random))))
    assert found == BOTH


def dict_of(data):
    return data if isinstance(data, dict) else {"sides": data}


@pytest.mark.parametrize("text", LISTS, ids=["plain", "bbcode", "markdown"])
def test_typed_lists(text):
    starkeel.load(text)
    random = Random(text)
    found = {outcome(Loader().pasted, garbled(text, random)) for _ in range(5 * TRIES)}
    assert found == BOTH


def test_games_without_code():
    random = Random(1)
    found = set()
    for text in texts_in("starkeel.nocode", "games"):
        code = rules_code(read_no_code(text, "the game", "fuzzed"))
        for _ in range(TRIES):
            found.add(outcome(read_no_code, garbled(text, random), "the game", "fuzzed"))
            found.add(outcome(read_no_code, garbled(code, random), "the code", "fuzzed"))
            found.add(outcome(read_game, dict_of(altered(tomllib.loads(text), random))))
    assert found == BOTH


@pytest.mark.parametrize("spoil", [with_a_garbled_part, with_a_changed_byte])
def test_workbooks(tmp_path, spoil):
    rules = Rules.as_written(starkeel.ruleset("guide"))
    campaign = Campaign.create(tmp_path / "sample.campaign", rules, sample=True)
    whole = campaign.export_workbook()
    random = Random(2)
    found = set()
    for _ in range(TRIES):
        before = campaign.store.path.read_bytes()
        sheet = Spreadsheet("book.xlsx", spoil(whole, random))
        result = outcome(campaign.take, [sheet], "a test")
        assert result == "read" or campaign.store.path.read_bytes() == before
        found.add(result)
    assert found == BOTH


@pytest.mark.parametrize("spoil", [with_a_garbled_part, with_a_changed_byte])
def test_backups(tmp_path, spoil):
    whole = zip_of({"wasp.toml": LISTS[0].encode(), "fleet/lark.toml": LISTS[1].encode()})
    random = Random(3)
    for number in range(5 * TRIES):
        workspace = tmp_path / str(number)
        workspace.mkdir()
        if outcome(starkeel.restore, spoil(whole, random), workspace) == "refused":
            assert not list(workspace.iterdir())
    assert all(each.name.isdigit() for each in tmp_path.iterdir())

"""Each stated limit is accepted, and one more is refused by name."""

import pytest

import starkeel
from starkeel import Fleet, Unusable
from starkeel.core import limits
from starkeel.core.dice import parse_dice
from starkeel.engine.matchup import Matchup
from starkeel.files import codes
from starkeel.files.loading import Loader
from starkeel.files.toml.source import decode

GUN = "Medium Energy Cannon"
BLOCK = '```\nruleset = "proposed"\nlength = 10\n```\n'


def ship(*parts, **fields):
    return starkeel.design({"ruleset": "proposed", "length": 10**7, "parts": list(parts), **fields})


def guns(count):
    return ship({"part": GUN, "count": count})


def fleet_of(count):
    return starkeel.load(
        {"ruleset": "proposed", "ships": [{"design": "proposed:dart", "count": count}]}
    )


def stop(done):
    raise KeyboardInterrupt


CASES = {
    "file": (limits.FILE_BYTES, lambda n: decode(b"#" * n, "a.toml"), "1 MB"),
    "code": (
        limits.FILE_BYTES,
        lambda n: codes.decode_all(codes.encode({"a": "x" * (n - 8)})),
        "1 MB",
    ),
    "name": (limits.NAME_LENGTH, lambda n: ship(name="x" * n), "characters in name"),
    "notes": (limits.TEXT_LENGTH, lambda n: ship(notes="x" * n), "characters in notes"),
    "lines": (limits.LINES, lambda n: ship(*[GUN] * n), "entries in parts"),
    "codes": (
        limits.POSTED,
        lambda n: Loader().pasted(starkeel.share_code(ship()) * n),
        "codes in a post",
    ),
    "blocks": (limits.POSTED, lambda n: Loader().pasted(BLOCK * n), "in one post"),
    "fleet": (limits.SHIPS, fleet_of, "ships in a fleet"),
    "count": (limits.COUNT, lambda n: guns(n).evaluation, "count must be"),
    "figure": (
        limits.FIGURE,
        lambda n: ship(house_rules={"parts": {GUN: {"damage": n}}}),
        "damage must be",
    ),
    "dice": (limits.DICE, lambda n: parse_dice(f"{n}d6"), "too many dice"),
    "faces": (limits.DICE, lambda n: parse_dice(f"d{n}"), "sides on a die"),
    "sides": (
        limits.SIDES,
        lambda n: starkeel.simulate(*[guns(1)] * n, battles=1),
        "sides in a battle",
    ),
    "ships": (
        limits.SHIPS,
        lambda n: Matchup([Fleet.of(ship(), n - 1), ship()]).muster(),
        "ships in a battle",
    ),
    "pieces": (limits.PIECES, lambda n: Matchup([guns(n), ship()]), "parts in a battle"),
    "volley": (limits.VOLLEY, lambda n: starkeel.odds(guns(n), ship()), "shots in a volley"),
    "battles": (
        limits.BATTLES,
        lambda n: starkeel.simulate(ship(), ship(), battles=n, progress=stop),
        "battles must",
    ),
    "seed": (
        limits.SEED,
        lambda n: starkeel.simulate(ship(), ship(), battles=1, seed=n),
        "seed must be",
    ),
}


@pytest.mark.parametrize(("limit", "attempt", "message"), CASES.values(), ids=CASES)
def test_a_limit_holds_exactly(limit, attempt, message):
    assert attempt(limit)
    with pytest.raises(Unusable, match=message):
        attempt(limit + 1)


ABSURD = {
    "lists": "a = " + "[" * 100_000,
    "tables": "a = " + "{b = " * 50_000,
    "digits": "name = " + "9" * 100_000,
    "hex digits": "name = 0x" + "f" * 100_000,
    "dotted key": "a" + ".a" * 100_000 + " = 1",
    "dotted keys in tables": "name = " + ("{" + "a." * 90 + "a = ") * 200 + "1" + "}" * 200,
    "quotes": "a = " + '"\\' * 100_000,
    "curly quotes": "a = " + "„" * 100_000,
}


@pytest.mark.parametrize("text", ABSURD.values(), ids=ABSURD)
def test_absurd_toml_is_refused(text):
    with pytest.raises(Unusable, match="the pasted text"):
        Loader().pasted(f'ruleset = "proposed"\n{text}')


def test_an_endless_path_is_not_repeated_in_the_refusal():
    with pytest.raises(Unusable, match=r"^too many characters in a path: 501, and the limit is"):
        starkeel.load("x" * 501)

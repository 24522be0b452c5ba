"""Designs and single shots whose right values were worked out apart from Starkeel."""

import json
from pathlib import Path

import pytest

from starkeel import ruleset_names
from starkeel.files.toml.writing import to_toml

CASES = [
    pytest.param(json.loads(line), id=f"{name}-{number}")
    for name in ruleset_names()
    for number, line in enumerate(
        (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines(), 1
    )
]


@pytest.mark.parametrize("case", CASES)
def test_worked_case(case, run, write):
    files = {
        key: write(f"{key}.toml", to_toml(case[key]))
        for key in ("design", "attacker", "target")
        if key in case
    }
    if "design" in case:
        ran = run("check", files["design"], "--json")
        assert (ran.status, ran.json["legal"]) == (int(not case["legal"]), case["legal"])
        assert {key: ran.json["stats"][key] for key in case.get("stats", {})} == case.get(
            "stats", {}
        )
    else:
        ran = run("odds", files["attacker"], files["target"], "--json")
        assert [attack["damage"] for attack in ran.json["attacks"]] == [case["damage"]]

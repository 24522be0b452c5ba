"""Short ways to write scenarios as plain data."""

from starkeel.files.inputs import load_battle
from starkeel.rulesets import ruleset


def ships(design, count=1, **more):
    return {"design": design, "count": count, **more}


def side(name, *lines, **more):
    return {"name": name, **({"ships": list(lines)} if lines else {}), **more}


def chase(system="proposed", runner=None, hunters=None, **terms):
    """Mule and a friend, against two of the other demo design. Each side may have more keys."""
    first, second = (f"{system}:{name}" for name in ruleset(system).demo)
    runners = side("Runner", ships(first, name="Mule"), ships(first))
    return {
        "ruleset": system,
        "name": "The Chase",
        "sides": [runners | (runner or {}), side("Hunters", ships(second, 2)) | (hunters or {})],
        **terms,
    }


def getaway(system="proposed", **terms):
    runner = {"objectives": [{"gets_away": "Mule"}]}
    return chase(system, runner, {"objectives": [{"destroyed": "Mule"}]}, **terms)


def loaded(data, *fleets):
    return load_battle([data, *fleets])

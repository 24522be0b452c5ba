"""The keys of a design, and the options of its parts."""

import dataclasses
from collections.abc import Sequence

from starkeel.kit import Choice, Field, Flag, Group, Rules, Several, Text, Whole, choice_of, limits
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import CrewQuality, Maneuverability, Part, PartKind, Skill

RATINGS = ("x12", "x10", "x8", "x6", "x5", "x4", "x3", "x2", "x1", "x3/4", "x1/2")
STATION_SPELLINGS = {
    "sensor operator": "sensors",
    "shield operator": "shields",
    "comms": "communications",
    "comms officer": "communications",
    "navigator": "navigation",
    "engineering": "engineer",
}
MOUNT_SPELLINGS = {"fixed": "front", "forward": "front", "front-facing": "front"}
MOST_FIRE_CONTROL = 8


def design_fields(rules: Rules) -> Sequence[Field]:
    modifiers = sorted({row.modifier for row in rules.rows(Maneuverability)})
    quality = rules.choice(
        CrewQuality, "crew_quality", "of all who are not named in crew", default="trained"
    )
    person = Group("crew", fields=person_fields(rules))
    ground = "a ground target; only a strafing run has a line of sight to a covered one"
    return [
        Whole(
            "tonnage",
            "gives the size; everything must fit",
            low=1,
            high=limits.COUNT,
            usual=range(2, 20_001, 2),
        ),
        Whole("speed", "spaces a round", high=1000, usual=range(11), default=2),
        Choice(
            "maneuverability", "added to attacks and Pilot checks", options=modifiers, default=0
        ),
        Whole(
            "people",
            "how many the life support keeps",
            high=limits.COUNT,
            usual=range(1, 51),
            default=1,
        ),
        Whole("weeks", "how long it keeps them", usual=range(1, 13), default=1),
        dataclasses.replace(quality, given=True),
        Several("crew", "named people at their stations", each=person, default=(), given=True),
        Choice("ground", ground, options=["no", "open", "covered"], default="no", given=True),
    ]


def person_fields(rules: Rules) -> list[Field]:
    station = dataclasses.replace(choice_of(Station, "station"), aliases=STATION_SPELLINGS)
    fields: list[Field] = [
        Text("name", "what orders call this person"),
        Several("station", "one or several", each=station, unordered=True),
        rules.choice(CrewQuality, "quality", "for the skills that are not given", default=None),
    ]
    for skill in Skill:
        key = skill.name.lower()
        fields.append(Whole(key, "skill bonus", low=-20, high=50, usual=range(13), default=None))
    return fields


def rating_spellings() -> dict[str, str]:
    """Other ways to write a hyperdrive's rating, such as "2" or "2x" for "x2"."""
    spellings = {}
    for rating in RATINGS:
        number = rating.removeprefix("x")
        for spelling in (number, f"×{number}", f"{number}x"):
            spellings[spelling] = rating
    spellings.update({"x0.75": "x3/4", "0.75": "x3/4", "x0.5": "x1/2", "0.5": "x1/2"})
    return spellings


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    kind = rules.row(Part, name).kind
    levels = rules.levels(Part, name)
    options: list[Field] = []
    if levels:
        options.append(Choice("level", options=levels, default=levels[0]))
    if kind == PartKind.HYPERDRIVE:
        options += [
            Choice(
                "rating",
                "times the base hours of a trip",
                options=RATINGS,
                aliases=rating_spellings(),
                default="x2",
            ),
            Flag("miniaturized", "four times the cost, for half the tons", default=False),
        ]
    if kind == PartKind.LIFE_SUPPORT:
        options.append(Flag("luxury", "doubles cost, tons and recharge", default=False))
    if kind == PartKind.WEAPON:
        options += [
            Choice(
                "mount",
                "a turret needs a gunner",
                options=["front", "turret"],
                aliases=MOUNT_SPELLINGS,
                default="front",
            ),
            Flag("fire_linked", "like weapons fire together, on one roll", default=False),
            Whole("fire_control", "added to attacks", high=MOST_FIRE_CONTROL, default=0),
            Flag(
                "point_defense",
                "fires at strafers, and freely where fire is limited",
                default=False,
            ),
            Flag("concealed", "hidden until it fires", default=False),
        ]
    return options

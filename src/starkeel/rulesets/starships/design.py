"""What a design says, and the stats that follow from it."""

import bisect
import dataclasses
import functools
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from starkeel.kit import (
    Choice,
    Design,
    Evaluation,
    Field,
    Flag,
    Group,
    Number,
    Rules,
    Several,
    Term,
    Text,
    Values,
    Whole,
    as_words,
    choice_of,
    format_value,
    limits,
    memoized,
    with_count,
)
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import (
    Handling,
    Kind,
    Part,
    Quality,
    Size,
    Skill,
    SpeedClass,
    written,
)

RATINGS = ("x12", "x10", "x8", "x6", "x5", "x4", "x3", "x2", "x1", "x3/4", "x1/2")
RATING_SPELLINGS = {
    form: rating for rating in RATINGS for form in (rating[1:], f"×{rating[1:]}", f"{rating[1:]}x")
}
RATING_SPELLINGS |= {"x0.75": "x3/4", "0.75": "x3/4", "x0.5": "x1/2", "0.5": "x1/2"}
STATION_SPELLINGS = {
    "sensor operator": "sensors",
    "shield operator": "shields",
    "comms": "communications",
    "comms officer": "communications",
    "navigator": "navigation",
    "engineering": "engineer",
}
MINIATURE_COST = 4
MINIATURE_TONS = Fraction(1, 2)
LUXURY = 2
MOST_FIRE_CONTROL = 8
ROOT_PLACES = 10**12  # a cube root is irrational or whole, so this many settle any rounding


def design_fields(rules: Rules) -> Sequence[Field]:
    handling = sorted({row.modifier for row in rules.rows(Handling)})
    station = dataclasses.replace(choice_of(Station, "station"), aliases=STATION_SPELLINGS)
    person = [
        Text("name", "what orders call this person"),
        Several("station", "one or several", each=station, unordered=True),
        rules.choice(Quality, "quality", "for the skills that are not given", default=None),
        *(
            Whole(
                skill.name.lower(), "skill bonus", low=-20, high=50, usual=range(13), default=None
            )
            for skill in Skill
        ),
    ]
    quality = rules.choice(
        Quality, "crew_quality", "of all who are not named in crew", default="trained"
    )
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
        Choice("maneuverability", "added to attacks and Pilot checks", options=handling, default=0),
        Whole(
            "people",
            "how many the life support keeps",
            high=limits.COUNT,
            usual=range(1, 51),
            default=1,
        ),
        Whole("weeks", "how long it keeps them", usual=range(1, 13), default=1),
        dataclasses.replace(quality, given=True),
        Several(
            "crew",
            "named people at their stations",
            each=Group("crew", fields=person),
            default=(),
            given=True,
        ),
        Choice("ground", ground, options=["no", "open", "covered"], default="no", given=True),
    ]


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    kind = rules.row(Part, name).kind
    levels = rules.levels(Part, name)
    options: list[Field] = [Choice("level", options=levels, default=levels[0])] if levels else []
    if kind == Kind.HYPERDRIVE:
        options += [
            Choice(
                "rating",
                "times the base hours of a trip",
                options=RATINGS,
                aliases=RATING_SPELLINGS,
                default="x2",
            ),
            Flag("miniaturized", "four times the cost, for half the tons", default=False),
        ]
    if kind == Kind.LIFE_SUPPORT:
        options.append(Flag("luxury", "doubles cost, tons and recharge", default=False))
    if kind == Kind.WEAPON:
        fronts = dict.fromkeys(("fixed", "forward", "front-facing"), "front")
        options += [
            Choice(
                "mount",
                "a turret needs a gunner",
                options=["front", "turret"],
                aliases=fronts,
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


class Fitted(NamedTuple):
    """Like parts on one ship."""

    copies: int
    part: Part
    options: Values
    name: str  # with its level or rating
    notes: tuple[str, ...]  # the options that were taken, in words
    title: str  # the name and the notes

    def term(self, each: Number) -> Term:
        return each * self.copies, with_count(self.copies, self.title)


@memoized
def one_of(rules: Rules, part_name: str, chosen: tuple[tuple[str, Any], ...]) -> Fitted:
    options = dict(chosen)
    part = rules.row(Part, part_name, options.get("level", 0))
    detail = options.get("rating") or part.level
    name = f"{part.name} {detail}" if detail else part.name
    notes = [options["mount"]] if "mount" in options else []
    notes += [as_words(key) for key, value in options.items() if value is True]
    if bonus := options.get("fire_control"):
        notes.append(f"fire control +{bonus}")
    return Fitted(
        1, part, options, name, tuple(notes), f"{name} ({', '.join(notes)})" if notes else name
    )


@memoized
def fitted(design: Design) -> Sequence[Fitted]:
    return [
        Fitted(e.count, *one_of(design.rules, e.part, tuple(e.options.items()))[1:])
        for e in design.parts
    ]


def of_kind(parts: Sequence[Fitted], kind: Kind) -> list[Fitted]:
    return [line for line in parts if line.part.kind == kind]


def best(parts: Sequence[Fitted], kind: Kind, column: str = "bonus") -> int:
    return max((getattr(line.part, column) for line in of_kind(parts, kind)), default=0)


@memoized
def sizes(rules: Rules) -> Sequence[Size]:
    return sorted(rules.rows(Size), key=lambda size: size.max_tonnage)


def size_of(design: Design) -> Size:
    """The smallest that holds the tonnage."""
    scale = sizes(design.rules)
    tonnage = design["tonnage"]
    return next((size for size in scale if tonnage <= size.max_tonnage), scale[-1])


def top_speed(design: Design) -> int:
    """The rank of the fastest speed class that it reaches."""
    speed = design["speed"]
    classes = written(design.rules, SpeedClass)
    return max((rank for rank, row in enumerate(classes) if row.spaces <= speed), default=0)


@memoized
def handling_index(rules: Rules, maneuverability: int) -> Number:
    rows = [row for row in rules.rows(Handling) if row.modifier == maneuverability]
    return plain(rules.row(Handling, rows[0].name).index) if rows else 1


def plain(number: Number) -> Number:
    """An int if it is whole, since sums of Fractions are slow."""
    return number.numerator if number.denominator == 1 else number


def rating_of(drive: Fitted) -> Fraction:
    return Fraction(drive.options["rating"][1:])


@functools.lru_cache(maxsize=64)
def cube_root(number: int) -> Fraction:
    whole = bisect.bisect_right(
        range(1001 * ROOT_PLACES), number * ROOT_PLACES**3, key=lambda root: root**3
    )
    return Fraction(whole - 1, ROOT_PLACES)


def nearest(amount: Number) -> int:
    """Halves round up."""
    return (2 * amount.numerator + amount.denominator) // (2 * amount.denominator)


@memoized
def drive_figures(
    rules: Rules, name: str, level: int, rating: str, size_tonnage: int
) -> tuple[Number, Number]:
    """What a hyperdrive's rating and the ship's size add to its cost and its tons."""
    part = rules.row(Part, name, level)
    root = cube_root(size_tonnage)
    times = Fraction(rating[1:])
    return part.size_cost * root / times**2, part.size_tons * root + part.rating_tons / times


def cost_and_tons(design: Design, line: Fitted, size: Size) -> tuple[Number, Number]:
    """Of one such part, on this ship."""
    part = line.part
    options = line.options
    people = design["people"]
    cost = part.cost + part.cost_per_person * people
    tons = plain(part.tons)
    if part.tons_per_person or part.tons_per_person_week:
        tons += people * (plain(part.tons_per_person) + part.tons_per_person_week * design["weeks"])
    if part.kind == Kind.HYPERDRIVE:
        dearer, heavier = drive_figures(
            design.rules, part.name, part.level, options["rating"], size.max_tonnage
        )
        cost = nearest(cost + dearer)
        tons = nearest(tons + heavier)
        return (
            (cost * MINIATURE_COST, tons * MINIATURE_TONS)
            if options["miniaturized"]
            else (cost, tons)
        )
    if part.kind == Kind.WEAPON:
        taken = {
            **options,
            "turret": options["mount"] == "turret",
            "fire_control": options["fire_control"] ** 2,
        }
        prices = design.rules.ruling(
            "weapon_options", matters=len(line.notes) > 1 or taken["turret"]
        )
        cost += sum(price * taken[option] for option, price in prices.items())
    return (cost * LUXURY, tons * LUXURY) if options.get("luxury") else (cost, tons)


def add_stats(design: Design, parts: Sequence[Fitted], stats: Evaluation) -> None:
    rules = design.rules
    size = size_of(design)
    tonnage = design["tonnage"]

    def terms(column: str, sign: int = 1) -> list[Term]:
        return [
            line.term(sign * getattr(line.part, column))
            for line in parts
            if getattr(line.part, column)
        ]

    index = handling_index(rules, design["maneuverability"])
    output = design["speed"] * index * tonnage
    engine = rules.ruling("engine")
    prices = [(line, *cost_and_tons(design, line, size)) for line in parts]
    if size.changed or size.like:
        rules.row(Size, size.name)  # so that results name the house rule
    stats.set("size", size.name, note=f"up to {size.max_tonnage:,} tons")
    stats.set("ship_class", size.ship_class.name.capitalize(), label="Class")
    stats.add(
        "cost",
        [(output * engine["cost_per_output"], "engines"), *(line.term(c) for line, c, _ in prices)],
    )
    weights = [
        (Fraction(output, engine["output_per_ton"]), "engines"),
        *(line.term(t) for line, _, t in prices),
    ]
    stats.add("tons_used", weights, room=tonnage)
    stats.add(
        "crew",
        [(size.crew, f"for size {size.name}"), *terms("crew_saved", -1)],
        floor=1,
        room=design["people"],
    )
    stats.set(
        "engine_output",
        output,
        note=f"speed {design['speed']} × index {format_value(index)} × {tonnage:,} tons",
    )
    stats.add("hull", terms("hull"))
    stats.add("shields", terms("shields"))
    speed = written(rules, SpeedClass)[top_speed(design)]
    base = rules.ruling("base_defense")
    stats.add(
        "defense",
        [(base, "base"), (size.modifier, "size"), (speed.defense, f"at {speed.name.lower()}")],
    )
    stats.set("damage_reduction", best(parts, Kind.ARMOR, "reduction"))
    stats.add("cargo", terms("cargo"), unit="tons")
    supports = of_kind(parts, Kind.LIFE_SUPPORT)
    person_weeks = design["people"] * design["weeks"]
    recharges = [
        s.term(s.part.recharge * person_weeks * (LUXURY if s.options["luxury"] else 1))
        for s in supports
    ]
    stats.add("recharge_cost", recharges)
    rules.ruling("life_support_units", matters=any(line.part.cost for line in supports))

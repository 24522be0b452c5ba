"""What a design says, and the stats that follow from it."""

import bisect
import dataclasses
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.core import limits
from starkeel.core.design import Design
from starkeel.core.evaluation import Evaluation, Number, Term
from starkeel.core.fields import Choice, Field, Flag, Group, Several, Text, Values, Whole, choice_of
from starkeel.core.rules import Rules
from starkeel.core.words import figure, spoken
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import Handling, Kind, Part, Quality, Size, Skill, SpeedClass, written

RATINGS = ("x12", "x10", "x8", "x6", "x5", "x4", "x3", "x2", "x1", "x3/4", "x1/2")
MINIATURE_COST = 4
MINIATURE_TONS = Fraction(1, 2)
LUXURY = 2
MOST_FIRE_CONTROL = 8
ROOT_PLACES = 10**12  # a cube root is irrational or whole, so this many settle any rounding


def design_fields(rules: Rules) -> Sequence[Field]:
    handling = sorted({row.modifier for row in rules.rows(Handling)})
    person = [
        Text("name", "what orders call this person"),
        Several("station", "one or several", each=choice_of(Station, "station"), unordered=True),
        rules.choice(Quality, "quality", "for the skills that are not given", default=None),
        *(Whole(skill.name.lower(), "skill bonus", low=-20, high=50, usual=range(13), default=None) for skill in Skill),
    ]
    quality = rules.choice(Quality, "crew_quality", "of all who are not named in crew", default="trained")
    ground = "a ground target; only a strafing run has a line of sight to a covered one"
    return [
        Whole("tonnage", "gives the size; everything must fit", low=1, high=limits.COUNT, usual=range(2, 20_001, 2)),
        Whole("speed", "spaces a round", high=1000, usual=range(11), default=2),
        Choice("maneuverability", "added to attacks and Pilot checks", options=handling, default=0),
        Whole("people", "how many the life support keeps", high=limits.COUNT, usual=range(1, 51), default=1),
        Whole("weeks", "how long it keeps them", usual=range(1, 13), default=1),
        dataclasses.replace(quality, given=True),
        Several("crew", "named people at their stations", each=Group("crew", fields=person), default=(), given=True),
        Choice("ground", ground, options=["no", "open", "covered"], default="no", given=True),
    ]


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    kind, levels = rules.row(Part, name).kind, rules.levels(Part, name)
    options: list[Field] = [Choice("level", options=levels, default=levels[0])] if levels else []
    if kind == Kind.HYPERDRIVE:
        spellings = {form: rating for rating in RATINGS for form in (rating[1:], f"×{rating[1:]}")}
        options += [
            Choice("rating", "times the base hours of a trip", options=RATINGS, aliases=spellings, default="x2"),
            Flag("miniaturized", "four times the cost, for half the tons", default=False),
        ]
    if kind == Kind.LIFE_SUPPORT:
        options.append(Flag("luxury", "doubles cost, tons and recharge", default=False))
    if kind == Kind.WEAPON:
        fronts = dict.fromkeys(("fixed", "forward", "front-facing"), "front")
        options += [
            Choice("mount", "a turret needs a gunner", options=["front", "turret"], aliases=fronts, default="front"),
            Flag("fire_linked", "like weapons fire together, on one roll", default=False),
            Whole("fire_control", "added to attacks", high=MOST_FIRE_CONTROL, default=0),
            Flag("point_defense", "fires at strafers, and freely where fire is limited", default=False),
            Flag("concealed", "hidden until it fires", default=False),
        ]
    return options


class Fitted(NamedTuple):
    """Like parts on one ship."""

    part: Part
    copies: int
    options: Values

    @property
    def name(self) -> str:
        detail = self.options.get("rating") or self.part.level
        return f"{self.part.name} {detail}" if detail else self.part.name

    @property
    def notes(self) -> list[str]:
        """The options that were taken, in words."""
        notes = [self.options["mount"]] if "mount" in self.options else []
        notes += [spoken(key) for key, value in self.options.items() if value is True]
        return notes + [f"fire control +{bonus}" for bonus in [self.options.get("fire_control")] if bonus]

    @property
    def title(self) -> str:
        return self.name + (f" ({', '.join(self.notes)})" if self.notes else "")

    def term(self, each: Number) -> Term:
        return each * self.copies, f"{self.copies:,} × " * (self.copies > 1) + self.title


def fitted(design: Design) -> list[Fitted]:
    return [Fitted(design.rules.row(Part, e.part, e.options.get("level", 0)), e.count, e.options) for e in design.parts]


def of_kind(parts: Sequence[Fitted], kind: Kind) -> list[Fitted]:
    return [line for line in parts if line.part.kind == kind]


def best(parts: Sequence[Fitted], kind: Kind, column: str = "bonus") -> int:
    return max((getattr(line.part, column) for line in of_kind(parts, kind)), default=0)


def sizes(rules: Rules) -> list[Size]:
    return sorted(rules.rows(Size), key=lambda size: size.max_tonnage)


def size_of(design: Design) -> Size:
    """The smallest that holds the tonnage."""
    scale = sizes(design.rules)
    return next((size for size in scale if design["tonnage"] <= size.max_tonnage), scale[-1])


def top_speed(design: Design) -> int:
    """The rank of the fastest speed class that it reaches."""
    return max(
        (i for i, row in enumerate(written(design.rules, SpeedClass)) if row.spaces <= design["speed"]), default=0
    )


def rating_of(drive: Fitted) -> Fraction:
    return Fraction(drive.options["rating"][1:])


def cube_root(number: int) -> Fraction:
    whole = bisect.bisect_right(range(1001 * ROOT_PLACES), number * ROOT_PLACES**3, key=lambda root: root**3)
    return Fraction(whole - 1, ROOT_PLACES)


def nearest(amount: Fraction) -> int:
    return math.floor(amount + Fraction(1, 2))


def cost_and_tons(design: Design, line: Fitted, size: Size) -> tuple[Number, Number]:
    """Of one such part, on this ship."""
    part, options, people = line.part, line.options, design["people"]
    cost = part.cost + part.cost_per_person * people
    tons = part.tons + people * (part.tons_per_person + part.tons_per_person_week * design["weeks"])
    if part.kind == Kind.HYPERDRIVE:
        root, rating = cube_root(size.max_tonnage), rating_of(line)
        cost = nearest(cost + part.size_cost * root / rating**2)
        tons = Fraction(nearest(tons + part.size_tons * root + part.rating_tons / rating))
        return (cost * MINIATURE_COST, tons * MINIATURE_TONS) if options["miniaturized"] else (cost, tons)
    if part.kind == Kind.WEAPON:
        taken = {**options, "turret": options["mount"] == "turret", "fire_control": options["fire_control"] ** 2}
        prices = design.rules.ruling("weapon_options", matters=len(line.notes) > 1 or taken["turret"])
        cost += sum(price * taken[option] for option, price in prices.items())
    return (cost * LUXURY, tons * LUXURY) if options.get("luxury") else (cost, tons)


def add_stats(design: Design, parts: Sequence[Fitted], stats: Evaluation) -> None:
    rules, size, tonnage = design.rules, size_of(design), design["tonnage"]

    def terms(column: str, sign: int = 1) -> list[Term]:
        return [line.term(sign * getattr(line.part, column)) for line in parts if getattr(line.part, column)]

    handling = next((row for row in rules.rows(Handling) if row.modifier == design["maneuverability"]), None)
    index = rules.row(Handling, handling.name).index if handling else 1
    output, engine = design["speed"] * index * tonnage, rules.ruling("engine")
    prices = [(line, *cost_and_tons(design, line, size)) for line in parts]
    if size.changed or size.like:
        rules.row(Size, size.name)  # so that results name the house rule
    stats.set("size", size.name, note=f"up to {size.max_tonnage:,} tons")
    stats.set("ship_class", size.ship_class.name.capitalize(), label="Class")
    stats.add("cost", [(output * engine["cost_per_output"], "engines"), *(line.term(c) for line, c, _ in prices)])
    weights = [(Fraction(output, engine["output_per_ton"]), "engines"), *(line.term(t) for line, _, t in prices)]
    stats.add("tons_used", weights, room=tonnage)
    stats.add("crew", [(size.crew, f"for size {size.name}"), *terms("crew_saved", -1)], floor=1, room=design["people"])
    stats.set("engine_output", output, note=f"speed {design['speed']} × index {figure(index)} × {tonnage:,} tons")
    stats.add("hull", terms("hull"))
    stats.add("shields", terms("shields"))
    speed = written(rules, SpeedClass)[top_speed(design)]
    base = rules.ruling("base_defense")
    stats.add("defense", [(base, "base"), (size.modifier, "size"), (speed.defense, f"at {speed.name.lower()}")])
    stats.set("damage_reduction", best(parts, Kind.ARMOR, "reduction"))
    stats.add("cargo", terms("cargo"), unit="tons")
    supports, person_weeks = of_kind(parts, Kind.LIFE_SUPPORT), design["people"] * design["weeks"]
    recharges = [s.term(s.part.recharge * person_weeks * (LUXURY if s.options["luxury"] else 1)) for s in supports]
    stats.add("recharge_cost", recharges)
    rules.ruling("life_support_units", matters=any(line.part.cost for line in supports))

"""An empire's traits and tech, and what they let it build."""

from starkeel.kit import (
    Group,
    Row,
    Rules,
    Text,
    Values,
    Whole,
    as_words,
    join_words,
    match_name,
    memoized,
    optional_group,
    read_table,
)
from starkeel.rulesets.guide.catalog import DefenseType, Part, Tech, Types, WeaponType

TRAITS = {
    "strength": "hull",
    "hardiness": "damage threshold, maximum crew and range",
    "reflexes": "defense, initiative and a smaller skeleton crew",
    "focus": "a smaller minimum crew",
    "unity": "a smaller minimum crew",
    "philosophical": "maximum crew and range",
    "insight": "damage and stealth",
    "aggressive": "damage",
    "stubborn": "hull and defense",
    "analytical": "sensors",
    "greedy": "lower upkeep",
}
TECHS = [tech.name.lower() for tech in Tech]
HIGHEST = 1_000

_FIELDS = (
    Text("species", "what Bio-Sensors find the crew to be", default=""),
    optional_group(
        "traits",
        "each is 0 if left out",
        [
            Whole(key, gives, high=HIGHEST, usual=range(7), default=0)
            for key, gives in TRAITS.items()
        ],
    ),
    Group(
        "tech",
        "each is 0 if left out; with no table at all, tech is not checked",
        fields=[Whole(key, "its level", high=HIGHEST, usual=range(21), default=0) for key in TECHS],
        default=None,
    ),
)
EMPIRE = Group(
    "empire",
    "who builds it: a table, or the name of an empire file",
    fields=_FIELDS,
    default=read_table(_FIELDS, {}),
    linked=True,
    given=True,
)


def type_table(part: Part) -> type[WeaponType | DefenseType]:
    return WeaponType if part.types == Types.WEAPON else DefenseType


def requirements(rules: Rules, part: Part, kind: str) -> dict[str, int]:
    """The least level of each tech for a part of this type."""
    needs: dict[str, int] = {}
    known = [*TECHS, "type"] if kind else TECHS
    for typed, level in (part.tech or {}).items():
        key = match_name(typed, known, f"tech of {part.name}:")
        if key == "type":
            row: WeaponType | DefenseType = rules.row(type_table(part), kind)
            key = row.tech.name.lower()
        needs[key] = max(level, needs.get(key, 0))
    return needs


@memoized
def manufacturing_needed(rules: Rules, name: str, level: int, kind: str) -> int:
    return requirements(rules, rules.row(Part, name, level), kind).get("manufacturing", 0)


def missing_tech(rules: Rules, tech: Values | None, part: Part, kind: str = "") -> dict[str, int]:
    """The requirements that an empire with this tech does not meet."""
    return {
        key: level
        for key, level in requirements(rules, part, kind).items()
        if tech and tech[key] < level
    }


def describe_tech(levels: Values) -> str:
    """Such as "energy 3 and manufacturing 2"."""
    return join_words(f"{as_words(key)} {level}" for key, level in levels.items())


def can_build(rules: Rules, tables: Values, row: Row) -> bool:
    if not isinstance(row, Part) or "empire" not in tables:
        return True
    kinds = rules.names(type_table(row)) if row.types else [""]
    return any(not missing_tech(rules, tables["empire"]["tech"], row, kind) for kind in kinds)

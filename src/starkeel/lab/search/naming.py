"""Names that tell found designs apart, such as "Heavy Energy Cannon Frigate"."""

import contextlib
from collections import Counter
from collections.abc import Mapping, Sequence

from starkeel.core.errors import StarkeelError
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import number_duplicates

# The first of these that is a word says what kind of ship it is.
KIND_STATS = ("ship_class", "hull")
LONGEST_NAME = 60
TRIFLE = 0.001  # what a free part counts as costing


def name_designs(designs: Sequence[Design], featured: Mapping[str, str] | None = None) -> list[str]:
    """A different name for each: its kind of ship, and the part that best sets it apart.

    `featured` has the part that some are to be named after, by their canonical keys.
    """
    carriers: Counter[str] = Counter()
    for design in designs:
        carriers.update({line.part for line in design.parts})

    names: list[str] = []
    for design in designs:
        choices = _names_for(design, carriers, (featured or {}).get(design.canonical_key))
        unused = [name for name in choices if name not in names]
        names.append((unused or choices)[0])
    return number_duplicates(names)


def _names_for(design: Design, carriers: Counter[str], featured: str | None) -> list[str]:
    """The names that would suit a design, from the best down."""
    kind = _kind_of(design)
    spent = _spending(design)
    dearest = sorted(spent, key=lambda part: -spent[part])
    if not dearest:
        return [f"Bare {kind}"]

    # What few of the others have says most, unless it is a trifle.
    telling = sorted(dearest, key=lambda part: -spent[part] / carriers[part] ** 2)
    telling.sort(key=lambda part: part != featured)
    names = [f"{part} {kind}" for part in telling[: 1 if featured else 2]]
    names += [f"{telling[0]} {kind} with {part}" for part in telling[1:]]
    fitting = [name for name in names if len(name) <= LONGEST_NAME]
    return fitting or [names[0][:LONGEST_NAME].strip()]


def _kind_of(design: Design) -> str:
    for key in KIND_STATS:
        stat = design.evaluation.stats.get(key)
        if stat and isinstance(stat.value, str):
            return stat.value
    hull = design.values.get("hull")
    return hull if isinstance(hull, str) else "Ship"


def _spending(design: Design) -> dict[str, float]:
    """What each part adds to the price, and at least a little. A part that it needs counts less."""
    spent = {}
    for part in dict.fromkeys(line.part for line in design.parts):
        without = design.but(parts=tuple(line for line in design.parts if line.part != part))
        spent[part] = TRIFLE
        with contextlib.suppress(StarkeelError):  # without it, the rules can give no price
            saved = max(TRIFLE, float(design.price - without.price))
            spent[part] = saved if without.evaluation.legal else saved / 10
    return spent

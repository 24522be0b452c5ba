"""What a ship is made of, and when it is legal."""

from dataclasses import dataclass

from starkeel import kit


@dataclass(frozen=True, kw_only=True)
class Part(kit.Row):
    """The columns of catalog.toml, each with the value that it has if left out."""

    section = "parts"
    cost: int = 0
    slots: int = 1
    hits_on: int = 0  # a d6 must show this or more
    damage: int = 0  # a part that has some is a gun
    armor: int = 0


def fields(rules: kit.Rules) -> list[kit.Field]:
    """What a design says besides its parts. File checking, forms and the optimizer all work from
    this.
    """
    return [kit.Whole("size", "each point is 1 slot and 4 hull, and costs 2", low=1, high=12)]


def evaluate(design: kit.Design) -> kit.Evaluation:
    """Each stat is a sum of (amount, why) terms, which an explained sheet shows."""
    stats = kit.Evaluation()
    size = design["size"]
    stats.add("cost", [(2 * size, "size"), *design.terms("cost")])
    stats.add("hull", [(4 * size, "size")])
    stats.add("armor", design.terms("armor"))
    slots = stats.add("slots", design.terms("slots"), room=size)
    if slots > size:
        stats.error(
            "too-full",
            f"The parts take {slots} slots of {size}.",
            "Make it larger, or remove some.",
        )
    return stats

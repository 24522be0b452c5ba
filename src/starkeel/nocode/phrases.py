"""Hulls, parts and weapons in a few words each, for sheets and the rulebook."""

from collections.abc import Mapping, Sequence

from starkeel import kit
from starkeel.nocode.catalog import SHIP_FIGURES, Component, Hull, Part


def _by_band(game: kit.Values, figures: Sequence[str], what: str) -> str:
    """Such as "2d6 damage", or "damage 2d6 at short and 1d6 at long range"."""
    if len(set(figures)) == 1:
        return f"{figures[0]} {what}"
    bands = enumerate(game["bands"])
    each = [f"{kit.for_band(figures, place)} at {band['name']}" for place, band in bands]
    return f"{what} {kit.join_words(each)} range"


def weapon_words(game: kit.Values, row: Component) -> str:
    words = []
    if row.shots > 1:
        words.append(f"{row.shots} shots")
    if game["to_hit"]["method"] == "pool":
        dice = row.dice or (1,)
        words.append(_by_band(game, list(map(str, dice)), "die" if set(dice) == {1} else "dice"))
    if row.hits_on is not None:
        words.append(
            f"hits on {row.hits_on} or {'less' if game['to_hit']['roll_under'] else 'more'}"
        )
    if any(row.to_hit):
        words.append(_by_band(game, [f"{bonus:+}" for bonus in row.to_hit], "to hit"))
    words.append(_by_band(game, row.damage, f"{row.type} damage".strip()))
    if row.piercing:
        words.append(f"pierces {row.piercing} armor")
    if row.range:
        is_distance = game["movement"]["map"] == "plane"
        words.append(f"range {row.range}" if is_distance else f"out to {row.range} range")
    if row.missile:
        words.append("a missile")
    if row.cooldown:
        words.append(f"waits {kit.count_of(row.cooldown, 'round')} after firing")
    if row.ammo:
        words.append(f"fires {kit.count_of(row.ammo, 'time')} in a battle")
    return "; ".join(words)


def _amounts(amounts: Mapping[str, int]) -> list[str]:
    return [f"{name} {amount:,}" for name, amount in sorted(amounts.items()) if amount]


def _figures(row: Component, sign: str) -> list[str]:
    """`sign` is "+" for figures that are added to a ship's."""
    figures = {kit.as_words(key): getattr(row, key) for key in ("hull", *SHIP_FIGURES)}
    figures |= {f"armor against {name}": amount for name, amount in sorted(row.resists.items())}
    figures |= dict(sorted(row.stats.items()))
    return [f"{name} {amount:{sign},}" for name, amount in figures.items() if amount]


def _sentences(game: kit.Values, row: Component, facts: list[tuple[str, list[str]]]) -> str:
    sentences = [f"{opening} {kit.join_words(items)}." for opening, items in facts if items]
    if row.damage:
        sentences.append(f"Attack: {weapon_words(game, row)}.")
    return " ".join([*sentences, row.about]).strip()


def hull_words(game: kit.Values, hull: Hull, *, with_size: bool) -> str:
    currency = game["currency"]
    size = [f"size {hull.size}"] if with_size else []
    most = [] if hull.max_cost is None else [f"{hull.max_cost:,} {currency}"]
    facts = [
        ("It costs", [f"{hull.cost:,} {currency}"]),
        ("It has", [*size, *_figures(hull, "")]),
        ("It gives", _amounts(hull.gives)),
        ("With its parts, it may cost at most", most),
    ]
    return _sentences(game, hull, facts)


def part_words(game: kit.Values, part: Part) -> str:
    currency = game["currency"]
    per_size = "for each point of the hull's size"
    costs = [f"{part.cost:,} {currency}"] if part.cost or not part.cost_per_size else []
    if part.cost_per_size:
        costs.append(f"{kit.format_value(part.cost_per_size)} {currency} {per_size}")
    uses = _amounts(part.uses)
    uses += [f"{amount} {per_size}" for amount in _amounts(part.uses_per_size)]
    uses += [f"{share}% of the hull's {name}" for name, share in sorted(part.uses_percent.items())]
    facts = [
        ("It costs", costs),
        ("It uses", uses),
        ("It gives", _amounts(part.gives)),
        ("The ship gets", _figures(part, "+")),
        ("It needs", [*part.needs, *_amounts(part.needs_stats)]),
        ("It cannot share a ship with", list(part.excludes)),
        ("It fits only", list(part.only_on)),
        ("A ship may have at most", [f"{part.limit:,}"] if part.limit else []),
    ]
    return _sentences(game, part, facts)

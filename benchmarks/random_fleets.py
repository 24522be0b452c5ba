"""Legal designs and fleets of like price, drawn at random, that no tactics were tuned to."""

from collections.abc import Iterator, Sequence
from random import Random

from starkeel.core.errors import StarkeelError
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import OddsCalculator
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.space import Space

MUTATIONS = 25  # tried on each design. Those that would make it illegal are skipped
PRICE_RATIO = 1.15  # between the dearer side and the cheaper, at most
ANY_PRICE = 1_000_000


def random_designs(rules: Rules, count: int, seed: int) -> list[Design]:
    """Armed designs with no standing orders, each a random walk away from an example."""
    space = Space(rules, ANY_PRICE)
    mutator = Mutator(space, space.examples, seed)
    no_orders = {field.key: field.default for field in rules.ruleset.standing_orders}
    designs: list[Design] = []
    while len(designs) < count:
        design = mutator.random.choice(space.examples)
        for _ in range(MUTATIONS):
            changed = mutator.mutate(design, 1).but(orders=no_orders)
            if mutator.has_stats(changed) and changed.evaluation.legal:
                design = changed
        design = design.but(name=f"Class {len(designs)}x", orders=no_orders)
        if design.price > 0 and _is_armed(design):
            designs.append(design)
    return designs


def _is_armed(design: Design) -> bool:
    try:
        return bool(OddsCalculator.of(Matchup([design, design])).shots)
    except StarkeelError:
        return False


def random_matchups(
    designs: Sequence[Design], ships: int, classes: int, seed: int
) -> Iterator[Matchup]:
    """Without end. Each side has about this many ships, in this many classes."""
    random = Random(seed)
    while True:
        chosen = random.sample(designs, 2 * classes)
        red = _fleet("Red", chosen[:classes], ships, random)
        blue = _fleet("Blue", chosen[classes:], ships, random)
        if max(red.price, blue.price) <= PRICE_RATIO * min(red.price, blue.price):
            try:
                matchup = Matchup([red, blue])
                matchup.muster()
            except StarkeelError:
                continue
            yield matchup


def _fleet(name: str, designs: Sequence[Design], ships: int, random: Random) -> Fleet:
    extras = random.choices(range(len(designs)), k=ships - len(designs))
    berths = []
    for index, design in enumerate(designs):
        berths += Fleet.of(design, 1 + extras.count(index)).berths
    return Fleet(name, berths)

"""Changing a fleet at random: its designs, their numbers, and how they start a battle."""

from collections.abc import Sequence
from fractions import Fraction

from starkeel.core.ships.design import Design
from starkeel.lab.search.carriers import is_carried
from starkeel.lab.search.changes.mutator import Mutator, Scores
from starkeel.lab.search.changes.repair import GREAT_PATIENCE, PATIENCE, repair_fully
from starkeel.lab.search.changes.trading import traded_neighbour
from starkeel.lab.search.fleet_design import FleetDesign, FleetLimits, Purchase, placement_choices
from starkeel.lab.search.space import Space


class FleetMutator:
    """Each change gives a fleet within the limits whose designs have no faults, or else None."""

    def __init__(
        self,
        space: Space,
        limits: FleetLimits,
        templates: Sequence[Design],
        seed: int,
        scores: Scores | None = None,
    ) -> None:
        self.limits = limits
        self.first = Mutator(space, templates, seed, scores=scores)
        self.work = self.first.work
        self.random = self.first.random
        self.others = Mutator(space.for_escorts(), templates, seed + 1, self.work)
        self.others.scores = self.first.scores

    def new_fleet(self) -> FleetDesign | None:
        """Some templates, each with a random share of the budget."""
        shares = [
            self.random.randint(1, 4) for _ in range(self.random.randint(1, self.limits.classes))
        ]
        classes: list[Purchase] = []
        for index, share in enumerate(shares):
            purchase = self._new_class(index, self.limits.budget * share / sum(shares))
            if purchase:
                classes.append(purchase)
            elif index == 0:
                return None
        return self._within_limits(classes)

    def fit(self, fleet: FleetDesign) -> FleetDesign | None:
        """Make any fleet, such as one bought at other prices, as like it as the limits allow."""
        space = self.first.space
        classes = [each._replace(design=space.adapt(each.design)) for each in fleet.classes]
        classes = [each for each in classes if self.first.has_stats(each.design)]
        if len(classes) > self.limits.classes:
            classes.sort(key=lambda each: -each.price)
        classes.sort(key=lambda each: bool(space.faults(each.design)))

        fitted = []
        for index, purchase in enumerate(classes[: self.limits.classes]):
            design = repair_fully(self._mutator(index, self.limits.budget), purchase.design)
            if design:
                fitted.append(purchase._replace(design=design))
            elif index == 0:
                return None
        return self._within_limits(fitted)

    def mutate(self, fleet: FleetDesign) -> FleetDesign | None:
        weights = {
            self._change_design: 12,
            self._split_class: 2,
            self._move_money: 3,
            self._add_class: 0.7,
            self._change_start: 1,
        }
        mutation = self.random.choices(list(weights), list(weights.values()))[0]
        classes = mutation(list(fleet.classes), self.random.randrange(len(fleet.classes)))
        if classes is None:
            return None
        return self._within_limits(classes, fills=self.random.random() < 0.5)

    # The mutations. Each is given the classes, and the position of the one to change.

    def _change_design(self, classes: list[Purchase], index: int) -> list[Purchase] | None:
        """Change a design, perhaps for a price that buys more ships of it, or fewer."""
        purchase = classes[index]
        money = purchase.price + self._spare(classes)
        now = purchase.ships
        any_number = self.random.randint(1, 2 * now)
        ships = max(1, self.random.choice([now] * 6 + [now - 1, now + 1, any_number]))
        design = self._neighbour(index, purchase.design, money / ships)
        if design is None:
            return None
        classes[index] = purchase._replace(design=design, ships=ships)
        return classes

    def _split_class(self, classes: list[Purchase], index: int) -> list[Purchase] | None:
        """Change only some ships of a class, which become a class of their own."""
        purchase = classes[index]
        if purchase.ships == 1 or len(classes) == self.limits.classes:
            return self._change_design(classes, index)
        ships = self.random.randint(1, purchase.ships - 1)
        classes[index] = purchase._replace(ships=purchase.ships - ships)
        return self._change_design([*classes, purchase._replace(ships=ships)], len(classes))

    def _move_money(self, classes: list[Purchase], index: int) -> list[Purchase] | None:
        """Sell ships of one class, for more ships of another or for better ones."""
        if len(classes) == 1:
            return self._change_design(classes, index)
        buyer = self.random.choice([other for other in range(len(classes)) if other != index])
        self._sell(classes, index, self.random.choice((1, 1, 2, classes[index].ships)))
        more = self._affordable(classes, classes[buyer].design)
        if not more or self.random.random() < 0.3:
            return self._change_design(classes, buyer)
        classes[buyer] = classes[buyer]._replace(ships=classes[buyer].ships + more)
        return classes

    def _add_class(self, classes: list[Purchase], index: int) -> list[Purchase] | None:
        """Spend on a new design what some ships of a class cost, or all of them."""
        old = classes[index]
        if len(classes) < self.limits.classes and old.ships > 1:
            self._sell(classes, index, self.random.randint(1, old.ships - 1))
            index = len(classes)
            money = self._spare(classes)
        else:
            money = old.price + self._spare(classes)
        purchase = self._new_class(index, money, 2 * PATIENCE)
        if purchase is None:
            return None
        return [*classes[:index], purchase, *classes[index + 1 :]]

    def _change_start(self, classes: list[Purchase], index: int) -> list[Purchase] | None:
        """Give a class another setting, such as a mission, or start it in or out of carriers."""
        purchase = classes[index]
        choices = placement_choices(purchase.design)
        if choices and self.random.random() < 0.7:
            key = self.random.choice(list(choices))
            settings = {**dict(purchase.settings), key: self.random.choice([None, *choices[key]])}
            classes[index] = purchase._replace(settings=tuple(settings.items()))
        elif not purchase.aboard or any(map(is_carried, FleetDesign.of(classes).fleet.berths)):
            classes[index] = purchase._replace(aboard=not purchase.aboard)
        else:
            return None
        return classes

    # Designs

    def _mutator(self, index: int, ceiling: Fraction) -> Mutator:
        mutator = self.first if index == 0 else self.others
        mutator.set_ceiling(min(ceiling, mutator.space.budget))
        return mutator

    def _neighbour(self, index: int, design: Design, ceiling: Fraction) -> Design | None:
        mutator = self._mutator(index, ceiling)
        mutator.forget_all_but(design)
        if self.random.random() < 0.05:
            return repair_fully(mutator, mutator.mutate(design, 1), PATIENCE)
        changed = traded_neighbour(mutator, design)
        return None if mutator.has_faults(changed) else changed

    def _new_class(
        self, index: int, money: Fraction, patience: int = GREAT_PATIENCE
    ) -> Purchase | None:
        mutator = self._mutator(index, money)
        template = mutator.new_design()
        if not mutator.has_stats(template):
            return None
        ships = round(money / template.price) if template.price > 0 else 1
        ships = max(1, min(ships, self.limits.ships))
        design = repair_fully(self._mutator(index, money / ships), template, patience)
        return Purchase(design, ships) if design else None

    # Numbers

    def _spare(self, classes: Sequence[Purchase]) -> Fraction:
        spare: Fraction = self.limits.budget - sum(each.price for each in classes)
        return spare

    def _room(self, classes: Sequence[Purchase]) -> int:
        return self.limits.ships - sum(each.ships for each in classes)

    def _affordable(self, classes: Sequence[Purchase], design: Design) -> int:
        """How many more ships of a design the fleet could have."""
        room = self._room(classes)
        more = self._spare(classes) // design.price if design.price > 0 else room
        return max(0, min(more, room))

    def _sell(self, classes: list[Purchase], index: int, ships: int) -> None:
        """If the first class carries what is required, one of its ships is kept."""
        fewest = 1 if index == 0 and self.first.space.required_parts else 0
        classes[index] = classes[index]._replace(ships=max(fewest, classes[index].ships - ships))

    def _within_limits(self, classes: list[Purchase], fills: bool = True) -> FleetDesign | None:
        """Sell the commonest ships while there are too many, and perhaps buy what else fits."""
        while self._spare(classes) < 0 or self._room(classes) < 0:
            commonest = max(reversed(range(len(classes))), key=lambda index: classes[index].ships)
            ships = classes[commonest].ships
            if commonest == 0 and ships == 1:
                return None
            classes[commonest] = classes[commonest]._replace(ships=ships - 1 - ships // 20)
        for index, purchase in enumerate(classes):
            if fills and purchase.ships:
                more = self._affordable(classes, purchase.design)
                classes[index] = purchase._replace(ships=purchase.ships + more)
        fleet = FleetDesign.of(classes)
        return fleet if fleet.classes else None

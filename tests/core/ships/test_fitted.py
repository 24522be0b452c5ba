from dataclasses import dataclass

from starkeel.kit import Fitted, Row, column_terms, column_total, count_copies


@dataclass(frozen=True, kw_only=True)
class Part(Row):
    cost: int = 0
    armor: int = 0


LASER = Part(name="Laser", cost=5)
PLATE = Part(name="Plate", cost=2, armor=4)
PARTS = [Fitted(LASER, 3), Fitted(PLATE, 1)]


def test_each_part_with_a_figure_in_the_column_gives_a_term():
    assert column_terms(PARTS, "cost") == [(15, "3 × Laser"), (2, "Plate")]
    assert column_terms(PARTS, "armor", times=-2) == [(-8, "Plate")]


def test_totals_count_every_copy():
    assert column_total(PARTS, "cost") == 17
    assert count_copies(PARTS) == 4


def test_a_rule_system_can_give_its_parts_their_own_titles_and_amounts():
    class Discounted(Fitted):
        @property
        def title(self):
            return f"{self.part.name} (used)"

        def amount(self, column):
            return super().amount(column) - 1

    assert column_terms([Discounted(LASER, 2)], "cost") == [(9, "2 × Laser (used)")]
    assert Discounted(LASER, 2).term(7) == (14, "2 × Laser (used)")

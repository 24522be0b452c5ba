"""The mix of designs that nothing in a pool beats.

The game is solved in whole numbers, so the answer is exact and the same on every machine.
"""

from collections.abc import Sequence
from fractions import Fraction

NEGLIGIBLE = Fraction(1, 50)
TIE_BREAK = 0.02
PRECISION = 100_000  # whole units in a point


def equilibrium(points: Sequence[Sequence[float]], merits: Sequence[float]) -> list[float]:
    """Work out how often to field each design, given each one's points against each other.

    Where there are many draws there are many such mixes, and `merits` chooses among them. Designs
    that would hardly ever be fielded are left out.
    """
    payoffs = []
    for row, merit in zip(points, merits, strict=True):
        payoffs.append([round(PRECISION * (each + TIE_BREAK * merit)) for each in row])
    weights = maximin(payoffs)
    least = min(NEGLIGIBLE, max(weights))
    kept = [weight if weight >= least else Fraction() for weight in weights]
    total = sum(kept)
    return [float(weight / total) for weight in kept]


def maximin(payoffs: Sequence[Sequence[int]]) -> list[Fraction]:
    """The weights of the rows that get the most from the column that is worst for them.

    This is the simplex method for a zero-sum game. Labels 0 and up stand for the columns of
    `payoffs`, and the labels after those for its rows.
    """
    # Make every payoff positive, and add a last column and a last row for the totals.
    shift = 1 - min(min(row) for row in payoffs)
    width = len(payoffs[0])
    tableau = []
    for row in payoffs:
        tableau.append([each + shift for each in row] + [1])
    tableau.append([-1] * width + [0])
    column_labels = list(range(width))
    row_labels = list(range(width, width + len(payoffs)))

    # Pivot until nothing gains. Taking the lowest label in each choice rules out going in circles.
    divisor = 1
    while gaining := [column for column in range(width) if tableau[-1][column] < 0]:
        column = min(gaining, key=column_labels.__getitem__)
        pivot_row = _tightest_row(tableau, column, row_labels)
        divisor = _pivot(tableau, pivot_row, column, divisor)
        row_labels[pivot_row], column_labels[column] = column_labels[column], row_labels[pivot_row]

    # A row's weight is under its label, if that has moved to a column.
    totals = tableau[-1]
    weights = [Fraction()] * len(payoffs)
    for column, label in enumerate(column_labels):
        if label >= width:
            weights[label - width] = Fraction(totals[column], totals[-1])
    return weights


def _tightest_row(tableau: Sequence[Sequence[int]], column: int, labels: Sequence[int]) -> int:
    limits = []
    for index, label in enumerate(labels):
        row = tableau[index]
        if row[column] > 0:
            limits.append((Fraction(row[-1], row[column]), label, index))
    return min(limits)[-1]


def _pivot(tableau: list[list[int]], row: int, column: int, divisor: int) -> int:
    """Exchange a row and a column. Each entry is over `divisor`, and the next one is returned."""
    pivot_row = tableau[row]
    pivot = pivot_row[column]
    for index, other in enumerate(tableau):
        if index != row:
            factor = other[column]
            pairs = zip(other, pivot_row, strict=True)
            tableau[index] = [(own * pivot - factor * theirs) // divisor for own, theirs in pairs]
            tableau[index][column] = -factor
    pivot_row[column] = divisor
    return pivot

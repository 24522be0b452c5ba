"""The mix of designs that nothing in a pool beats."""

from collections.abc import Sequence

NEGLIGIBLE = 0.02
TIE_BREAK = 0.02


def equilibrium(points: Sequence[Sequence[float]], merits: Sequence[float]) -> list[float]:
    """How often to field each design, given each one's points against each other: the maximin of a
    zero-sum game.

    Where there are many draws there are many such mixes, and `merits` chooses among them.
    """
    import highspy

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.silent()
    weights = [solver.addVariable(lb=0) for _ in points]
    least = solver.addVariable(lb=0)
    solver.addConstr(solver.qsum(weights) == 1)
    for column in zip(*points, strict=True):
        solver.addConstr(solver.qsum(w * p for w, p in zip(weights, column, strict=True)) >= least)
    solver.maximize(
        least
        + solver.qsum(w * (TIE_BREAK * merit) for w, merit in zip(weights, merits, strict=True))
    )
    kept = [
        round(value, 6) if value >= NEGLIGIBLE else 0.0
        for value in solver.getSolution().col_value[:-1]
    ]
    return [weight / sum(kept) for weight in kept]

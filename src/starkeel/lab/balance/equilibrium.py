"""The mix of designs that nothing in a pool beats."""

from collections.abc import Sequence

NEGLIGIBLE = 0.02
TIE_BREAK = 0.02


def equilibrium(points: Sequence[Sequence[float]], merits: Sequence[float]) -> list[float]:
    """Work out how often to field each design, given each one's points against each other.

    This is the maximin strategy of a zero-sum game. Where there are many draws there are many such
    mixes, and `merits` chooses among them.
    """
    import highspy

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.silent()
    weights = [solver.addVariable(lb=0) for _ in points]
    least_points = solver.addVariable(lb=0)

    # The weights add up to 1, and the mix takes at least `least_points` from every design.
    solver.addConstr(solver.qsum(weights) == 1)
    for column in zip(*points, strict=True):
        taken = solver.qsum(weight * each for weight, each in zip(weights, column, strict=True))
        solver.addConstr(taken >= least_points)
    pairs = zip(weights, merits, strict=True)
    bonus = solver.qsum(weight * (TIE_BREAK * merit) for weight, merit in pairs)
    solver.maximize(least_points + bonus)

    # Leave out the designs that would hardly ever be fielded.
    solution = solver.getSolution().col_value[:-1]
    kept = [round(weight, 6) if weight >= NEGLIGIBLE else 0.0 for weight in solution]
    return [weight / sum(kept) for weight in kept]

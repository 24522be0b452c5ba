"""The sides' colours, in plots and maps."""

# Okabe and Ito's, for all eyes
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
GREY = "#8a8f98"


def color(side: int | None) -> str:
    return GREY if side is None else COLORS[side % len(COLORS)]

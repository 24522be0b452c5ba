"""The board's colours. It is the night sky, in a light page as in a dark one."""

SKY = "#0b1420"
PANEL = "#111e2e"
GRID = "#1a2a3d"
TRACK = "#34465c"  # the empty part of a gauge
QUIET = "#8fa1b5"
INK = "#e8eef5"
GOLD = "#f0b95a"
SHIELD = "#c9f1ff"
SOUND = "#5fd68b"
HURT = "#f3c14b"
CRIPPLED = "#ff6b61"

# They differ for colour-blind eyes too.
SIDES = ("#56b4f0", "#ff9248", "#2fd0a0", "#f090cc", "#f0e060", "#ab9dff")
UNKNOWN = "#a3adba"


def side_color(side: int | None) -> str:
    return UNKNOWN if side is None else SIDES[side % len(SIDES)]

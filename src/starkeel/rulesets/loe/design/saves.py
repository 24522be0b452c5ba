"""The number that an armor save needs. Both the design's warnings and the battle use it."""

D10 = 10
SAVE_TOTAL = 11  # what the die, the armor and its modifiers must reach


def save_number(armor: int, modifier: int, penetration: int) -> int:
    """What the die must show for this armor to save, against a gun with this armor modifier."""
    return SAVE_TOTAL - armor - modifier + penetration

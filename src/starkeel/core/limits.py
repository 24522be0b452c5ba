"""How much Starkeel accepts. The limits keep answers quick and 64-bit arithmetic exact."""

from starkeel.core.errors import Unusable

BACKUP_BYTES = 100_000_000
FILE_BYTES = 1_000_000
NAME_LENGTH = 200
PATH_LENGTH = 500
TEXT_LENGTH = 20_000
LINES = 2_000
COUNT = 1_000_000_000
FIGURE = 1_000_000
DICE = 100
SIDES = 16
SHIPS = 2_000
POSTED = 100
PIECES = 100_000
VOLLEY = 1_000
TOTALS = 50_000
BATTLES = 10_000_000_000
SEED = 2**63 - 1


def at_most(limit: int, amount: int, what: str) -> None:
    if amount > limit:
        raise Unusable(f"too many {what}: {amount:,}, and the limit is {limit:,}")

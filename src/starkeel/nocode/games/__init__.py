"""Games to start from: a commented starter, and three unlike examples."""

import tomllib
from pathlib import Path
from typing import Any

STARTER = "starter"
EXAMPLE_GAMES = {
    name: Path(__file__).with_name(f"{name}.toml")
    for name in (STARTER, "tenfold", "lanterns", "ironwake")
}


def starter_data() -> dict[str, Any]:
    return tomllib.loads(EXAMPLE_GAMES[STARTER].read_text(encoding="utf-8"))

"""The command line. Each command reads its input, calls one of `starkeel.commands`, and prints."""

import gc
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    gc.set_threshold(50_000)  # starting up makes many objects and next to no garbage
    from starkeel.cli.program import run  # a script that uses only `wording` need not load it

    return run(arguments)

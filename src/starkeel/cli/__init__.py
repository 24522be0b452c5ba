"""The command line. Each command reads its input, calls one of `starkeel.commands`, and prints."""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    from starkeel.cli.program import run  # a script that uses only `wording` need not load it

    return run(arguments)

"""The file beside a fleet's that keeps the dice of its trips and repairs, a line of JSON each."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.files.saving import write_file
from starkeel.files.toml.source import read_text

SUFFIX = ".logbook"
MOST_BYTES = 20_000_000
DIGEST_LENGTH = 32


def logbook_of(fleet_file: Path) -> Path:
    return fleet_file.with_suffix(SUFFIX)


def add_entry(path: Path, entry: Values) -> None:
    lines = [*_lines(path), json.dumps(entry)]
    write_file(path, "".join(f"{line}\n" for line in lines))


def read_entries(path: Path) -> Iterator[tuple[Values, str]]:
    """Each entry, with a digest that changes if it or any before it does."""
    so_far = hashlib.sha256()
    for number, line in enumerate(_lines(path), 1):
        try:
            entry = json.loads(line)
            so_far.update(json.dumps(entry, sort_keys=True).encode())
        except (ValueError, RecursionError):
            raise Unusable(f"entry {number} of {path.name} is damaged") from None
        yield entry, so_far.hexdigest()[:DIGEST_LENGTH]


def _lines(path: Path) -> list[str]:
    if not path.exists():
        return []
    return [line for line in read_text(path, MOST_BYTES).splitlines() if line.strip()]

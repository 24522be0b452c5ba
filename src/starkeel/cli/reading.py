"""Reading what the arguments name: files, examples, codes and pasted posts."""

import glob
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from starkeel.cli.notes import note, note_each
from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import join_words, quoted
from starkeel.files import codes
from starkeel.files.inputs import only_side, read_in_turn
from starkeel.files.loading import Loader, only_one
from starkeel.files.scenarios import Loaded, read_any
from starkeel.files.toml.source import decode, read_text
from starkeel.rulesets import ruleset, ruleset_names

PASTED = "-"


def read_all(loader: Loader, reference: str) -> list[Loaded]:
    """All that one argument holds. Any lines that were passed over are noted."""
    if reference == PASTED:
        sources = loader.sources_in(read_pasted(), "the pasted text", None)
    else:
        _refuse_incomplete_name(reference)
        sources = loader.sources_of(reference)
    found = [read_any(loader, source) for source in sources]
    note_each(loader.notices)
    loader.notices.clear()
    return found


def read_battle(loader: Loader, references: Sequence[str]) -> list[Loaded]:
    """A side or a scenario for each argument. A repeated one, such as a post, is read once."""
    different = list(dict.fromkeys(references))
    found = read_in_turn(loader, different, lambda own, each: only_one(read_all(own, each)))
    return [found[different.index(each)] for each in references]


def read_sides(loader: Loader, references: Sequence[str]) -> list[Design | Fleet]:
    return [only_side(each) for each in read_battle(loader, references)]


def _refuse_incomplete_name(word: str) -> None:
    """A bare word may be a file without its .toml, or an example without its rule system."""
    if not re.fullmatch(r"[\w-]{1,40}", word) or Path(word).exists():
        return
    if Path(f"{word}.toml").exists():
        meant = [f"{word}.toml"]
    else:
        example = word.lower()
        meant = []
        for system in map(ruleset, ruleset_names()):
            if example in system.examples or example in system.scenarios:
                meant.append(f"{system.id}:{example}")
    if meant:
        raise Unusable(f"there is no file {word}. Did you mean {join_words(meant, 'or')}?")


def expand_patterns(references: Sequence[str]) -> list[str]:
    """The shells of Windows leave *.toml to the program."""
    expanded = []
    for reference in references:
        matches = sorted(glob.glob(reference)) if "*" in reference else []  # noqa: PTH207
        expanded += matches or [reference]
    return expanded


def read_pasted() -> str:
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        note(f"Paste the post, then press {keys}.")
    return decode(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "the pasted text")


def read_order_messages(references: Sequence[str]) -> list[tuple[str, str]]:
    """The label and text of each code, file or pasted message."""
    from starkeel.storage.order_messages import PREFIX  # only games and campaigns need storage

    # A code that a forum has broken with spaces arrives in several pieces.
    joined: list[str] = []
    for reference in references:
        previous = joined[-1] if joined else ""
        is_unfinished = codes.holds_code(previous, PREFIX) and not previous.endswith(".")
        if is_unfinished and re.fullmatch(r"[A-Z2-7]+\.?|\.", reference):
            joined[-1] += reference
        else:
            joined.append(reference)

    messages = []
    for reference in joined:
        if reference == PASTED:
            messages.append(("the pasted text", read_pasted()))
        elif codes.holds_code(reference, PREFIX):
            messages.append(("the code", reference))
        else:
            messages.append((reference, read_text(Path(reference))))
    return messages


def read_key_values(words: Sequence[str]) -> dict[str, str]:
    """Arguments of the form KEY=VALUE."""
    values: dict[str, str] = {}
    for word in words:
        key, sign, value = word.partition("=")
        if not sign:
            raise Unusable(
                f"write {quoted(word)} as KEY=VALUE, with quotes around any that has a space"
            )
        if key in values:
            raise Unusable(f"{key} is given twice")
        values[key] = value
    return values

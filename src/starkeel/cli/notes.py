"""Notes and errors for whoever runs a command. They go to standard error, apart from the result."""

import contextlib
import sys
from collections.abc import Iterable, Iterator

from starkeel.cli.wording import error_text
from starkeel.core.errors import Interrupted, StarkeelError, Unusable

# Exit statuses
ANSWER_IS_NO = 1
UNUSABLE = 2
INTERRUPTED = 130


def status_for(error: StarkeelError) -> int:
    if isinstance(error, Unusable):
        return UNUSABLE
    return INTERRUPTED if isinstance(error, Interrupted) else ANSWER_IS_NO


def note(text: str, end: str = "\n") -> None:
    from starkeel.reports.formats import printable  # --help has no need of the formats

    print(printable(text), end=end, file=sys.stderr, flush=True)


def note_each(lines: Iterable[str]) -> None:
    for line in lines:
        note(line)


def complain(error: StarkeelError | str) -> None:
    note(f"starkeel: {error if isinstance(error, str) else error_text(error)}")


def as_typed(*words: object) -> str:
    """A command as it would be typed, given the words after `starkeel`."""
    texts = ["starkeel", *map(str, words)]
    return " ".join(f'"{text}"' if " " in text else text for text in texts)


@contextlib.contextmanager
def after_saving(what: str, to_print: str = "") -> Iterator[None]:
    """Print the result of a change in this block. If that fails, it is said that the change stands.

    `what` is such as "Round 3", and `to_print` is a command that prints the result again.
    """
    try:
        yield
        sys.stdout.flush()
    except BaseException:
        note(f"{what} was saved, but the result could not be printed. Do not run this again.")
        if to_print:
            note(f"To print it: {to_print}")
        raise


def note_replaced_orders(replaced: Iterable[tuple[str, Iterable[str]]]) -> None:
    for sender, lost in replaced:
        note(f"These replace earlier orders from {sender}. No longer ordered:")
        note_each(f"  {line}" for line in lost)

"""Notes for whoever runs a command. They go to standard error, apart from what is to be posted."""

import contextlib
import sys
from collections.abc import Iterable, Iterator

from starkeel.reports.formats import printable
from starkeel.storage.order_intake import ReplacedOrders


def aside(text: str) -> None:
    print(printable(text), file=sys.stderr)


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
        aside(f"{what} was saved, but the result could not be printed. Do not run this again.")
        if to_print:
            aside(f"To print it: {to_print}")
        raise


def tell_of_replaced(replaced: Iterable[ReplacedOrders]) -> None:
    for whose, lost in replaced:
        aside(f"These replace earlier orders from {whose}. No longer ordered:")
        for line in lost:
            aside(f"  {line}")

"""What many commands share: where designs come from, and where results go."""

import contextlib
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter, Token

from starkeel.cli.wording import in_options
from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Document, word_remedies
from starkeel.core.text.words import join_words, match_name, quoted
from starkeel.files.loading import Loader
from starkeel.files.sides import loader_for
from starkeel.files.source import decode
from starkeel.reports.formats import FORMATS, Format, printable, render
from starkeel.rulesets import ruleset, ruleset_names


def _format(hint: object, tokens: Sequence[Token]) -> str:
    return match_name(tokens[0].value, FORMATS, "format")


def _check_plot(hint: object, path: Path | None) -> None:
    if path and path.suffix.lower() not in (".png", ".svg"):
        raise ValueError("A plot is a .png or .svg file.")


Seed = Annotated[
    int | None, Parameter(help="The same seed gives the same result. Left out, it is random.")
]
Plot = Annotated[
    Path | None, Parameter(help="Also draw it, in this .png or .svg file.", validator=_check_plot)
]
Workers = Annotated[int | None, Parameter(help="How many cores to use. Left out, all of them.")]
AllowIllegal = Annotated[bool, Parameter(help="Let illegal designs fight. The report says so.")]


@Parameter(name="*")
@dataclass(frozen=True)
class Inputs:
    house_rules: Annotated[
        Path | None, Parameter(help="House rules, in place of any that the files name.")
    ] = None
    empire: Annotated[
        Path | None, Parameter(help="A file of traits and tech, in place of the designs' own.")
    ] = None

    def loader(self) -> Loader:
        return loader_for(self.house_rules, self.empire)


@Parameter(name="*")
@dataclass(frozen=True)
class Output:
    format: Annotated[
        Format, Parameter(help="Where it will be read or pasted.", converter=_format)
    ] = "text"
    json: Annotated[bool, Parameter(help="Print JSON.")] = False

    def show(self, document: Callable[[], Document], data: Callable[[], Any]) -> None:
        """Only the one that is asked for is made."""
        if self.json:
            print_json(data())
        else:
            self.print(document())

    def print(self, document: Document) -> None:
        if self.format == "text":
            document = word_remedies(document, in_options)
        terminal = sys.stdout.isatty()
        width = max(40, min(shutil.get_terminal_size().columns, 120)) if terminal else 100
        sys.stdout.write(
            render(document, self.format, width=width, color=terminal and _has_color())
        )


INPUTS = Inputs()
OUTPUT = Output()


def print_json(data: Any) -> None:
    print(json.dumps(data))


def _has_color() -> bool:
    understood = os.name != "nt" or "WT_SESSION" in os.environ
    return understood and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def load(loader: Loader, reference: str) -> list[Design | Fleet]:
    """As `Loader.load`, where `-` is a post pasted to standard input. It says what was passed
    over.
    """
    sides = _load(loader, reference)
    print_notices(loader.notices)
    loader.notices.clear()
    return sides


def print_notices(notices: Sequence[str]) -> None:
    for notice in notices:
        print(printable(notice), file=sys.stderr)


def _load(loader: Loader, reference: str) -> list[Design | Fleet]:
    if reference == "-":
        return loader.pasted(pasted())
    if (
        re.fullmatch(r"[\w-]{1,40}", reference)
        and not Path(reference).exists()
        and (meant := _meant_by(reference))
    ):
        raise Unusable(f"there is no file {reference}. Did you mean {join_words(meant, 'or')}?")
    return loader.load(reference)


def _meant_by(word: str) -> list[str]:
    """The file whose .toml was left out, or else the examples whose rule system was."""
    if Path(f"{word}.toml").exists():
        return [f"{word}.toml"]
    return [
        f"{name}:{word.lower()}"
        for name in ruleset_names()
        if word.lower() in ruleset(name).examples
    ]


def pasted() -> str:
    if sys.stdin.isatty():
        print(
            f"Paste the post, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}.",
            file=sys.stderr,
        )
    return decode(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "the pasted text")


@contextlib.contextmanager
def progress_bar(what: str, total: float) -> Iterator[Callable[[float], None]]:
    """A function to call with the amount done. A bar appears on a terminal if the work takes over
    half a second.
    """
    started = time.monotonic()
    shown: list[tuple[Any, Any]] = []

    def advance(done: float) -> None:
        if not shown and sys.stderr.isatty() and time.monotonic() - started > 0.5:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            shown.append((bar, bar.add_task(what, total=total)))
        for bar, task in shown:
            bar.update(task, completed=done)

    with contextlib.ExitStack() as stack:
        yield advance


def key_values(words: list[str]) -> dict[str, str]:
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

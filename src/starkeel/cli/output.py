"""Printing and saving results, and showing progress."""

import contextlib
import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter, Token

from starkeel.cli.notes import note
from starkeel.cli.wording import document_text
from starkeel.commands.results import Reportable
from starkeel.core.errors import Refused
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Document, Drawing
from starkeel.core.text.words import count_of, match_name
from starkeel.files.saving import save_new_fleet
from starkeel.reports.formats import FORMATS, Format

SECONDS_BEFORE_BAR = 0.5


def _read_format(hint: object, tokens: Sequence[Token]) -> str:
    return match_name(tokens[0].value, FORMATS, "format")


@Parameter(name="*")
@dataclass(frozen=True)
class Output:
    format: Annotated[
        Format, Parameter(help="Where it will be read or pasted.", converter=_read_format)
    ] = "text"
    json: Annotated[bool, Parameter(help="Print JSON.")] = False

    @property
    def has_pictures(self) -> bool:
        return self.format == "html"

    def show(self, result: Reportable) -> None:
        self.show_either(result.document, result.data)

    def show_either(self, document: Callable[[], Document], data: Callable[[], Any]) -> None:
        """Only the one that is asked for is made."""
        if self.json:
            print_json(data())
        else:
            self.print(document())

    def show_message(self, document: Document, data: Any) -> None:
        """Show something short, such as the confirmation of a change."""
        self.show_either(lambda: document, lambda: data)

    def show_template(self, text: str, data: dict[str, Any]) -> None:
        """As plain text, a file to fill in is printed exactly as it is."""
        if self.format == "text" and not self.json:
            sys.stdout.write(text)
        else:
            self.show_message([Drawing(text)], data | {"template": text})

    def print(self, document: Document) -> None:
        if sys.stdout.isatty():
            width = max(40, min(shutil.get_terminal_size().columns, 120))
            text = document_text(document, self.format, width=width, color=_has_color())
        else:
            text = document_text(document, self.format)
        sys.stdout.write(text)


OUTPUT = Output()


def print_json(data: Any) -> None:
    print(json.dumps(data))


def _has_color() -> bool:
    understood = os.name != "nt" or "WT_SESSION" in os.environ
    return understood and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def save_survivors(survivors: Fleet, file: Path) -> None:
    if not survivors.berths:
        raise Refused(f"{survivors.name} has no ships left, so {file} is not written")
    save_new_fleet(survivors, file)
    note(f"Saved {count_of(len(survivors.berths), 'ship')} of {survivors.name} in {file}.")


@contextlib.contextmanager
def progress_bar(what: str, total: float) -> Iterator[Callable[[float], None]]:
    """Give a function to call with the amount done. On a terminal, slow work gets a bar."""
    started = time.monotonic()
    bar = None

    def advance(done: float) -> None:
        nonlocal bar
        if bar is None:
            if not sys.stderr.isatty() or time.monotonic() - started < SECONDS_BEFORE_BAR:
                return
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            bar.add_task(what, total=total)
        bar.update(bar.task_ids[0], completed=done)

    with contextlib.ExitStack() as stack:
        yield advance

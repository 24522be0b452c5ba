"""Remedies in the command line's words."""

from typing import TYPE_CHECKING

from starkeel.core.errors import Remedy, StarkeelError
from starkeel.core.text.document import Document, word_remedies

if TYPE_CHECKING:
    from starkeel.reports.formats import Format

OPTIONS = {"start": "--from", "ships": "--ship"}  # those not spelled as their input is named


def option_for(name: str) -> str:
    return OPTIONS.get(name, "--" + name.replace("_", "-"))


def _wanted_options(remedy: Remedy) -> list[str]:
    options = []
    for name, value in remedy.inputs.items():
        if value is True or value is None:
            options.append(option_for(name))
        elif value is not False:
            options.append(f"{option_for(name)} {value}")
    return options


def command_line(remedy: Remedy) -> str:
    """The remedy's command, as it would be typed."""
    return " ".join(["starkeel", remedy.command, *remedy.arguments, *_wanted_options(remedy)])


def in_options(remedy: Remedy) -> str:
    wanted = _wanted_options(remedy)
    unwanted = [option_for(name) for name, value in remedy.inputs.items() if value is False]

    # What can be typed as it stands has no full stop after it.
    if remedy.command:
        return f"{remedy.purpose}: {command_line(remedy)}"
    if not any(value is None or isinstance(value, bool) for value in remedy.inputs.values()):
        return f"{remedy.purpose}: {' '.join(wanted)}"

    steps = []
    if wanted:
        steps.append(f"use {' '.join(wanted)}")
    if unwanted:
        steps.append(f"leave out {' '.join(unwanted)}")
    return f"{remedy.purpose}, {' and '.join(steps)}."


def error_text(error: StarkeelError) -> str:
    return error.with_remedy(in_options(error.remedy) if error.remedy else "")


def document_text(
    document: Document, format: "Format", *, width: int = 100, color: bool = False
) -> str:
    """A document as it is printed. Only plain text names options: the rest is for posting."""
    from starkeel.reports.formats import render  # --help has no need of the formats

    if format == "text":
        document = word_remedies(document, in_options)
    return render(document, format, width=width, color=color)

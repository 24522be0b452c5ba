"""`starkeel campaign downtime`: what one fleet does between battles."""

import contextlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.notes import after_saving, as_typed, note_each
from starkeel.cli.options import RULE_FILES, RuleFiles, Seed, option
from starkeel.cli.output import OUTPUT, Output
from starkeel.cli.reading import read_key_values
from starkeel.cli.real_dice import ask_for_dice
from starkeel.commands import between_battles, inputs
from starkeel.commands.logbook import logbook
from starkeel.core.errors import Unusable
from starkeel.referee.dice.real_dice import parse_faces


def _read_settings(words: Sequence[str]) -> dict[str, str | list[str]]:
    """A value with commas is a list, unless they are in a number."""
    settings: dict[str, str | list[str]] = {}
    for key, text in read_key_values(words).items():
        settings[key] = text.split(",") if re.search(r",\D", text) else text
    return settings


def downtime(
    file: Annotated[Path, Parameter(help="A fleet file. It is changed in place.")],
    activity: Annotated[
        str, Parameter(help="Left out, the ships and all that they can do are shown.")
    ] = "",
    /,
    *settings: Annotated[str, Parameter(help="The activity's own, each as KEY=VALUE.")],
    ship: Annotated[list[str] | None, Parameter(help="Only this ship. May be repeated.")] = None,
    preview: Annotated[
        bool, Parameter(help="Show the prices, chances and dangers, and change nothing.")
    ] = False,
    risk_lives: Annotated[bool, option(inputs.RISK_LIVES)] = False,
    seed: Seed = None,
    dice: Annotated[
        str | None, Parameter(help='Real dice in the order rolled, such as "14 3 17"; or ask.')
    ] = None,
    log: Annotated[
        bool, Parameter(help="Show the logbook of all dice rolled so far, and verify it.")
    ] = False,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> None:
    """Trips, life support and repairs for one fleet file."""
    if log:
        if activity:
            raise Unusable("--log only shows the logbook: leave out the activity, or --log")
        output.show(logbook(file))
        return

    def attempt(faces: list[int] | None) -> between_battles.FleetStatus | between_battles.TimeSpent:
        return between_battles.downtime(
            file,
            activity,
            _read_settings(settings),
            ships=ship or (),
            preview=preview,
            risk_lives=risk_lives,
            seed=seed,
            dice=faces,
            **rule_files.arguments(),
        )

    if dice is not None and dice.strip().lower() == "ask":
        result = ask_for_dice(attempt, f"the dice ran out, and {file} is unchanged.")
    else:
        result = attempt(None if dice is None else parse_faces(dice))
    note_each(result.notices)
    saved = isinstance(result, between_battles.TimeSpent) and result.saved
    to_print = as_typed("campaign", "downtime", file)
    with after_saving(str(file), to_print) if saved else contextlib.nullcontext():
        output.show(result)

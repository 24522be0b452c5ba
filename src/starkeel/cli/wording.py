"""Remedies in the command line's words."""

from starkeel.core.errors import Remedy, StarkeelError

OPTIONS = {"start": "--from"}  # those that are not spelled as their input is named


def option_for(name: str) -> str:
    return OPTIONS.get(name, "--" + name.replace("_", "-"))


def in_options(remedy: Remedy) -> str:
    wanted = []
    unwanted = []
    for name, value in remedy.inputs.items():
        if value is False:
            unwanted.append(option_for(name))
        elif value is True or value is None:
            wanted.append(option_for(name))
        else:
            wanted.append(f"{option_for(name)} {value}")

    # What can be typed as it stands has no full stop after it.
    if remedy.command:
        line = " ".join(["starkeel", remedy.command, *remedy.arguments, *wanted])
        return f"{remedy.purpose}: {line}"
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

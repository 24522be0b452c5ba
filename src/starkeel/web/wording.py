"""Labels, messages and remedies in the words of the pages."""

from starkeel.core.errors import Refused, Remedy, StarkeelError, Unusable
from starkeel.core.text.words import as_words
from starkeel.reports.formats import printable
from starkeel.storage.store import Store

ABBREVIATIONS = ("ep", "ip", "ftl")

# The label of the control for each input that a remedy may name.
CONTROLS = {
    "against": "Against",
    "allies": "Allies",
    "allow_illegal": "Allow illegal",
    "ban": "Ban",
    "battles": "Battles",
    "both_ways": "Both ways",
    "budget": "Budget",
    "compare": "Compare",
    "dice": "Real dice",
    "empire": "Empire",
    "fleet": "Fleet",
    "house_rules": "House rules",
    "hull": "Hull",
    "maximize": "Maximize",
    "minimize": "Minimize",
    "mix": "Public value",
    "require": "Require",
    "risk_lives": "Risk lives",
    "rounds": "Rounds",
    "seconds": "Seconds",
    "seed": "Seed",
    "ships": "Ships",
    "start": "Start",
    "steps": "Steps",
    "tactics": "Tactics",
    "trial": "Trial",
}

# How to give the inputs that have no box of their own. A blank means that the pages lack one.
OTHER_INPUTS = {
    "cluster": "",
    "output": "keep it in the workspace",
    "pause": "press “Pause at battles”",
    "published": "paste the referee’s posts",
    "record": "",
    "ruleset_folder": "name that folder when you start Starkeel",
    "sheet": "choose its spreadsheet",
    "ship": "",
    "side": "add a line that names the side",
    "workers": "",
}

# How to do each command that a remedy may name, alone or with an input. A blank is as above.
COMMANDS = {
    "battle end": "press “End” at its table",
    "battle export": "press “Export” at its table",
    "battle live": "open “Seats and live play” at its table",
    "battle lock": "press “Lock the orders”",
    "battle seats": "press “Give a seat” beside a name",
    "battle undo": "press “Undo”",
    "battle undo step": "press “Take back” at the top of its table",
    "campaign battle": "",
    "campaign battle fight": "press “By standing orders”",
    "campaign turn": "press “Play the year”",
    "campaign turn pause": "press “Pause at battles”",
    "check": "open it in the Shipyard",
    "host discord": "open “Schedule and Discord”",
    "parts": "open the Rulebook tab",
    "rules": "open the Rulebook tab",
    "ruleset new": "",
}


def caption(key: str) -> str:
    """A key or a sentence with a capital. A file's name at the start stays as it is."""
    text = key
    if " " not in key:
        words = [word.upper() if word in ABBREVIATIONS else word for word in key.split("_")]
        text = " ".join(words)
    first_word, _, _ = text.partition(" ")
    if "." in first_word[:-1]:
        return text
    return text[:1].upper() + text[1:]


def in_controls(remedy: Remedy) -> str:
    """A remedy as a sentence about the pages' controls. It is blank if they cannot apply it."""
    if remedy.command:
        steps = [_command_step(remedy)]
    else:
        steps = [_input_step(name, value) for name, value in remedy.inputs.items()]
    if not all(steps):
        return ""
    return f"{remedy.purpose}, {' and '.join(steps)}."


def _command_step(remedy: Remedy) -> str:
    with_inputs = " ".join([remedy.command, *remedy.inputs])
    return COMMANDS.get(with_inputs, COMMANDS.get(remedy.command, ""))


def _input_step(name: str, value: object) -> str:
    if name not in CONTROLS:
        return OTHER_INPUTS.get(name, "")
    label = f"“{CONTROLS[name]}”"
    if value is True:
        return f"tick {label}"
    if value is False:
        return f"leave {label} blank"
    if value is None:
        return f"fill in {label}"
    return f"set {label} to {value}"


def message_text(message: object) -> str:
    """An error or a plain message, as a page shows it."""
    if not isinstance(message, StarkeelError):
        return printable(str(message))
    text = message.with_remedy(in_controls(message.remedy) if message.remedy else "")

    # A form labels its boxes in words. A message about a file starts with the file instead.
    if isinstance(message, Unusable):
        first_word, space, rest = text.partition(" ")
        if first_word.isidentifier() and first_word.islower():
            text = as_words(first_word) + space + rest
    return printable(text)


def without_path(error: StarkeelError, store: Store, noun: str) -> StarkeelError:
    """Players are not told where the referee keeps the game or campaign."""
    path = str(store.path)
    if path not in error.problem:
        return error
    return Refused(error.problem.replace(path, f"the {noun}"), remedy=error.remedy)

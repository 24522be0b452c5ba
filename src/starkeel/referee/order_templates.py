"""A side's legal choices, as a file to fill in."""

import textwrap
from collections.abc import Iterator, Sequence

from starkeel.core.fields import Choice, Either, Field, Flag, Group, Several, Whole
from starkeel.files.toml.writing import inline, to_toml, toml_key
from starkeel.referee.game import Game, SideName
from starkeel.reports.formats import printable

ADVICE = """\
# To give an order, take the # from before it and set its value. What you leave out {otherwise}.
# Send this to the referee alone: its key lets anybody give orders in your name."""
GROUPS = "# Orders under [ships.all], or under the name of a class, go to all of those ships."
# After this many ships, one like an earlier ship is only named, so that the file can be read back.
SHIPS_IN_FULL = 20
LINE_WIDTH = 110
WORTH_REPEATING = 40  # characters: a longer list of options is shown only once


def order_template(game: Game, side: SideName) -> str:
    """A side's file of choices. As it stands it is valid, and orders nothing."""
    game.history.check_open()
    advice = ADVICE.format(otherwise="goes by standing orders")
    lines = [advice, GROUPS, to_toml(game.heading(game.setup.side(side))).rstrip()]
    listed: set[str] = set()
    first_with: dict[tuple[str, ...], str] = {}
    for number, (ship, form) in enumerate(game.forms(side).items()):
        like = first_with.setdefault(tuple(field.key for field in form), ship)
        lines += ["", f"[ships.{toml_key(ship)}]"]
        if number < SHIPS_IN_FULL or like == ship:
            lines += choice_lines(form, "", listed)
        else:
            lines += _comment(f"It takes the same kinds of order as {like}.")
    return printable("\n".join(lines)) + "\n"


def choice_lines(form: Sequence[Field], prefix: str, listed: set[str]) -> Iterator[str]:
    """A commented example of each field.

    `listed` gathers what has been said, so that long lists and inner fields are explained once.
    """
    for field in form:
        if isinstance(field, Group):
            yield from _comment(f"{field.key}: {field.help}" if field.help else field.key)
            yield from choice_lines(field.fields, f"{prefix}{toml_key(field.key)}.", listed)
            continue
        accepts = _accepts(field)
        shown = "as above" if accepts in listed and len(accepts) > WORTH_REPEATING else accepts
        listed.add(accepts)
        line = f"# {prefix}{toml_key(field.key)} = {_example(field)}"
        words = f"{field.help}: {shown}" if field.help else shown
        words = " ".join(words.split())
        is_explained = bool(prefix) and f"{line} {words}" in listed
        listed.add(f"{line} {words}")
        if is_explained:
            yield line
        elif len(line + words) <= LINE_WIDTH + 1:
            yield f"{line}  # {words}"
        else:
            yield line
            yield from _comment(words, "    ")


def _comment(text: str, indent: str = "") -> list[str]:
    return [f"## {indent}{line}" for line in textwrap.wrap(text, LINE_WIDTH)]


def _accepts(field: Field) -> str:
    match field:
        case Choice(options=options):
            return " | ".join(map(str, options)) or "none at present"
        case Several(each=each):
            return f"a list, each {_accepts(each)}"
        case Either(kinds=kinds):
            return " | ".join(map(_accepts, kinds))
        case Group(fields=fields):
            return "{ " + "; ".join(f"{inner.key}: {_accepts(inner)}" for inner in fields) + " }"
        case Whole(low=low, high=high):
            return f"{low} to {high}" if high < 1000 else "a whole number"
    return field.accepts


def _example(field: Field) -> str:
    match field:
        case Choice(options=[first, *_]):
            return inline(first)
        case Flag():
            return "true"
        case Whole(low=low, high=high):
            return str(min(max(low, 0), high))
        case Several(each=each):
            item = _example(each)
            return f"[{item}, {item}]" if isinstance(each, Whole) else f"[{item}]"
        case Either(kinds=kinds):
            return _example(kinds[0])
        case Group(fields=fields):
            pairs = [f"{toml_key(inner.key)} = {_example(inner)}" for inner in fields]
            return "{ " + ", ".join(pairs) + " }"
    return '""'

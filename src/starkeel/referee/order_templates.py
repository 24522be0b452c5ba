"""A side's legal choices, as a file to fill in."""

import textwrap
from collections.abc import Iterator, Sequence

from starkeel.core.fields import Choice, Either, Field, Flag, Group, Several, Whole
from starkeel.files.writing import inline, to_toml, toml_key
from starkeel.referee.game import Game, SideName
from starkeel.reports.formats import printable

ADVICE = """\
# To give an order, take the # from before it and set its value. What you leave out {otherwise}.
# Send this to the referee alone: its key lets anybody give orders in your name."""
# After these, a ship like an earlier one is only named, so that the file can be read back
SHIPS_IN_FULL = 20


def order_template(game: Game, side: SideName) -> str:
    """As it stands it is valid, and orders nothing."""
    game.history.check_open()
    advice = ADVICE.format(otherwise="goes by standing orders")
    lines = [advice, to_toml(game.heading(game.setup.side(side))).rstrip()]
    listed: set[str] = set()
    first_with: dict[tuple[str, ...], str] = {}
    for number, (ship, form) in enumerate(game.forms(side).items()):
        like = first_with.setdefault(tuple(field.key for field in form), ship)
        in_full = number < SHIPS_IN_FULL or like == ship
        told = (
            choice_lines(form, "", listed)
            if in_full
            else _comment(f"It takes the same kinds of order as {like}.")
        )
        lines += ["", f"[ships.{toml_key(ship)}]", *told]
    return printable("\n".join(lines)) + "\n"


def choice_lines(form: Sequence[Field], prefix: str, listed: set[str]) -> Iterator[str]:
    """A list of options that has been shown is not shown again."""
    for field in form:
        if isinstance(field, Group):
            yield from _comment(f"{field.key}: {field.help}" if field.help else field.key)
            yield from choice_lines(field.fields, f"{prefix}{toml_key(field.key)}.", listed)
            continue
        accepts = _accepts(field)
        shown = "as above" if accepts in listed and len(accepts) > 40 else accepts
        listed.add(accepts)
        line = f"# {prefix}{toml_key(field.key)} = {_example(field)}"
        words = " ".join((f"{field.help}: {shown}" if field.help else shown).split())
        yield from (
            [f"{line}  # {words}"] if len(line + words) < 112 else [line, *_comment(words, "    ")]
        )


def _comment(text: str, indent: str = "") -> list[str]:
    return [f"## {indent}{line}" for line in textwrap.wrap(text, 110)]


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
            return f"[{', '.join([_example(each)] * (2 if isinstance(each, Whole) else 1))}]"
        case Either(kinds=kinds):
            return _example(kinds[0])
        case Group(fields=fields):
            return (
                "{ "
                + ", ".join(f"{toml_key(inner.key)} = {_example(inner)}" for inner in fields)
                + " }"
            )
    return '""'

"""The command line. Exit status: 0 done; 1 the answer is no; 2 the input cannot be used; 130
Ctrl-C.
"""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Group, MissingArgumentError, Parameter

from starkeel import __version__
from starkeel.cli.wording import error_text
from starkeel.core.errors import Interrupted, Refused, StarkeelError, Unusable

# Each command's module is imported only when it runs.
COMMANDS = {
    "Start here": [
        ("demo", "demo:demo", "A short tour: a sheet, odds, a fight and a simulation."),
        ("rules", "shipyard:rules", "List the rule systems, or the rulings and examples of one."),
        ("parts", "shipyard:parts", "List a rule system's hulls and parts."),
    ],
    "Design": [
        ("new", "shipyard:new", "Write a commented design to start from."),
        ("check", "shipyard:check", "Find every fault of a design, and what would mend it."),
        ("sheet", "shipyard:sheet", "Print a record sheet, or compare several."),
    ],
    "Fight": [
        ("odds", "arena:odds", "Exact odds of one ship's attacks on another."),
        ("fight", "arena:fight", "One battle, told roll by roll."),
        ("simulate", "arena:simulate", "Many battles: who wins, how often and at what cost."),
    ],
    "Search": [
        ("optimize", "lab:optimize", "Find the best legal design within a budget."),
        (
            "balance",
            "lab:balance",
            "Find what is too good or never worth buying, and try new prices.",
        ),
    ],
    "Referee": [
        (
            "battle",
            "battle:app",
            "Referee a battle over days, with secret orders and checkable dice.",
        ),
        ("campaign", "campaign:app", "Run empires on a map, or a crew's trips and repairs."),
    ],
    "More": [
        ("serve", "serve:serve", "Start the web app."),
        ("ruleset", "ruleset:app", "Start a rule system of your own, and test it."),
    ],
}


def _default_shown(value: object) -> str | None:
    return str(value) if value else None


def application() -> App:
    app = App(
        name="starkeel",
        help="A shipyard and referee for homebrew starship games.",
        help_epilogue="To use a rule system of your own, add --ruleset-folder FOLDER to any command.",
        version=__version__,
        help_format="plaintext",
        default_parameter=Parameter(negative=(), show_default=_default_shown),
        result_action="return_value",
    )
    for heading, commands in COMMANDS.items():
        group = Group.create_ordered(heading)
        for place, (name, target, summary) in enumerate(commands):
            app.command(
                f"{__name__}.{target}", name=name, help=summary, group=group, sort_key=place
            )
    app["--help"].group = app["--version"].group = Group.create_ordered("Options")
    return app


def _after_loading_folders(arguments: Sequence[str] | None) -> list[str]:
    """Every command takes --ruleset-folder. The other arguments are returned, with a first `help`
    as --help.
    """
    rest = []
    words = iter(sys.argv[1:] if arguments is None else arguments)
    for word in words:
        option, _, folder = word.partition("=")
        if option == "--ruleset-folder":
            from starkeel.authoring.folders import load_ruleset

            load_ruleset(folder or next(words, "."))
        else:
            rest.append(word)
    return [*rest[1:], "--help"] if rest[:1] == ["help"] else rest


def _misuse(error: CycloptsError) -> str:
    """What is wrong with a command line, and where to read how it goes."""
    command = " ".join(["starkeel", *(error.command_chain or ())])
    if isinstance(error, MissingArgumentError) and error.argument:
        told = (
            f"{error.argument.name} needs a value. {error.argument.parameter.help or ''}".rstrip()
        )
    else:
        told = str(error)
    return f"{told}\nFor help: {command} --help"


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Else Python looks through every object for garbage as it exits, which takes 30 ms
    atexit.register(gc.freeze)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("starkeel").setLevel(logging.INFO)
    try:
        status = application()(
            _after_loading_folders(arguments), exit_on_error=False, print_error=False
        )
        sys.stdout.flush()
    except CycloptsError as error:
        return complain(_misuse(error), 2)
    except Unusable as error:
        return complain(error, 2)
    except Refused as error:
        return complain(error, 130 if isinstance(error, Interrupted) else 1)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `starkeel fight ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:  # such as a full disk under standard output
        return complain(error, 2)
    except Exception as error:
        from starkeel.authoring.examining import authors_mistake

        if os.environ.get("STARKEEL_DEBUG") or not (mistake := authors_mistake(error)):
            raise
        return complain(mistake, 2)
    return int(status or 0)


def complain(error: object, status: int) -> int:
    from starkeel.reports.formats import printable

    text = error_text(error) if isinstance(error, StarkeelError) else str(error)
    print(f"starkeel: {printable(text)}", file=sys.stderr)
    return status

"""Finding and running a command.

The exit status is 0 when it is done, 1 if the answer is no, 2 if the input cannot be used, and 130
after Ctrl-C.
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
from starkeel.cli.notes import INTERRUPTED, UNUSABLE, complain, status_for
from starkeel.commands import COMMANDS
from starkeel.core.errors import StarkeelError


def _default_shown(value: object) -> str | None:
    return str(value) if value else None


def application() -> App:
    """Each command's module is named here, and is imported only when the command runs."""
    app = App(
        name="starkeel",
        help="A shipyard and referee for homebrew starship games.",
        help_epilogue=(
            "To use a rule system of your own, add --ruleset-folder FOLDER to any command."
        ),
        version=__version__,
        help_format="plaintext",
        default_parameter=Parameter(negative=(), show_default=_default_shown),
        result_action="return_value",
    )
    for heading, commands in COMMANDS.items():
        group = Group.create_ordered(heading)
        for position, command in enumerate(commands):
            app.command(
                f"starkeel.cli.{command.module}:{command.name}",
                name=command.name,
                help=command.summary,
                group=group,
                sort_key=position,
            )
    options = Group.create_ordered("Options")
    app["--help"].group = options
    app["--version"].group = options
    return app


def _load_ruleset_folders(arguments: Sequence[str]) -> list[str]:
    """Act on --ruleset-folder, which every command takes, and return the other arguments."""
    others = []
    words = iter(arguments)
    for word in words:
        option, _, folder = word.partition("=")
        if option == "--ruleset-folder":
            from starkeel.authoring.folders import load_ruleset

            load_ruleset(folder or next(words, "."))
        else:
            others.append(word)
    return others


def _describe_misuse(error: CycloptsError) -> str:
    """What is wrong with a command line, and where to read how it goes."""
    problem = str(error)
    if isinstance(error, MissingArgumentError) and error.argument:
        problem = f"{error.argument.name} needs a value. {error.argument.parameter.help or ''}"
    command = " ".join(["starkeel", *(error.command_chain or ())])
    return f"{problem.rstrip()}\nFor help: {command} --help"


def _prepare_process() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    atexit.register(gc.freeze)  # else Python spends 30 ms looking for garbage as it exits
    logging.basicConfig(format="%(message)s")
    logging.getLogger("starkeel").setLevel(logging.INFO)


def run(arguments: Sequence[str] | None) -> int:
    _prepare_process()
    try:
        words = _load_ruleset_folders(sys.argv[1:] if arguments is None else arguments)
        if words[:1] == ["help"]:
            words = [*words[1:], "--help"]
        status = application()(words, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except CycloptsError as error:
        complain(_describe_misuse(error))
        return UNUSABLE
    except StarkeelError as error:
        complain(error)
        return status_for(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `starkeel fight ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:  # such as a full disk under standard output
        complain(str(error))
        return UNUSABLE
    except Exception as error:
        # A fault in an author's own rule system is explained. Any other is raised as it is.
        from starkeel.authoring.checks import authors_mistake

        mistake = None if os.environ.get("STARKEEL_DEBUG") else authors_mistake(error)
        if not mistake:
            raise
        complain(mistake)
        return UNUSABLE
    return int(status or 0)

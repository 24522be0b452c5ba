"""Each operation once, as a typed function with one result. These functions are the Python API.

The command line and the web app read their input, call one of them, and show its result. For games
and campaigns, the commands are the methods of `Game` and `Campaign`.

docs/architecture.md has the steps for adding a command.
"""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # for editors and type checkers; nothing is imported until it is used
    from starkeel.commands.authoring import check_ruleset as check_ruleset
    from starkeel.commands.authoring import import_parts as import_parts
    from starkeel.commands.authoring import new_ruleset as new_ruleset
    from starkeel.commands.authoring import write_rulebook as write_rulebook
    from starkeel.commands.backups import backup as backup
    from starkeel.commands.backups import restore as restore
    from starkeel.commands.between_battles import downtime as downtime
    from starkeel.commands.designs import check as check
    from starkeel.commands.designs import new as new
    from starkeel.commands.designs import sheets as sheets
    from starkeel.commands.fighting import fight as fight
    from starkeel.commands.fighting import odds as odds
    from starkeel.commands.fighting import simulate as simulate
    from starkeel.commands.hosting import host_advance as host_advance
    from starkeel.commands.hosting import host_discord as host_discord
    from starkeel.commands.hosting import host_schedule as host_schedule
    from starkeel.commands.hosting import host_status as host_status
    from starkeel.commands.lab import balance as balance
    from starkeel.commands.lab import optimize as optimize
    from starkeel.commands.logbook import logbook as logbook
    from starkeel.commands.rulebook import parts as parts
    from starkeel.commands.rulebook import rules as rules
    from starkeel.commands.tour import demo as demo


class Command(NamedTuple):
    """`module` is its file in `cli` and, unless `functions` says otherwise, in this folder."""

    name: str
    module: str
    summary: str
    functions: tuple[str, ...] | None = None  # as "module.function", if not one of the same name


# Under the headings of the command line's help.
COMMANDS = {
    "Start here": [
        Command("demo", "tour", "A short tour: a sheet, odds, a fight and a simulation."),
        Command("rules", "rulebook", "List the rule systems, or the rulings and examples of one."),
        Command("parts", "rulebook", "List a rule system's hulls and parts."),
    ],
    "Design": [
        Command("new", "designs", "Write a commented design to start from."),
        Command("check", "designs", "Find every fault of a design, and what would mend it."),
        Command(
            "sheet", "designs", "Print a record sheet, or compare several.", ("designs.sheets",)
        ),
    ],
    "Fight": [
        Command("odds", "fighting", "Exact odds of one ship's attacks on another."),
        Command("fight", "fighting", "One battle, told roll by roll."),
        Command("simulate", "fighting", "Many battles: who wins, how often and at what cost."),
    ],
    "Search": [
        Command("optimize", "lab", "Find the best legal design within a budget."),
        Command(
            "balance", "lab", "Find what is too good or never worth buying, and try new prices."
        ),
    ],
    "Referee": [
        Command(
            "battle",
            "battle",
            "Referee a battle over days, with secret orders and checkable dice.",
            functions=(),
        ),
        Command(
            "campaign",
            "campaign",
            "Run empires on a map, or a crew's trips and repairs.",
            functions=("between_battles.downtime", "logbook.logbook"),
        ),
        Command(
            "host",
            "hosting",
            "Let a battle or a campaign play by itself, and post to Discord.",
            functions=(
                "hosting.host_schedule",
                "hosting.host_discord",
                "hosting.host_status",
                "hosting.host_advance",
            ),
        ),
    ],
    "More": [
        Command("serve", "serve", "Start the web app.", functions=()),
        Command("backup", "backups", "Put a whole workspace in one file."),
        Command("restore", "backups", "Add the files of a backup to a workspace."),
        Command("site", "site", "Build the web app as a site for any file host.", functions=()),
        Command(
            "ruleset",
            "authoring",
            "Start a rule system of your own, and test it.",
            functions=(
                "authoring.new_ruleset",
                "authoring.check_ruleset",
                "authoring.write_rulebook",
                "authoring.import_parts",
            ),
        ),
    ],
}


def function_modules() -> dict[str, str]:
    """The module of each command function, by the function's name."""
    modules = {}
    for group in COMMANDS.values():
        for command in group:
            usual = (f"{command.module}.{command.name}",)
            for path in usual if command.functions is None else command.functions:
                module, function = path.split(".")
                modules[function] = f"{__name__}.{module}"
    return modules

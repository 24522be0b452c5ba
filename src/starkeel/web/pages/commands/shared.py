"""What the commands' forms share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from starlette.responses import Response

from starkeel.commands import inputs
from starkeel.commands.results import CommandResult
from starkeel.core.fields import Field, Group, optional_group
from starkeel.core.ruleset import Ruleset
from starkeel.rulesets import FIRST, from_folders, without_code
from starkeel.web.forms.fields import Reference
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.jobs.command_job import run_command
from starkeel.web.jobs.job_list import Job
from starkeel.web.rendering import link
from starkeel.web.workspace.library import Library


def more_options(fields: Sequence[Field]) -> Group:
    """A group that starts closed, so that the form stays short on a phone."""
    return optional_group("more_options", "", fields)


def empire_field(library: Library, system: Ruleset, key: str = "empire") -> Reference:
    """`key` may name any table that designs keep in a file of its own."""
    return Reference(key, inputs.EMPIRE.help, options=library.options(system, key), default=None)


def chosen_file(context: RequestContext, name: object) -> Path | None:
    """The file of the workspace that a list names, if one is chosen."""
    return context.workspace.path(str(name)) if name else None


def start_command(
    context: RequestContext,
    title: str,
    command: Callable[..., CommandResult],
    /,
    *arguments: object,
    **options: Any,
) -> Response:
    """Run `command(*arguments, **options)` as a job, and go to its page."""
    kind = command.__name__.capitalize()
    systems = [*from_folders(), *without_code()]
    system = context.query("system") or FIRST
    job = Job(title, kind, link(context.request.url.path, system=system), context.typed, system)
    context.site.jobs.start(job, run_command, systems, command, arguments, options)
    return redirect(f"/jobs/{job.id}")

"""Remembering whom a player last fought, so that "Try it" offers the same enemy again."""

from starkeel.core.errors import StarkeelError
from starkeel.core.ruleset import Ruleset
from starkeel.web.handling.context import RequestContext
from starkeel.web.jobs.job_list import Job
from starkeel.web.workspace.sides import find_side


def latest_enemies(context: RequestContext, system: Ruleset) -> list[str]:
    """Those of the latest search or battle in this rule system that can still be found."""
    for job in reversed(context.site.jobs.known.values()):
        enemies = _enemies_in(job) if job.system == system.id else []
        if enemies and all(_is_found(context, enemy) for enemy in enemies):
            return enemies
    return []


def _enemies_in(job: Job) -> list[str]:
    """A search may have copied its enemy to fill the budget, so its result says whom it fought."""
    for file in job.result.files if job.result else ():
        if file.battles:
            return [file.battles[0].enemy]
    return [str(side) for side in job.typed.get("sides", ())[1:]]


def _is_found(context: RequestContext, reference: str) -> bool:
    try:
        find_side(context.library, reference)
    except StarkeelError:
        return False
    return True

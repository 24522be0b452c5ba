"""Jobs under way, and their results."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.jobs.job_list import Job
from starkeel.web.workspace.folder import file_name

router = Router()


def _job(context: RequestContext, id: str) -> Job:
    if id not in context.site.jobs.known:
        end = "Starkeel stops" if context.has_server else "their tab is closed or reloaded"
        raise HTTPException(404, f"This result is gone. Only the latest are kept, until {end}.")
    return context.site.jobs.known[id]


@router.get("/jobs/{id}")
def show(context: RequestContext, id: str, round: int = 0) -> Response:
    job = _job(context, id)
    if job.result and job.result.replay:
        replay = job.result.replay
        round = min(max(round, 0), len(replay.moments) - 1)
        return context.page("commands/replay.html", job=job, replay=replay, round=round)
    return context.page("commands/job.html", job=job)


@router.post("/jobs/{id}/cancel")
def cancel(context: RequestContext, id: str) -> Response:
    _job(context, id).cancelled.set()
    return redirect(f"/jobs/{id}")


@router.post("/jobs/{id}/keep/{number}")
def keep(context: RequestContext, id: str, number: int) -> Response:
    result = _job(context, id).result
    workspace = context.workspace
    if not result or not 0 <= number < len(result.files):
        raise HTTPException(404)
    made = result.files[number]
    path = workspace.create(workspace.path(file_name(made.title, ".toml")), made.text)
    return redirect("/edit", file=workspace.name_of(path))

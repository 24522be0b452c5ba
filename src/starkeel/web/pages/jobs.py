"""Jobs under way, and their results."""

from fastapi import APIRouter, HTTPException, Response

from starkeel.reports.battle_map import battle_map
from starkeel.web.handling.context import Referee, RequestContext, redirect
from starkeel.web.jobs.job_list import Job
from starkeel.web.workspace.library import file_name

router = APIRouter()


def _job(visit: RequestContext, id: str) -> Job:
    if id not in visit.site.jobs.known:
        raise HTTPException(
            404, "This result is gone. Only the latest are kept, until Starkeel stops."
        )
    return visit.site.jobs.known[id]


@router.get("/jobs/{id}")
def show(visit: Referee, id: str, round: int = 0) -> Response:
    job = _job(visit, id)
    if job.result and (replay := job.result.replay):
        round = min(max(round, 0), len(replay.frames) - 1)
        map = battle_map(replay.frames[max(0, round - 1)], replay.frames[round])
        return visit.page("replay.html", job=job, replay=replay, round=round, map=map)
    return visit.page("job.html", job=job)


@router.post("/jobs/{id}/cancel")
def cancel(visit: Referee, id: str) -> Response:
    _job(visit, id).cancelled.set()
    return redirect(f"/jobs/{id}")


@router.post("/jobs/{id}/keep/{number}")
def keep(visit: Referee, id: str, number: int) -> Response:
    result = _job(visit, id).result
    workspace = visit.workspace
    if not result or not 0 <= number < len(result.products):
        raise HTTPException(404)
    title, text = result.products[number]
    return redirect(
        "/edit",
        file=workspace.name_of(workspace.create(workspace.path(file_name(title, ".toml")), text)),
    )

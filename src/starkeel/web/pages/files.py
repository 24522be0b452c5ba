"""Renaming and deleting files, and getting deleted ones back."""

from pathlib import Path

from fastapi import APIRouter, Response

from starkeel.core.errors import StarkeelError
from starkeel.web.handling.context import Referee, RequestContext, redirect
from starkeel.web.rendering import link
from starkeel.web.workspace.moving import FileMover

router = APIRouter()
KINDS = {  # by suffix: a heading for the list, and the page that opens one
    ".toml": ("Designs, fleets and rules", "/edit"),
    ".game": ("Battles", "/table/game"),
    ".campaign": ("Campaigns", "/campaign/year"),
}


def _mover(visit: RequestContext) -> FileMover:
    return FileMover(visit.workspace, visit.site.seats)


@router.api_route("/files", methods=["GET", "POST"])
def all_files(visit: Referee, deleted: str = "") -> Response:
    """`deleted` is the id of a file that has just been."""
    mover = _mover(visit)
    error = None
    if visit.request.method == "POST":
        try:
            name, was_taken = mover.restore(visit.text("restore"))
            return redirect("/file", file=name, done="numbered" if was_taken else "restored")
        except StarkeelError as refusal:
            error = refusal
    lists = {heading: visit.workspace.files(suffix) for suffix, (heading, _) in KINDS.items()}
    return visit.page(
        "files.html", lists=lists, deleted=mover.deleted(), just_deleted=deleted, error=error
    )


@router.api_route("/file", methods=["GET", "POST"])
def one_file(visit: Referee, file: str, done: str = "") -> Response:
    mover = _mover(visit)
    doing = visit.text("do")
    error = None
    try:
        if doing == "rename":
            new_name = mover.rename(file, visit.text("name"), visit.text("stamp"))
            return redirect("/file", file=new_name, done="renamed")
        if doing == "delete":
            return redirect("/files", deleted=mover.delete(file, visit.text("stamp")))
    except StarkeelError as refusal:
        error = refusal
    usage = mover.usage(file)
    _, page = KINDS[Path(file).suffix.lower()]
    return visit.page(
        "file.html",
        file=file,
        usage=usage,
        address=link(page, file=file),
        name=visit.text("name") or Path(file).stem,
        done=done,
        error=error,
    )

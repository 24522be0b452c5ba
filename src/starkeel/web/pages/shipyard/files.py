"""Renaming and deleting files, and getting deleted ones back."""

from pathlib import Path

from starlette.responses import Response

from starkeel.core.errors import StarkeelError
from starkeel.files.backups import read_whole
from starkeel.web.handling.context import RequestContext, download, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.rendering import link
from starkeel.web.workspace.folder import CAMPAIGN, GAME
from starkeel.web.workspace.moving import FileMover

router = Router()
KINDS = {  # by suffix: a heading for the list, and the page that opens one
    ".toml": ("Designs, fleets and rules", "/edit"),
    GAME: ("Battles", "/table/game"),
    CAMPAIGN: ("Campaigns", "/campaign/year"),
}


def _mover(context: RequestContext) -> FileMover:
    return FileMover(context.workspace, context.site.links)


@router.get_or_post("/files")
def all_files(context: RequestContext, deleted: str = "") -> Response:
    """`deleted` is the id of a file that has just been."""
    mover = _mover(context)
    error = None
    if context.is_post:
        try:
            name, was_taken = mover.restore(context.text("restore"))
            return redirect("/file", file=name, done="numbered" if was_taken else "restored")
        except StarkeelError as refusal:
            error = refusal
    lists = {heading: context.workspace.files(suffix) for suffix, (heading, _) in KINDS.items()}
    return context.page(
        "shipyard/files.html",
        lists=lists,
        deleted=mover.deleted(),
        just_deleted=deleted,
        error=error,
    )


@router.get_or_post("/file")
def one_file(context: RequestContext, file: str, done: str = "") -> Response:
    mover = _mover(context)
    action = context.text("do")
    error = None
    try:
        if action == "rename":
            new_name = mover.rename(file, context.text("name"), context.text("stamp"))
            return redirect("/file", file=new_name, done="renamed")
        if action == "delete":
            return redirect("/files", deleted=mover.delete(file, context.text("stamp")))
    except StarkeelError as refusal:
        error = refusal
    usage = mover.usage(file)
    _, page = KINDS[Path(file).suffix.lower()]
    return context.page(
        "shipyard/file.html",
        file=file,
        usage=usage,
        under_its_rules=_under_rules_of(context, file),
        address=link(page, file=file),
        name=context.text("name") or Path(file).stem,
        done=done,
        error=error,
    )


@router.get("/file/download")
def download_file(context: RequestContext, file: str) -> Response:
    """The file as it is, for the command line or another workspace."""
    suffix = Path(file).suffix.lower()
    path = context.workspace.path(file, suffix if suffix in KINDS else ".toml")
    return download(path.name, read_whole(path))


def _under_rules_of(context: RequestContext, file: str) -> list[str]:
    """If the file holds a game's rules, the other files that are for that game."""
    system = context.site.saved_rules.system_in(file)
    items = context.library.files if system else []
    return [item.reference for item in items if item.system is system]

"""Where the work lives, and backing it up and restoring it."""

import datetime

from starlette.responses import Response

from starkeel.commands import backups
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.files import codes
from starkeel.files.backups import zip_of
from starkeel.files.toml.writing import to_toml
from starkeel.web.handling.context import RequestContext, download
from starkeel.web.handling.routing import Router
from starkeel.web.workspace.folder import file_name

router = Router()


@router.get_or_post("/backup")
def backup_page(context: RequestContext) -> Response:
    restored = None
    error = None
    if context.is_post:
        try:
            restored = _restore(context)
        except StarkeelError as refusal:
            error = refusal
    status = 400 if error else 200
    return context.page(
        "shipyard/backup.html", status, restored=restored, error=error, most_bytes=backups.ZIP_BYTES
    )


def _restore(context: RequestContext) -> backups.Restored:
    upload = context.upload_bytes(backups.ZIP_BYTES)
    if not upload:
        raise Unusable("choose a file")
    name, raw = upload
    with context.workspace.writing:
        return backups.restore(raw, context.workspace.root, name=name)


@router.get("/backup/file")
def backup_file(context: RequestContext) -> Response:
    with context.workspace.writing:
        made = backups.backup(context.workspace.root)
    if not context.has_server:
        context.workspace.note_backup()
    return download(_todays_name(), made.content)


@router.post("/backup/kept", for_anyone=True)
def backup_of_kept(context: RequestContext) -> Response:
    """A visitor's designs and fleets, which their browser keeps as share codes."""
    files = {}
    for number, data in enumerate(codes.decode_all(context.text("codes")), 1):
        title = str(data.get("name", ""))
        name = file_name(title, ".toml")
        if name in files:
            name = f"{number}.{name}"
        files[name] = to_toml(data).encode()
    return download(_todays_name(), zip_of(files))


def _todays_name() -> str:
    return f"starkeel-{datetime.date.today()}.zip"

"""The style sheets, scripts and icon. They are small, and are served from memory."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from starkeel.reports.formats import STYLE
from starkeel.web.stale_pages import stamp

FOLDER = Path(__file__).parent.parent / "static"
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

FILES = {
    path.relative_to(FOLDER).as_posix(): path.read_text("utf-8")
    for path in FOLDER.rglob("*")
    if path.suffix in MEDIA_TYPES
}
FILES["report.css"] = STYLE

# Every page names them all, so that a browser fetches them side by side.
SCRIPTS = sorted(name for name in FILES if name.startswith("scripts/"))


async def static_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        raise HTTPException(404)
    headers = {"ETag": f'"{stamp(FILES[name])}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(FILES[name], headers=headers, media_type=MEDIA_TYPES[Path(name).suffix])

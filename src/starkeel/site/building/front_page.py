"""The page that a visitor opens. It shows the app's front page while Python starts."""

import asyncio
import json
import re
import tempfile
from pathlib import Path

from starkeel.reports.pictures import SHARPNESS, png_of
from starkeel.site.addresses import with_prefix
from starkeel.site.bridge import APP_FOLDER, Bridge
from starkeel.site.building.program import Files
from starkeel.tasks.executors import threads
from starkeel.web.handling.static_files import FILES
from starkeel.web.rendering import templates

TEMPLATE = Path(__file__).with_name("index.html")
NIGHT = "#12202f"  # the colour of the masthead
ICON_PIXELS = 512


def front_files(title: str) -> Files:
    """The page, and what a browser needs to install it."""
    page = _empty_front_page()
    sheets = re.findall(r'<link rel="stylesheet" href="/(.*?)"', page)
    body = page.partition("<body>")[2].partition("</body>")[0]
    body = with_prefix(body.replace('src="/static/', f'src="{APP_FOLDER}/static/'), "#")
    html = templates.from_string(TEMPLATE.read_text("utf-8")).render(
        title=title, sheets=sheets, preview=body, app=APP_FOLDER, colour=NIGHT
    )
    manifest = {
        "name": title,
        "start_url": "./",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": [{"src": "icon.png", "sizes": f"{ICON_PIXELS}x{ICON_PIXELS}"}],
    }
    return {
        "index.html": html.encode(),
        "manifest.json": json.dumps(manifest).encode(),
        "icon.png": _icon(),
    }


def _empty_front_page() -> str:
    """It is asked for in another thread, since a notebook's own has an event loop already."""
    with tempfile.TemporaryDirectory() as workspace, threads(1) as thread:
        asking = Bridge(Path(workspace), "/").ask("GET", "/", {}, b"")
        html = thread.submit(asyncio.run, asking).result().body.decode()
    return re.sub(r'<input type="hidden" name="ticket".*?>', "", html)  # no two are the same


def _icon() -> bytes:
    side = ICON_PIXELS // SHARPNESS
    return png_of(FILES["keel.svg"].replace("<svg ", f'<svg width="{side}" height="{side}" '))

"""Driving the static site in a browser: a plain file server, and a page that looks through the
shell's frame.
"""

import base64
import contextlib
import functools
import http.server
import threading
from pathlib import Path

from playwright.sync_api import expect

SUB_PATH = "/our league/ships/"
PATIENCE = 240_000  # milliseconds, for Python to start or a job to end on a busy computer
MIRROR_SCRIPT = Path(__file__).with_name("mirror.js")


class FileHost(http.server.ThreadingHTTPServer):
    """Python's own file server, with the site in a folder of it. It notes what it is asked for."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.asked = []
        self.bytes_sent = 0
        self.is_down = False
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH.replace(' ', '%20')}"

    def verify_request(self, request, client_address):
        return not self.is_down


class Handler(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.asked.append(path)
        return super().translate_path(path.replace(SUB_PATH.replace(" ", "%20"), "/", 1))

    def copyfile(self, source, target):
        content = source.read()
        self.server.bytes_sent += len(content)
        target.write(content)

    def log_message(self, *words):
        pass


@contextlib.contextmanager
def hosted(folder):
    with FileHost(folder) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,)).start()
        try:
            yield host
        finally:
            host.shutdown()


class SiteBrowser:
    """Stands for one browser's context. An error in a script is noted in `errors`."""

    def __init__(self, context, address, errors):
        self.real = context
        self.address = address
        self.errors = errors
        context.set_default_timeout(90_000)
        context.on("weberror", lambda error: self.errors.append(error.error))
        context.on("console", self._note_trouble)

    def _note_trouble(self, message):
        if "Policy" in message.text or "Traceback" in message.text:
            self.errors.append(message.text)

    def __getattr__(self, name):
        return getattr(self.real, name)

    def new_page(self):
        return SitePage(self)

    def open(self, path="/"):
        page = self.new_page()
        page.goto(path)
        return page

    def mirror(self, folder):
        """Keep a folder and the browser's store alike, so that a test can use either."""
        known = {}

        def changes_in_folder():
            now = {
                path.relative_to(folder).as_posix(): base64.b64encode(path.read_bytes()).decode()
                for path in folder.rglob("*")
                if path.is_file()
            }
            names = [name for name in {*now, *known} if now.get(name) != known.get(name)]
            known.clear()
            known.update(now)
            return {name: now.get(name) for name in names}

        def change_folder(changes):
            for name, content in changes.items():
                if content is None:
                    del known[name]
                    (folder / name).unlink(missing_ok=True)
                elif known.get(name) != content:
                    known[name] = content
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_bytes(base64.b64decode(content))

        self.real.expose_function("changesInFolder", changes_in_folder)
        self.real.expose_function("changeFolder", change_folder)
        self.real.add_init_script(path=MIRROR_SCRIPT)


class SitePage:
    """Stands for a page of the web app. `tab` is the shell around it."""

    def __init__(self, context):
        self.context = context
        self.tab = context.real.new_page()

    def __getattr__(self, name):
        is_frames = name not in ("on", "once") and hasattr(self._frame(), name)
        return getattr(self._frame() if is_frames else self.tab, name)

    def _frame(self):
        return self.tab.frame("starkeel")

    @property
    def url(self):
        return self._frame().url.removeprefix(f"{self.context.address}app")

    def goto(self, path):
        if self._frame():
            return self._frame().goto(f"{self.context.address}app{path}")
        self.tab.goto(f"{self.context.address}#{path}")
        return self.wait_until_started()

    def reload(self):
        self.tab.reload()
        self.wait_until_started()

    def go_back(self):
        with self._frame().expect_navigation():
            self.tab.evaluate("history.back()")

    def wait_until_started(self):
        expect(self.tab.locator("#frame")).to_be_visible(timeout=PATIENCE)


def downloaded(page, control):
    """The file that a press of this link or button gives."""
    with page.expect_download() as download:
        control.click()
    file = download.value.path()
    return file.rename(file.with_name(f"{file.name}-{download.value.suggested_filename}"))


def assert_same_figures(shown, report):
    """Each row of the first table on the page is in the text of this report."""
    rows = [line.split() for line in report.splitlines()]
    lines = shown.locator("table").first.locator("tbody tr").all_inner_texts()
    assert lines
    for line in lines:
        assert line.split() in rows, f"{line} is not in:\n{report}"

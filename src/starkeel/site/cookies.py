"""The app's cookies, which a service worker cannot set. They are a hidden file of the workspace."""

import json
from collections.abc import Sequence
from http.cookies import SimpleCookie
from pathlib import Path

from starkeel.files.saving import write_file

FILE = ".starkeel-cookies.json"


class CookieJar:
    def __init__(self, workspace: Path) -> None:
        self._file = workspace / FILE

    def sent_to(self, path: str) -> list[str]:
        """Each cookie that goes with this address, as name=value."""
        pairs = []
        for scope, cookies in self._by_path().items():
            if f"{path}/".startswith(f"{scope.rstrip('/')}/"):
                pairs += [f"{name}={value}" for name, value in cookies.items()]
        return [pair for pair in pairs if pair.isascii()]

    def keep(self, set_cookie_headers: Sequence[str]) -> None:
        if not set_cookie_headers:
            return
        by_path = self._by_path()
        for header in set_cookie_headers:
            for name, cookie in SimpleCookie(header).items():
                by_path.setdefault(cookie["path"], {})[name] = cookie.coded_value
        write_file(self._file, json.dumps(by_path))

    def _by_path(self) -> dict[str, dict[str, str]]:
        """A file that is missing or spoilt is an empty jar."""
        try:
            stored = json.loads(self._file.read_bytes())
            return {path: dict(cookies) for path, cookies in stored.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

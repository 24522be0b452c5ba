"""A league's house rules and scenarios, which become files of each visitor's workspace.

So they can be named, backed up and changed like any other. A new version of the site brings them up
to date.
"""

import hashlib
import json
from pathlib import Path

from starkeel.files.saving import write_file
from starkeel.web.workspace.folder import Workspace

FOLDER = "league"
RECORD = ".starkeel-league.json"  # the digest of each file, as the site last gave it


class LeagueFiles:
    def __init__(self, source: Path) -> None:
        paths = [path for path in sorted(source.rglob("*")) if path.is_file()]
        self._contents = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
        self._digests = {name: _digest(content) for name, content in self._contents.items()}

    def give_to(self, workspace: Workspace) -> None:
        """Write those that are new or changed. What the visitor made of one is kept beside it."""
        record = workspace.root / RECORD
        given = json.loads(record.read_bytes()) if record.exists() else {}
        changed = [name for name, digest in self._digests.items() if given.get(name) != digest]
        for name in changed:
            path = workspace.root / FOLDER / name
            league_versions = (given.get(name), self._digests[name])
            if path.exists() and _digest(path.read_bytes()) not in league_versions:
                path.rename(workspace.unused(path.with_stem(f"{path.stem}-mine")))
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, self._contents[name])
        if changed:
            write_file(record, json.dumps(given | self._digests))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

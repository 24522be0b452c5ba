"""Putting the site together."""

import gzip
import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.text.document import Block, Document, Paragraph
from starkeel.files.saving import write_file
from starkeel.rulesets import ruleset_names
from starkeel.site.bridge import APP_FOLDER
from starkeel.site.building import program
from starkeel.site.building.front_page import front_files
from starkeel.site.building.league_files import league_files
from starkeel.site.building.program import Files
from starkeel.site.building.pyodide import pyodide_folder
from starkeel.site.building.rule_systems import compiled_battles, own_rule_systems
from starkeel.site.folders import LEAGUE_FILES, PROGRAM
from starkeel.web.handling.static_files import FILES

SHELL = Path(__file__).parent.parent / "shell"
SERVICE_WORKER = "service-worker.js"
CONTENTS = "contents.json"  # lists what a build wrote, so that the next can clear it away

PathName = str | os.PathLike[str]


@dataclass
class BuiltSite:
    folder: Path
    version: str
    size: int  # the bytes that a first visit fetches
    rule_systems: list[str]
    league_files: list[str]
    notices: list[str]

    def data(self) -> dict[str, Any]:
        return {**vars(self), "folder": str(self.folder)}

    def document(self) -> Document:
        document: list[Block] = [
            Paragraph(f"Built the site in {self.folder}. It is {self.size / 1e6:.1f} MB."),
            Paragraph(f"Rule systems: {', '.join(self.rule_systems)}."),
        ]
        if self.league_files:
            document.append(Paragraph(f"Every visitor gets: {', '.join(self.league_files)}."))
        document += [Paragraph(notice, "warning") for notice in self.notices]
        document.append(Paragraph("Copy the whole folder to any host that serves files by HTTPS."))
        return document


def build_site(
    folder: PathName,
    *,
    title: str = "Starkeel",
    house_rules: Sequence[PathName] = (),
    scenarios: Sequence[PathName] = (),
) -> BuiltSite:
    """Write the static site, with every rule system that is known.

    Each visitor gets the `house_rules` and `scenarios`, and the files that they name.
    """
    target = Path(folder)
    earlier = _earlier_files(target)
    league = league_files(list(map(Path, house_rules)), list(map(Path, scenarios)))
    python = _python(league)
    battles, notices = compiled_battles()

    plain = front_files(title) | _shell() | _static(".css", ".svg") | _in_folder("battles", battles)
    plain["battles/list.json"] = json.dumps(list(battles)).encode()
    files, listing = _published(plain, python | _static(".js"))
    version = _digest(json.dumps(listing).encode())
    site = json.dumps({"version": version, "files": listing})
    script = (SHELL / SERVICE_WORKER).read_text("utf-8")
    files[SERVICE_WORKER] = f"const SITE = {site};\n{script}".encode()
    size = sum(map(len, files.values()))

    files["licences.txt"] = program.licences().encode()
    _write(target, files, earlier)
    return BuiltSite(target, version, size, ruleset_names(), list(league), notices)


def _in_folder(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _static(*suffixes: str) -> Files:
    files = {name: text.encode() for name, text in FILES.items() if name.endswith(suffixes)}
    return _in_folder(f"{APP_FOLDER}/static", files)


def _shell() -> Files:
    files = dict(program.files_in(SHELL, "shell"))
    del files[f"shell/{SERVICE_WORKER}"]  # it has to be at the top, to serve the whole folder
    return files


def _python(league: Files) -> Files:
    runtime = pyodide_folder()
    own = own_rule_systems() | _in_folder(LEAGUE_FILES.relative_to(PROGRAM).as_posix(), league)
    files = {
        "python/python_stdlib.zip": program.standard_library(),
        "python/libraries.pack": program.pack(program.library_files()),
        "python/starkeel.pack": program.pack(program.starkeel_files()),
        "python/league.pack": program.pack(own),
    }
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        files[f"python/{name}"] = (runtime / name).read_bytes()

    # Pyodide must have its list of further packages. None is ever fetched, so the list is empty.
    listed = json.loads((runtime / "pyodide-lock.json").read_bytes())
    files["python/pyodide-lock.json"] = json.dumps(listed | {"packages": {}}).encode()
    return files


def _published(plain: Files, packed: Files) -> tuple[Files, list[dict[str, Any]]]:
    """The files as the host holds them, and the service worker's list of those.

    A plain host compresses nothing, so what only the service worker fetches is `packed` here. Those
    names do not end in .gz, which some hosts would unpack.
    """
    files = {}
    listing = []
    for name, content in (plain | packed).items():
        digest = _digest(content)
        is_packed = name in packed
        source = f"{name}.{digest}.bin" if is_packed else name
        files[source] = gzip.compress(content, mtime=0) if is_packed else content
        size = len(files[source])
        listing.append(
            {"name": name, "source": source, "digest": digest, "size": size, "isPacked": is_packed}
        )
    return files, listing


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _earlier_files(target: Path) -> Sequence[Path]:
    """What the last build wrote. A folder that holds anything else, and no site, is refused."""
    if not target.exists():
        return []
    if not target.is_dir():
        raise Unusable(f"{target} is a file: name a folder for the site")
    try:
        listed = set(json.loads((target / CONTENTS).read_bytes())["starkeel_site"])
    except (OSError, ValueError, KeyError, TypeError):
        if any(not path.name.startswith(".") for path in target.iterdir()):
            raise Unusable(
                f"{target} already holds other files: name a new or empty folder for the site"
            ) from None
        return []
    return [path for path in target.rglob("*") if path.relative_to(target).as_posix() in listed]


def _write(target: Path, files: Files, earlier: Sequence[Path]) -> None:
    """The service worker comes after all that it lists, since it starts a visitor's update."""
    contents = json.dumps({"starkeel_site": sorted(files)}, indent=1).encode()
    try:
        for name, content in {CONTENTS: contents, **files}.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            write_file(target / name, content)
        for path in earlier:
            if path.relative_to(target).as_posix() not in files:
                path.unlink()
    except OSError as error:
        raise Unusable(f"cannot write the site in {target}: {error.strerror}") from None

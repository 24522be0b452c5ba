"""Pyodide, which is Python for browsers: getting it through npm, and compiling code for it."""

import hashlib
import json
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from starkeel.core.errors import Unusable
from starkeel.engine.backends.compiling import cache_folder

VERSION = "314.0.8"
BYTECODE_TAG = "cpython-314"  # in the names of that version's .pyc files
COMPILING_SCRIPT = Path(__file__).with_name("compile.mjs")
SECONDS = 900  # for npm or Node


def pyodide_folder() -> Path:
    """Its files. They are fetched once, and then kept."""
    installed = _own_cache() / "installed"
    if not installed.is_dir():
        with tempfile.TemporaryDirectory(dir=_own_cache()) as draft:
            fresh = Path(draft, "installed")
            fresh.mkdir()
            options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
            arguments = ["install", f"pyodide@{VERSION}", "--prefix", str(fresh), *options]
            _run("npm", arguments, f"fetch Pyodide {VERSION}")
            if not installed.is_dir():  # another build may have been quicker
                fresh.rename(installed)
    return installed / "node_modules/pyodide"


def bytecode(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """The .pyc of each source, by its name. Only Pyodide's own Python can make them."""
    kept = _own_cache() / "bytecode"
    kept.mkdir(exist_ok=True)
    script = COMPILING_SCRIPT.read_bytes()
    places = {}
    for name, source in sources.items():
        places[name] = kept / hashlib.sha256(script + name.encode() + source).hexdigest()

    missing = [name for name in sources if not places[name].exists()]
    if missing:
        with tempfile.TemporaryDirectory(dir=kept) as draft:
            for number, name in enumerate(missing):
                Path(draft, f"{number}.py").write_bytes(sources[name])
            Path(draft, "names.json").write_text(json.dumps(missing))
            runtime = (pyodide_folder() / "pyodide.mjs").as_uri()
            _run("node", [str(COMPILING_SCRIPT), runtime, draft], "compile the site's Python")
            for number, name in enumerate(missing):
                Path(draft, f"{number}.pyc").replace(places[name])
    return {name: place.read_bytes() for name, place in places.items()}


def _own_cache() -> Path:
    folder = cache_folder() / f"pyodide-{VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _run(name: str, arguments: Sequence[str], purpose: str) -> None:
    program = shutil.which(name)
    if not program:
        raise Unusable(
            f"cannot {purpose}: the program {name} was not found. "
            "Install Node.js 20 or later, which comes with npm, and try again."
        )
    try:
        done = subprocess.run([program, *arguments], capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise Unusable(f"cannot {purpose}: {name} took over {SECONDS} seconds") from None
    if done.returncode != 0:
        last_lines = done.stderr.decode(errors="replace").strip().splitlines()[-12:]
        raise Unusable("\n".join([f"cannot {purpose}. {name} said:", *last_lines]))

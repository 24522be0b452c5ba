"""The Python that a browser gets, as bytecode: the standard library, Starkeel and its libraries."""

import importlib.metadata
import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from jinja2 import ModuleLoader

from starkeel.site.building.pyodide import BYTECODE_TAG, VERSION, bytecode, pyodide_folder
from starkeel.site.folders import PROGRAM, TEMPLATES
from starkeel.web.rendering import templates

Files = dict[str, bytes]  # by their paths
PACKAGE = Path(__file__).parents[2]

# Each of these works as plain Python. What it has of compiled code is left out.
LIBRARIES = (
    "anyio",
    "charset-normalizer",
    "defusedxml",
    "et-xmlfile",
    "jinja2",
    "markupsafe",
    "openpyxl",
    "python-multipart",
    "rich",
    "starlette",
    "tomlkit",
    "typing-extensions",
)
# A first visit has to fetch everything, so what no page can use stays behind.
UNUSED_IN_PROGRAM = re.compile(
    r"""
    \.\./ | [^/]*\.dist-info/ | .*__pycache__/ | .*\.(so|pyd|c|pyi|typed)$
    | rich/(?!__init__|_extension|cells|_unicode_data/) | anyio/_backends/ | starlette/testclient
    | starkeel/(cli/(?!wording|__init__)|engine/compiler/|site/(building|shell)/)
    """,
    re.VERBOSE,
)
UNUSED_IN_STANDARD_LIBRARY = re.compile(
    r"""
    (_pyrepl|_pydatetime|_pyio|argparse|bdb|cmd|compileall|configparser|cProfile|doctest|fileinput
    |ftplib|imaplib|mailbox|modulefinder|multiprocessing|optparse|pdb|pickletools|plistlib|poplib
    |profile|pstats|pydoc|smtplib|socketserver|symtable|tarfile|trace|unittest|wave|wsgiref|xmlrpc
    |asyncio/windows_\w+|http/(server|cookiejar)|logging/(config|handlers)
    |encodings/(cp(?!437|1252)\d+|mac_\w+|iso\w+|koi\w+))[./]
    """,
    re.VERBOSE,
)


def standard_library() -> bytes:
    """Pyodide's, as the zip file that it expects. It is compressed later, as a whole."""
    with zipfile.ZipFile(pyodide_folder() / "python_stdlib.zip") as original:
        names = [name for name in original.namelist() if name.endswith(".py")]
        wanted = [name for name in names if not UNUSED_IN_STANDARD_LIBRARY.match(name)]
        compiled = bytecode({name: original.read(name) for name in wanted})
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, code in compiled.items():
            archive.writestr(zipfile.ZipInfo(f"{name}c"), code)
    return packed.getvalue()


def library_files() -> Files:
    files = {}
    for library in LIBRARIES:
        for file in importlib.metadata.files(library) or ():
            if not UNUSED_IN_PROGRAM.match(file.as_posix()):
                files[file.as_posix()] = file.read_binary()
    return _compiled(files)


def starkeel_files() -> Files:
    files = {}
    for name, content in files_in(PACKAGE, "starkeel"):
        if not UNUSED_IN_PROGRAM.match(name):
            files[name] = content
    for name, code in _template_modules():
        files[f"{TEMPLATES.relative_to(PROGRAM).as_posix()}/{name}"] = code.encode()
    return _compiled(files)


def files_in(folder: Path, name: str) -> Iterator[tuple[str, bytes]]:
    """Each file but the hidden ones and Python's caches, as if the folder had this name."""
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in inner.parts)
        if path.is_file() and not is_hidden:
            yield f"{name}/{inner.as_posix()}", path.read_bytes()


def pack(files: Mapping[str, bytes]) -> bytes:
    """Many files as one, for shell/python.js: a line of their names and sizes, then their bytes."""
    sizes = [(name, len(content)) for name, content in files.items()]
    return b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])


def licences() -> str:
    """The terms of the code that the site passes on."""
    parts = [
        f"Pyodide {VERSION} is under the Mozilla Public License 2.0, and holds Python, which is "
        "under the Python Software Foundation License. Their source and terms are at "
        "https://github.com/pyodide/pyodide and https://www.python.org."
    ]
    for library in ("starkeel", *LIBRARIES):
        parts.append(f"==== {library} {importlib.metadata.version(library)} ====")
        for file in importlib.metadata.files(library) or ():
            if file.name.upper().startswith("LICEN"):
                parts.append(file.read_text("utf-8"))
    return "\n\n".join(parts)


def _template_modules() -> Iterator[tuple[str, str]]:
    assert templates.loader
    for name in templates.list_templates():
        source, _, _ = templates.loader.get_source(templates, name)
        code = templates.compile(source, name, name, raw=True, defer_init=True)
        yield ModuleLoader.get_module_filename(name), code


def _compiled(files: Files) -> Files:
    """Bytecode takes the place of each module. An __init__.py stays too, as some code reads one."""
    sources = {name: content for name, content in files.items() if name.endswith(".py")}
    compiled = dict(files)
    for name, code in bytecode(sources).items():
        path = PurePosixPath(name)
        if path.name == "__init__.py":
            compiled[f"{path.parent}/__pycache__/__init__.{BYTECODE_TAG}.pyc"] = code
        else:
            del compiled[name]
            compiled[f"{name}c"] = code
    return compiled

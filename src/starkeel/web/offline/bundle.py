"""Making a page into one file: its scripts and its style sheets, joined, and the file's name."""

import posixpath
import re
from pathlib import Path

STATIC = Path(__file__).parent.parent / "static"
IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def html_file_name(prefix: str, owner: str) -> str:
    """A name that is safe on every system. The `prefix` tells owners of like names apart."""
    words = re.findall(r"\w+", owner.lower())
    return "-".join([prefix, *words])[:40] + ".html"


def join_styles(*names: str) -> str:
    """The `names` are paths within `static`."""
    return "".join((STATIC / name).read_text("utf-8") for name in names)


def bundle(entry: str) -> str:
    """A script in `static`, with the modules that it imports: only by name, and with no circle."""
    modules: dict[str, str] = {}
    _add(entry, modules)
    return "\n".join(["const modules = {};", *modules.values()])


def _add(name: str, modules: dict[str, str]) -> None:
    """Each module runs in a block of its own, after those that it imports."""
    if name in modules:
        return

    def take_from_module(found: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
        _add(imported, modules)
        return f'const {found[1]} = modules["{imported}"];'

    source = IMPORT.sub(take_from_module, (STATIC / name).read_text("utf-8"))
    exported = ", ".join(export for _, export in EXPORT.findall(source))
    body = EXPORT.sub(r"\1", source)
    modules[name] = f'{{\n{body}modules["{name}"] = {{ {exported} }};\n}}'

"""Joining a script and the modules that it imports into one text, for a page that is one file."""

import posixpath
import re
from pathlib import Path

STATIC = Path(__file__).parent.parent / "static"
IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def bundle(entry: str) -> str:
    """`entry` is a path within `static`. The modules use only named imports, with no circle."""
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

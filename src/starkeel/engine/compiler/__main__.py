"""Compile one rule system, and write the object file, or what is wrong, to standard output.

The arguments are its package, its folder, its battle's module:class, its fingerprint, and the
target: "native" or "wasm".
"""

import gc
import importlib
import os
import sys
import threading
from pathlib import Path

from starkeel.core.ruleset import ruleset_in
from starkeel.engine.backends.compiling import NOT_COMPILABLE
from starkeel.engine.backends.fingerprint import Fingerprint

CHANGED = "Their code or a constant in it has changed since Starkeel started: start it again."


def compiled(
    package: str, folder: str, battle_class: str, digest: str, target: str
) -> tuple[int, bytes]:
    """The exit status, and the output."""
    ruleset = ruleset_in(package, Path(folder))
    module, name = battle_class.split(":")
    battle_type = getattr(importlib.import_module(module), name)
    if Fingerprint(ruleset, battle_type).digest != digest:
        return NOT_COMPILABLE, CHANGED.encode()

    from starkeel.engine.compiler import builtins, sequences  # noqa: F401  # they teach Numba
    from starkeel.engine.compiler.build import native_code
    from starkeel.engine.compiler.diagnosis import diagnose
    from starkeel.engine.compiler.wasm import wasm_code

    build = native_code if target == "native" else wasm_code
    try:
        return 0, build(ruleset, battle_type)
    except Exception as error:  # Numba fails in many ways, and each is reported
        if os.environ.get("STARKEEL_DEBUG"):
            raise
        return NOT_COMPILABLE, diagnose(error).encode()


def end_with_parent(pipe: int) -> None:
    os.read(pipe, 1)  # nothing is ever written, so this waits until the parent's end closes
    os._exit(1)


def set_aside(stream: int) -> int:
    """A private copy of a standard stream. Rule code and libraries get an empty one."""
    copy = os.dup(stream)
    os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    return copy


def main() -> int:
    gc.disable()  # the process is short, and Numba makes millions of objects
    threading.Thread(target=end_with_parent, args=[set_aside(0)], daemon=True).start()
    with open(set_aside(1), "wb") as output:
        status, answer = compiled(*sys.argv[1:])
        output.write(answer)
    return status


sys.exit(main())

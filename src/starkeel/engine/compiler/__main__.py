"""Arguments: the rule system's package and folder, its battle's module:class, the layout's digest, the output."""

import gc
import importlib
import os
import sys
from pathlib import Path

from starkeel.core.ruleset import ruleset_in
from starkeel.engine.compiler import builtins, sequences  # noqa: F401  # importing them teaches Numba
from starkeel.engine.compiler.build import object_code
from starkeel.engine.compiler.diagnosis import diagnose
from starkeel.engine.native import NOT_COMPILABLE, layout_digest


def main(package: str, folder: str, battle_class: str, digest: str, output: str) -> int:
    ruleset, (module, name) = ruleset_in(package, Path(folder)), battle_class.split(":")
    battle_type = getattr(importlib.import_module(module), name)
    if layout_digest(battle_type) != digest:
        print("Their code has changed since Starkeel started: start it again.")
        return NOT_COMPILABLE
    try:
        Path(output).write_bytes(object_code(ruleset, battle_type))
    except Exception as error:  # Numba fails in many ways
        if os.environ.get("STARKEEL_DEBUG"):
            raise
        print(diagnose(error))
        return NOT_COMPILABLE
    return 0


gc.disable()  # the process is short, and Numba makes millions of objects
sys.exit(main(*sys.argv[1:]))

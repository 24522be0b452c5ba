"""Battles as WebAssembly, which the static site runs in a browser.

The compiler's object file is loaded as it is, with no linker, into a memory of its own. That memory
holds the code's constants, then its stack, then the driver's arguments, and then the battle.
"""

import math
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends.compiling import (
    ARGUMENTS,
    NoCompiler,
    Target,
    compiled_code,
    fingerprint_of,
)

EXPORT = "run"  # takes the address of the driver's arguments
PAGE = 2**16
STACK_TOP = 16 * PAGE
BATTLE_AT = STACK_TOP + 8 * ARGUMENTS
SITE_FOLDER = Path("/wasm")  # where the site puts these files, among Pyodide's own


class Instance(Protocol):
    """The loaded code and its memory."""

    def run(self, words: "array[int]") -> bool:
        """Copy the words to STACK_TOP, call the export with that address, and copy them back."""


class WasmKernel:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance

    def address_of(self, memory: "array[int]") -> int:
        return BATTLE_AT

    def run(self, memory: "array[int]", arguments: Sequence[int]) -> bool:
        words = array("q", arguments) + memory
        failed = self._instance.run(words)
        memory[:] = words[ARGUMENTS:]
        return failed


class BrowserInstance:
    def __init__(self, code: bytes) -> None:
        import js
        from pyodide.ffi import to_js

        def as_object(**values: object) -> Any:
            return to_js(values, dict_converter=js.Object.fromEntries)

        wasm = js.WebAssembly
        module = wasm.Module.new(to_js(code))
        self._bytes = js.Uint8Array
        self._memory = wasm.Memory.new(as_object(initial=pages_for([])))
        given = {
            "__linear_memory": self._memory,
            "__stack_pointer": wasm.Global.new(as_object(value="i32", mutable=True), STACK_TOP),
        }
        for wanted in wasm.Module.imports(module):
            if wanted.kind == "function":
                given[wanted.name] = getattr(js.Math, wanted.name)
        instance = wasm.Instance.new(module, as_object(env=given))
        self._run = getattr(instance.exports, EXPORT)

    def run(self, words: "array[int]") -> bool:
        self._memory.grow(max(0, pages_for(words) - self._memory.buffer.byteLength // PAGE))
        place = self._bytes.new(self._memory.buffer, STACK_TOP, 8 * len(words))
        with memoryview(words).cast("B") as data:
            place.assign(data)
            failed = self._run(STACK_TOP)
            place.assign_to(data)
        return bool(failed)


def pages_for(words: Sequence[int]) -> int:
    return math.ceil((STACK_TOP + 8 * len(words)) / PAGE)


def file_name(ruleset: Ruleset) -> str:
    """Games without code share one."""
    return f"{ruleset.engine.id}.wasm"


def wasm_code(ruleset: Ruleset, battle_type: type) -> bytes:
    """The contents of that file. Raises NotCompiled."""
    digest = fingerprint_of(ruleset.engine, battle_type).digest
    return compiled_code(ruleset.engine, battle_type, digest, Target("wasm"))


def load_from_site(ruleset: Ruleset) -> WasmKernel:
    try:
        code = (SITE_FOLDER / file_name(ruleset)).read_bytes()
    except OSError:
        raise NoCompiler(f"This site has no compiled {ruleset.id} rules.") from None
    return WasmKernel(BrowserInstance(code))

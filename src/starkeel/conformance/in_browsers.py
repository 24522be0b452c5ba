"""The check of the WebAssembly that a site runs."""

import math
from array import array
from typing import Any

from starkeel.conformance.battles import require_the_same_endings
from starkeel.conformance.subject import Subject
from starkeel.engine.backends.webassembly import EXPORT, STACK_TOP, WasmKernel, pages_for, wasm_code


def plain_and_webassembly_agree(subject: Subject) -> None:
    code = wasm_code(subject.ruleset, type(subject.duel.muster()))
    require_the_same_endings(subject, WasmKernel(WasmtimeInstance(code)))


class WasmtimeInstance:
    """It runs the code as a browser would."""

    def __init__(self, code: bytes) -> None:
        import wasmtime

        self._store = store = wasmtime.Store()
        module = wasmtime.Module(store.engine, code)
        limits = wasmtime.Limits(pages_for([]), None)
        self._memory = wasmtime.Memory(store, wasmtime.MemoryType(limits))
        given: list[Any] = []
        for wanted in module.imports:
            if isinstance(wanted.type, wasmtime.MemoryType):
                given.append(self._memory)
            elif isinstance(wanted.type, wasmtime.GlobalType):
                given.append(wasmtime.Global(store, wanted.type, STACK_TOP))
            elif isinstance(wanted.type, wasmtime.FuncType):
                given.append(wasmtime.Func(store, wanted.type, getattr(math, str(wanted.name))))
        self._run: Any = wasmtime.Instance(store, module, given).exports(store)[EXPORT]

    def run(self, words: "array[int]") -> bool:
        store = self._store
        self._memory.grow(store, max(0, pages_for(words) - self._memory.size(store)))
        self._memory.write(store, bytearray(words), STACK_TOP)
        failed = self._run(store, STACK_TOP)
        words[:] = array("q", self._memory.read(store, STACK_TOP, STACK_TOP + 8 * len(words)))
        return bool(failed)

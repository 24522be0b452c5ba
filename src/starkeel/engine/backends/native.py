"""Battles as machine code for this computer."""

from array import array
from collections.abc import Sequence
from typing import Any

from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends.compiling import ARGUMENTS, ENTRY, Target, compiled_code
from starkeel.engine.backends.packing import address


class NativeKernel:
    """It lets other threads run while it fights."""

    def __init__(self, code: bytes) -> None:
        import ctypes

        import llvmlite.binding as llvm

        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        words = [ctypes.c_int64] * ARGUMENTS
        signature = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *words)
        self._word = ctypes.c_int64 * 1
        self._run = signature(self._engine.get_function_address(ENTRY))

    def address_of(self, memory: "array[int]") -> int:
        return address(memory)

    def run(self, memory: "array[int]", arguments: Sequence[int]) -> bool:
        # Numba's functions first take a place for the result and a place for an exception.
        return bool(self._run(self._word(), self._word(), *arguments))


def load_for(ruleset: Ruleset, battle_type: type, rules_digest: str) -> NativeKernel:
    import llvmlite.binding as llvm

    processor = f"{llvm.get_host_cpu_name()} {llvm.get_host_cpu_features().flatten()}"
    target = Target("native", processor)
    return NativeKernel(compiled_code(ruleset, battle_type, rules_digest, target))


def target_machine(*, optimize: bool = True) -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    features = llvm.get_host_cpu_features().flatten()
    return target.create_target_machine(
        llvm.get_host_cpu_name(), features, opt=3 if optimize else 0, jit=True
    )

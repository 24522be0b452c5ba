"""From Numba's LLVM code to one optimized object file."""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import codegen, errors

from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends.compiling import ARGUMENTS, ENTRY
from starkeel.engine.backends.native import target_machine
from starkeel.engine.compiler.driver import driver
from starkeel.engine.compiler.functions import OPTIONS, offer_all_used_by
from starkeel.engine.compiler.training import train_branches

INLINING = 2_000  # LLVM's usual threshold is 250; rules are many small functions
SMALL = 2_500  # instructions


def native_code(ruleset: Ruleset, battle_type: type) -> bytes:
    module = lower(driver(ruleset, battle_type))
    machine = target_machine()
    optimize(module, machine)
    return bytes(machine.emit_object(train_branches(module, ruleset)))


def optimize(module: Any, machine: Any) -> None:
    _run_passes(module, machine)
    # LLVM takes calls under many ifs to be rare, and here they are not
    for function in module.functions:
        if 0 < sum(len(list(block.instructions)) for block in function.blocks) < SMALL:
            function.add_function_attribute("alwaysinline")
    _run_passes(module, machine)
    if needed := [
        f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")
    ]:
        raise errors.TypingError(f"it needs {needed[0]}, which only Python has")


def _run_passes(module: Any, machine: Any) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.inlining_threshold = INLINING
    # Loops are short
    tuning.loop_vectorization = False
    tuning.loop_unrolling = False
    tuning.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)


def lower(run: Callable[..., None]) -> Any:
    """One module with every function that `run` reaches.

    Left alone, Numba optimizes each function and makes machine code for it, with all that it calls,
    and again for each of its callers. Doing that once, for the whole, takes a fraction of the time.
    """
    library = codegen.JITCodeLibrary
    library._optimize_functions = lambda self, module: None
    library.finalize = lambda self: setattr(self, "_finalized", True)
    library.get_pointer_to_function = lambda self, name: 1
    codegen.JITCPUCodegen.set_env = lambda self, name, environment: None
    offer_all_used_by(run)
    signature = (numba.int64,) * ARGUMENTS
    compiled = numba.njit(signature, **OPTIONS)(run).overloads[signature]
    libraries = [compiled.library]
    for each in libraries:
        libraries += [
            linked for linked in dict.fromkeys(each._linking_libraries) if linked not in libraries
        ]
    module = compiled.library._final_module
    for each in libraries[1:]:
        module.link_in(each._final_module, preserve=True)
    for value in (*module.functions, *module.global_variables):
        if value.name == compiled.fndesc.llvm_func_name:
            value.name = ENTRY
        elif value.name == "sqrt":
            value.name = "llvm.sqrt.f64"  # one instruction, where the C library's would be a call
        elif not value.is_declaration:
            value.linkage = "internal"
    return module

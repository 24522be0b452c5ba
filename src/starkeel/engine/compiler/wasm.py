"""The same LLVM code, made into WebAssembly that needs no linker."""

import re

import llvmlite.binding as llvm

from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends.compiling import ARGUMENTS, ENTRY
from starkeel.engine.backends.webassembly import EXPORT
from starkeel.engine.compiler.build import lower, optimize
from starkeel.engine.compiler.driver import driver

# Numba describes each exception that it may raise. Only the fact of one is wanted.
EXCEPTION = re.compile(r"store ptr @\.const\.picklebuf[^,]*,")

# Constants are laid out in their order from address 0, which also means None. This one takes it.
NOTHING = '@starkeel_nothing = constant [2 x i64] [i64 1, i64 1], section ".rodata.nothing"\n'


def wasm_code(ruleset: Ruleset, battle_type: type) -> bytes:
    code = str(lower(driver(ruleset, battle_type)))
    code = EXCEPTION.sub("store ptr null,", code)
    module = llvm.parse_assembly(NOTHING + _without_header(code) + _export())
    module.get_function(ENTRY).linkage = "internal"

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    machine = target.create_target_machine(opt=3, codemodel="default")
    module.triple = machine.triple
    module.data_layout = str(machine.target_data)
    optimize(module, machine)
    return bytes(machine.emit_object(module))


def _without_header(code: str) -> str:
    """Its first lines name this computer as the target."""
    return re.sub(r"^(source_filename|target) .*", "", code, flags=re.MULTILINE)


def _export() -> str:
    """A function that reads the driver's arguments from memory, and calls it."""
    lines = [f'define i32 @{EXPORT}(ptr %arguments) "wasm-export-name"="{EXPORT}" {{']
    passed = ["ptr %result", "ptr %exception"]
    for index in range(ARGUMENTS):
        lines.append(f"%place{index} = getelementptr i64, ptr %arguments, i32 {index}")
        lines.append(f"%word{index} = load i64, ptr %place{index}")
        passed.append(f"i64 %word{index}")
    lines += [
        "%result = alloca i64",
        "%exception = alloca i64",
        f"%failed = call i32 @{ENTRY}({', '.join(passed)}) alwaysinline",
        "ret i32 %failed",
        "}",
    ]
    return "\n".join(lines)

"""Getting a rule system's machine code: from the cache, or else from the compiler.

The compiler runs as a process of its own. So a warm start never imports Numba, Ctrl-C stops a compile at once,
and a program that uses Numba itself is not disturbed by ours.
"""

import contextlib
import ctypes
import hashlib
import logging
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from starkeel.core.ruleset import Ruleset
from starkeel.engine.layout import layout_of, reachable

log = logging.getLogger("starkeel")
ENTRY = "starkeel_run"
ARGUMENTS = 8  # those of `compiler.driver.run`
KEPT = 4  # cache entries for each rule system
NOT_COMPILABLE = 3  # the compiler's exit status when the fault is in the rules

Kernel = Callable[..., int]
_kernels: dict[Ruleset, Kernel | str] = {}
_engines: list[Any] = []  # they own the machine code
_loading = threading.Lock()


class NotCompiled(Exception):
    """Rule code that cannot be compiled, with the place and a hint."""


def kernel(ruleset: Ruleset, battle_type: type) -> Kernel:
    """The compiled driver. It releases the GIL, and returns 0 unless the rules raised an exception."""
    with _loading:
        if ruleset not in _kernels:
            try:
                _kernels[ruleset] = load(_machine_code(ruleset, battle_type))
            except NotCompiled as error:
                _kernels[ruleset] = str(error)
                log.warning("%s\nThe battles run in plain Python, about a hundred times slower.", error)
    found = _kernels[ruleset]
    if isinstance(found, str):
        raise NotCompiled(found)
    return found


def target_machine(*, optimize: bool = True) -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    features = llvm.get_host_cpu_features().flatten()
    return target.create_target_machine(llvm.get_host_cpu_name(), features, opt=3 if optimize else 0, jit=True)


def layout_digest(battle_type: type) -> str:
    layouts = [(hint, layout_of(hint).hints, layout_of(hint).frozen) for hint in reachable(battle_type)]
    return hashlib.sha256(repr(layouts).encode()).hexdigest()


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("STARKEEL_CACHE") or platformdirs.user_cache_dir("starkeel", appauthor=False))


def _fingerprint(ruleset: Ruleset, battle_type: type) -> str:
    """Text that changes whenever the machine code could."""
    import llvmlite
    import llvmlite.binding as llvm

    machine = (
        sys.version,
        llvmlite.__version__,
        llvm.get_host_cpu_name(),
        llvm.get_host_cpu_features().flatten(),
    )
    digest = hashlib.sha256(repr((machine, layout_digest(battle_type))).encode())
    engine = Path(__file__).parent
    for folder in (ruleset.folder, engine, engine.parent / "core"):
        for file in sorted(folder.rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:24]


def _machine_code(ruleset: Ruleset, battle_type: type) -> bytes:
    try:
        file = cache_folder() / f"{ruleset.id}-{_fingerprint(ruleset, battle_type)}.bin"
    except TypeError as error:  # a field that has no layout
        raise NotCompiled(f"The {ruleset.id} rules do not compile. {error}") from None
    with contextlib.suppress(OSError):
        stored = file.read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            return stored[32:]
    log.info("Compiling the %s rules for this computer. It takes some seconds, once.", ruleset.id)
    code = _compile(ruleset, battle_type)
    with contextlib.suppress(OSError):  # with nowhere to write, each start compiles
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(hashlib.sha256(code).digest() + code)
        for old in sorted(file.parent.glob(f"{ruleset.id}-*.bin"), key=os.path.getmtime)[:-KEPT]:
            old.unlink()
    return code


def _compile(ruleset: Ruleset, battle_type: type) -> bytes:
    name = f"{battle_type.__module__}:{battle_type.__name__}"
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "rules.o")
        arguments = [ruleset.package, str(ruleset.folder), name, layout_digest(battle_type), str(output)]
        done = subprocess.run(
            [sys.executable, "-P", "-X", "utf8", "-m", "starkeel.engine.compiler", *arguments],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode:
            reason = done.stdout if done.returncode == NOT_COMPILABLE else done.stderr
            raise NotCompiled(f"The {ruleset.id} rules do not compile. {reason.strip()}")
        return output.read_bytes()


def load(code: bytes) -> Kernel:
    import llvmlite.binding as llvm

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    words = [ctypes.c_int64] * ARGUMENTS
    run = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *words)(engine.get_function_address(ENTRY))
    # Numba's functions take a place for the result and a place for an exception before their arguments.
    return lambda *arguments: int(run((ctypes.c_int64 * 1)(), (ctypes.c_int64 * 1)(), *arguments))

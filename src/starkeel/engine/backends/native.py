"""Getting a rule system's machine code: from the cache, or else from the compiler.

The compiler runs as a process of its own. So a warm start never imports Numba, Ctrl-C stops a
compile at once, and a program that uses Numba itself is not disturbed by ours.
"""

import contextlib
import ctypes
import hashlib
import importlib.util
import logging
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends.fingerprint import Fingerprint
from starkeel.tasks import Lock

log = logging.getLogger("starkeel")
ENTRY = "starkeel_run"
ARGUMENTS = 9  # those of `compiler.driver.run`
KEPT = 4  # cache entries for each rule system
NOT_COMPILABLE = 3  # the compiler's exit status when the fault is in the rules
COMPILER_SOURCES = ("compiler/*.py", "backends/*.py", "layout.py", "dice_tables.py")

Kernel = Callable[..., int]


class NotCompiled(Exception):
    """Rule code that cannot be compiled, with the place and a hint."""


class NoCompiler(NotCompiled):
    """Starkeel is installed without Numba, which is no fault of the rules."""


class _Attempt(NamedTuple):
    """How compiling went, and for which code. State that has no layout has no fingerprint."""

    fingerprint: Fingerprint | None
    result: Kernel | NotCompiled

    def is_current(self) -> bool:
        return self.fingerprint is None or self.fingerprint.is_current()


_attempts: dict[Ruleset, _Attempt] = {}
_engines: list[Any] = []  # they own the machine code
_loading = Lock()


def kernel(ruleset: Ruleset, battle_type: type) -> Kernel:
    """The compiled driver. It releases the GIL, and returns 0 unless the rules raised an
    exception.
    """
    ruleset = ruleset.engine
    with _loading:
        if ruleset not in _attempts or not _attempts[ruleset].is_current():
            _attempts[ruleset] = _attempt(ruleset, battle_type)
        result = _attempts[ruleset].result
    if isinstance(result, NotCompiled):
        raise result.with_traceback(None)
    return result


def _attempt(ruleset: Ruleset, battle_type: type) -> _Attempt:
    fingerprint = None
    try:
        if not all(map(importlib.util.find_spec, ("numba", "llvmlite"))):
            raise NoCompiler("Numba, which Starkeel compiles its rules with, is not installed.")
        fingerprint = _fingerprint(ruleset, battle_type)
        return _Attempt(fingerprint, load(_machine_code(ruleset, battle_type, fingerprint.digest)))
    except NotCompiled as error:
        log.warning("%s\nThe battles run in plain Python, about a hundred times slower.", error)
        return _Attempt(fingerprint, error)


def _fingerprint(ruleset: Ruleset, battle_type: type) -> Fingerprint:
    try:
        return Fingerprint(ruleset, battle_type)
    except TypeError as error:  # a field that has no layout
        raise NotCompiled(f"The {ruleset.id} rules do not compile. {error}") from None


def target_machine(*, optimize: bool = True) -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    features = llvm.get_host_cpu_features().flatten()
    return target.create_target_machine(
        llvm.get_host_cpu_name(), features, opt=3 if optimize else 0, jit=True
    )


def cache_folder() -> Path:
    import platformdirs

    return Path(
        os.environ.get("STARKEEL_CACHE") or platformdirs.user_cache_dir("starkeel", appauthor=False)
    )


def _cache_file(ruleset: Ruleset, rules_digest: str) -> Path:
    """Its name changes with the rules, the computer and the compiler."""
    import llvmlite
    import llvmlite.binding as llvm

    tools = (sys.version, llvmlite.__version__)
    processor = (llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())
    digest = hashlib.sha256(repr((rules_digest, tools, processor)).encode())
    engine = Path(__file__).parent.parent
    for pattern in COMPILER_SOURCES:
        for file in sorted(engine.glob(pattern)):
            digest.update(file.read_bytes())
    return cache_folder() / f"{ruleset.id}-{digest.hexdigest()[:24]}.bin"


def _machine_code(ruleset: Ruleset, battle_type: type, rules_digest: str) -> bytes:
    file = _cache_file(ruleset, rules_digest)
    with contextlib.suppress(OSError):
        stored = file.read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            return stored[32:]
    log.info("Compiling the %s rules for this computer. It takes some seconds, once.", ruleset.id)
    code = _compile(ruleset, battle_type, rules_digest)
    with contextlib.suppress(OSError):  # with nowhere to write, each start compiles
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(hashlib.sha256(code).digest() + code)
        for old in sorted(file.parent.glob(f"{ruleset.id}-*.bin"), key=os.path.getmtime)[:-KEPT]:
            old.unlink()
    return code


def _compile(ruleset: Ruleset, battle_type: type, rules_digest: str) -> bytes:
    """The compiler's input is a pipe that closes when this process ends, however it ends."""
    battle_class = f"{battle_type.__module__}:{battle_type.__name__}"
    arguments = [ruleset.package, str(ruleset.folder), battle_class, rules_digest]
    their_end, our_end = os.pipe()
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-X", "utf8", "-m", "starkeel.engine.compiler", *arguments],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=their_end,
            capture_output=True,
            check=False,
        )
    finally:
        os.close(their_end)
        os.close(our_end)
    if done.returncode:
        report = done.stdout if done.returncode == NOT_COMPILABLE else done.stderr
        reason = report.decode(errors="replace").strip()
        raise NotCompiled(f"The {ruleset.id} rules do not compile. {reason}")
    return done.stdout


def load(code: bytes) -> Kernel:
    import llvmlite.binding as llvm

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    words = [ctypes.c_int64] * ARGUMENTS
    run = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *words)(
        engine.get_function_address(ENTRY)
    )
    # Numba's functions take a place for the result and a place for an exception before their
    # arguments.
    return lambda *arguments: int(run((ctypes.c_int64 * 1)(), (ctypes.c_int64 * 1)(), *arguments))

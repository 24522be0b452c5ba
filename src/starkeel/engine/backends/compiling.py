"""Getting a rule system's code for one target: from the cache, or else from the compiler.

The compiler runs as a process of its own. So a warm start never imports Numba, Ctrl-C stops a
compile at once, and a program that uses Numba itself is not disturbed by ours.
"""

import contextlib
import hashlib
import importlib.util
import logging
import os
import sys
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends.fingerprint import Fingerprint

log = logging.getLogger("starkeel")
ENTRY = "starkeel_run"
ARGUMENTS = 11  # those of `compiler.driver.run`
KEPT = 4  # cache entries for each rule system and target
NOT_COMPILABLE = 3  # the compiler's exit status when the fault is in the rules
COMPILER_SOURCES = ("compiler/*.py", "backends/*.py", "memory_layout.py", "dice_tables.py")


class Kernel(Protocol):
    """The compiled driver. All that it reads and writes is in one array of words."""

    def address_of(self, memory: "array[int]") -> int:
        """Where the compiled code will find the array's first word."""

    def run(self, memory: "array[int]", arguments: Sequence[int]) -> bool:
        """Returns whether the rules raised an exception."""


class Target(NamedTuple):
    kind: str  # "native" or "wasm"
    processor: str = ""


class NotCompiled(Exception):
    """Rule code that cannot be compiled, with the place and a hint."""


class NoCompiler(NotCompiled):
    """Starkeel is installed without Numba, which is no fault of the rules."""


def fingerprint_of(ruleset: Ruleset, battle_type: type) -> Fingerprint:
    """The first step of compiling, which finds out whether it can be tried."""
    if not all(map(importlib.util.find_spec, ("numba", "llvmlite"))):
        raise NoCompiler("Numba, which Starkeel compiles its rules with, is not installed.")
    try:
        return Fingerprint(ruleset, battle_type)
    except TypeError as error:  # a field that has no layout
        raise NotCompiled(f"The {ruleset.id} rules do not compile. {error}") from None


def cache_folder() -> Path:
    import platformdirs

    return Path(
        os.environ.get("STARKEEL_CACHE") or platformdirs.user_cache_dir("starkeel", appauthor=False)
    )


def _cache_file(ruleset: Ruleset, rules_digest: str, target: Target) -> Path:
    """Its name changes with the rules, the computer and the compiler."""
    import llvmlite

    tools = (sys.version, llvmlite.__version__)
    digest = hashlib.sha256(repr((rules_digest, tools, target)).encode())
    engine = Path(__file__).parent.parent
    for pattern in COMPILER_SOURCES:
        for file in sorted(engine.glob(pattern)):
            digest.update(file.read_bytes())
    return cache_folder() / f"{ruleset.id}-{digest.hexdigest()[:24]}.{target.kind}"


def compiled_code(ruleset: Ruleset, battle_type: type, rules_digest: str, target: Target) -> bytes:
    file = _cache_file(ruleset, rules_digest, target)
    with contextlib.suppress(OSError):
        stored = file.read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            return stored[32:]
    runner = "this computer" if target.kind == "native" else "browsers"
    log.info("Compiling the %s rules for %s. It takes some seconds, once.", ruleset.id, runner)
    code = _compile(ruleset, battle_type, rules_digest, target)
    with contextlib.suppress(OSError):  # with nowhere to write, each start compiles
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(hashlib.sha256(code).digest() + code)
        alike = file.parent.glob(f"{ruleset.id}-*{file.suffix}")
        for old in sorted(alike, key=os.path.getmtime)[:-KEPT]:
            old.unlink()
    return code


def _compile(ruleset: Ruleset, battle_type: type, rules_digest: str, target: Target) -> bytes:
    """The compiler's input is a pipe that closes when this process ends, however it ends."""
    import subprocess

    battle_class = f"{battle_type.__module__}:{battle_type.__name__}"
    arguments = [ruleset.package, str(ruleset.folder), battle_class, rules_digest, target.kind]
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

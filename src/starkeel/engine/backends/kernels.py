"""A rule system's compiled battles, in whichever form this computer runs."""

import logging
from typing import NamedTuple

from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends import native, webassembly
from starkeel.engine.backends.compiling import Kernel, NotCompiled, fingerprint_of
from starkeel.engine.backends.fingerprint import Fingerprint
from starkeel.tasks import Lock
from starkeel.tasks.executors import in_browser

log = logging.getLogger("starkeel")


class _Attempt(NamedTuple):
    """How compiling went, and for which code. State that has no layout has no fingerprint."""

    fingerprint: Fingerprint | None
    result: Kernel | NotCompiled

    def is_current(self) -> bool:
        return self.fingerprint is None or self.fingerprint.is_current()


_attempts: dict[Ruleset, _Attempt] = {}
_loading = Lock()


def kernel(ruleset: Ruleset, battle_type: type) -> Kernel:
    """Raises NotCompiled where the battles must run in plain Python."""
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
        if in_browser():
            return _Attempt(None, webassembly.load_from_site(ruleset))
        fingerprint = fingerprint_of(ruleset, battle_type)
        return _Attempt(fingerprint, native.load_for(ruleset, battle_type, fingerprint.digest))
    except NotCompiled as error:
        log.warning("%s\nThe battles run in plain Python, about a hundred times slower.", error)
        return _Attempt(fingerprint, error)

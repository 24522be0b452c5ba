"""The site's rule systems: each one's battles as WebAssembly, and the files of a league's own."""

from pathlib import Path

from starkeel import rulesets
from starkeel.conformance import Failure, Subject
from starkeel.conformance.in_browsers import plain_and_webassembly_agree
from starkeel.core.errors import Unusable
from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends import webassembly
from starkeel.engine.backends.compiling import NoCompiler, NotCompiled
from starkeel.files.no_code import no_code_text
from starkeel.nocode.games import EXAMPLE_GAMES
from starkeel.nocode.ruleset import NoCodeRuleset
from starkeel.referee.state.snapshots import battle_type
from starkeel.site.building.program import Files, files_in
from starkeel.site.folders import PROGRAM, RULE_SYSTEMS
from starkeel.tasks.executors import threads, worker_count
from starkeel.web.workshop.starting import example_game

MOST_COMPILERS = 4  # at once. Each is a process of some hundreds of megabytes


def compiled_battles() -> tuple[Files, list[str]]:
    """The .wasm files by name, and a notice for each rule system that will have to run plain."""
    any_game = example_game(next(iter(EXAMPLE_GAMES)))  # all games without code share a file
    systems = [any_game, *(system for system in _known() if not rulesets.is_no_code(system))]
    with threads(min(worker_count(None), MOST_COMPILERS)) as compilers:
        outcomes = list(compilers.map(_compile, systems))

    files = {}
    notices = []
    for system, outcome in zip(systems, outcomes, strict=True):
        if isinstance(outcome, NotCompiled):
            notices.append(f"{outcome} On the site they run as plain Python, which is far slower.")
            continue
        if system in _own():
            _hold_to_plain_python(system)
        files[webassembly.file_name(system)] = outcome
    return files, notices


def _compile(system: Ruleset) -> bytes | NotCompiled:
    try:
        return webassembly.wasm_code(system, battle_type(system))
    except NoCompiler as error:
        raise Unusable(f"cannot build a site on this computer. {error}") from None
    except NotCompiled as error:
        return error


def _hold_to_plain_python(system: Ruleset) -> None:
    try:
        plain_and_webassembly_agree(Subject(system))
    except Failure as failure:
        raise Unusable(
            f"the {system.id} rules would give other results on the site: {failure}"
        ) from None


def own_rule_systems() -> Files:
    """Their files, for the browser to load as it starts."""
    folder = RULE_SYSTEMS.relative_to(PROGRAM).as_posix()
    files = {}
    for system in _own():
        if isinstance(system, NoCodeRuleset):
            files[f"{folder}/{system.id}.toml"] = no_code_text(system.data).encode()
        else:
            files.update(files_in(system.folder, f"{folder}/{system.id}"))
    return files


def _own() -> list[Ruleset]:
    """Those that do not come with Starkeel."""
    built_in = Path(rulesets.__file__).parent
    return [system for system in _known() if system.folder.parent != built_in]


def _known() -> list[Ruleset]:
    return [rulesets.ruleset(name) for name in rulesets.ruleset_names()]

"""The site's rule systems: each one's battles as WebAssembly, and the files of a league's own."""

from pathlib import Path

from starkeel import rulesets
from starkeel.core.errors import Unusable
from starkeel.core.ruleset import Ruleset
from starkeel.engine.backends import webassembly
from starkeel.engine.backends.compiling import NoCompiler, NotCompiled
from starkeel.files.no_code import no_code_text
from starkeel.nocode.games import EXAMPLE_GAMES
from starkeel.referee.state.snapshots import battle_type
from starkeel.site.building.program import Files, files_in
from starkeel.site.folders import PROGRAM, RULE_SYSTEMS
from starkeel.web.workshop.starting import example_game


def compiled_battles() -> tuple[Files, list[str]]:
    """The .wasm files by name, and a notice for each rule system that will have to run plain."""
    any_game = example_game(next(iter(EXAMPLE_GAMES)))  # all games without code share a file
    files = {}
    notices = []
    for system in [*_known(), any_game]:
        try:
            code = webassembly.wasm_code(system, battle_type(system))
        except NoCompiler as error:
            raise Unusable(f"cannot build a site on this computer. {error}") from None
        except NotCompiled as error:
            notices.append(f"{error} On the site they run as plain Python, which is far slower.")
        else:
            files[webassembly.file_name(system)] = code
    return files, notices


def own_rule_systems() -> Files:
    """Those that do not come with Starkeel, for the browser to load as it starts."""
    folder = RULE_SYSTEMS.relative_to(PROGRAM).as_posix()
    built_in = Path(rulesets.__file__).parent
    files = {}
    for system in _known():
        if rulesets.is_no_code(system):
            files[f"{folder}/{system.id}.toml"] = no_code_text(system.book["game"]).encode()
        elif system.folder.parent != built_in:
            files.update(files_in(system.folder, f"{folder}/{system.id}"))
    return files


def _known() -> list[Ruleset]:
    return [rulesets.ruleset(name) for name in rulesets.ruleset_names()]

"""Loading a rule system from its author's folder."""

import os
from pathlib import Path

from starkeel.authoring.mistakes import blame
from starkeel.conformance.data import check_data
from starkeel.core.errors import Remedy, StarkeelError, Unusable
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.words import fold
from starkeel.files.no_code import FILE_NAME, read_no_code_at
from starkeel.rulesets import from_folder, is_same, make_known, without_code


def load_ruleset(folder: str | os.PathLike[str]) -> Ruleset:
    """Know the rule system in a folder from now on.

    A game without code, in its folder or as one file, is only read. In any other folder the Python
    code is run, so name only those that you trust.
    """
    path = Path(folder).resolve()
    if path.is_file() or (path / FILE_NAME).is_file():
        return _load_no_code(Path(folder))
    if not (path / "__init__.py").is_file():
        raise Unusable(
            f"{folder} holds no rule system.",
            remedy=Remedy("To start one", command="ruleset new", arguments=(str(folder),)),
        )
    try:
        found = from_folder(path)
        check_data(found)
    except StarkeelError:
        raise
    except Exception as error:  # the author's code can raise anything
        if isinstance(error, AttributeError) and error.name == "RULESET":
            raise Unusable(
                f"{path / '__init__.py'} must have the line RULESET = kit.Ruleset(...)"
            ) from None
        raise Unusable(blame(error, path)) from None
    return found


def _load_no_code(path: Path) -> Ruleset:
    """Loading a folder again takes in its changes. A namesake from elsewhere is refused."""
    found = read_no_code_at(path)
    for known in without_code():
        is_namesake = fold(known.id) == fold(found.id) and known.folder != found.folder
        if is_namesake and not is_same(known, found):
            raise Unusable(
                f"another game called {known.id} is already loaded, from {known.folder}. "
                "Give one of them another id."
            )
    make_known(found)
    return found

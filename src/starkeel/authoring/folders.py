"""Loading a rule system from its author's folder."""

import os
from pathlib import Path

from starkeel.authoring.mistakes import blame
from starkeel.conformance.data import check_data
from starkeel.core.errors import Remedy, StarkeelError, Unusable
from starkeel.core.ruleset import Ruleset
from starkeel.rulesets import from_folder


def load_ruleset(folder: str | os.PathLike[str]) -> Ruleset:
    """Run the Python code in a folder, and know its rule system from now on. Name only folders that
    you trust.
    """
    path = Path(folder).resolve()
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

"""An exception from an author's code, as its place and what to do about it."""

import dataclasses
import difflib
import traceback
from pathlib import Path


def blame(error: Exception, folder: Path) -> str:
    """An exception, at the last line of the author's own code that led to it."""
    if isinstance(error, SyntaxError):
        return (
            f"{error.filename}, line {error.lineno}:\n    {(error.text or '').strip()}\n{error.msg}"
        )
    own = own_frames(error, folder)
    place = f"{own[-1].filename}, line {own[-1].lineno}:\n    {own[-1].line}\n" if own else ""
    hint = _hint(error, own[-1], folder) if own else ""
    return f"{place}{type(error).__name__}: {error}\n{hint}".strip()


def own_frames(error: Exception, folder: Path) -> list[traceback.FrameSummary]:
    return [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(folder)
    ]


def _hint(error: Exception, frame: traceback.FrameSummary, folder: Path) -> str:
    line = frame.line or ""
    match error:
        case ModuleNotFoundError(name=name) if (folder / f"{name}.py").exists():
            return f"Import the folder's own files with a dot: from .{name} import ..."
        case dataclasses.FrozenInstanceError():
            return (
                "A frozen dataclass cannot change: "
                "keep this on the ship, or take frozen=True off the class."
            )
        case KeyError() if ".ruling(" in line or ".chose(" in line:
            return "Check its spelling against rulings.toml."
        case KeyError():
            return (
                "Check its spelling. "
                "A stat must be added in `evaluate`, and a design's key listed in its fields."
            )
        case TypeError() if ".add(" in line and (
            "not iterable" in str(error) or "not subscriptable" in str(error)
        ):
            return (
                '`add` takes a list of terms, such as [(3, "why")]. For a single figure, use `set`.'
            )
        case TypeError() if "unexpected keyword argument" in str(error):
            return (
                "Declare it in the class with a type, as in `heat: int`, "
                "and keep the @dataclass line above that."
            )
        case AttributeError() if frame.name == "narrate":
            return (
                "`narrate` is given every event that is told. "
                "Each is a NamedTuple: tell them apart by isinstance."
            )
        case AttributeError(name=str(name), obj=holder):
            close = difflib.get_close_matches(name, dir(holder), 1)
            if close:
                return f"Did you mean {close[0]}?"
            return f"Declare it in the class, as in `{name}: int = 0`."
    return ""

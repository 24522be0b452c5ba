"""Whatever an import leaves unread, so that its result can name it."""

from starkeel.core.text.words import join_words
from starkeel.files.spreadsheets.rows import SpreadsheetRow


class PassedOver:
    def __init__(self) -> None:
        self._things: list[str] = []
        self._rows: dict[tuple[str, str, str], list[int]] = {}

    def add(self, what: str, why: str) -> None:
        """Note a file, a sheet or a column."""
        self._things.append(f"Passed over {what}: {why}.")

    def add_row(self, row: SpreadsheetRow, why: str) -> None:
        self._rows.setdefault((row.label, row.unit, why), []).append(row.line)

    def sentences(self) -> list[str]:
        """Rows of one sheet that were passed over for one reason share a sentence."""
        sentences = list(self._things)
        for (label, unit, why), lines in self._rows.items():
            units = unit if len(lines) == 1 else f"{unit}s"
            sentences.append(f"Passed over {units} {_ranges(lines)} of {label}: {why}.")
        return sentences


def _ranges(numbers: list[int]) -> str:
    """2 to 5 and 9."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return join_words(f"{run[0]} to {run[-1]}" if len(run) > 1 else run[0] for run in runs)

"""Where things are in the browser's own file system, which is in memory."""

from pathlib import Path

PROGRAM = Path("/program")  # Starkeel and its libraries
TEMPLATES = PROGRAM / "templates"  # compiled to Python
RULE_SYSTEMS = PROGRAM / "league/rule_systems"
LEAGUE_FILES = PROGRAM / "league/files"

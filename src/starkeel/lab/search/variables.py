from starkeel.lab.search.changes.variables import *  # noqa: F403

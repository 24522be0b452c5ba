from starkeel.lab.search.changes.repair import *  # noqa: F403

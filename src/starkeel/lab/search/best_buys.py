from starkeel.lab.search.changes.best_buys import *  # noqa: F403

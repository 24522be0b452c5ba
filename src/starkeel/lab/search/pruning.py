from starkeel.lab.search.changes.pruning import *  # noqa: F403

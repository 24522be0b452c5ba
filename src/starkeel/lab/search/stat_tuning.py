from starkeel.lab.search.changes.stat_tuning import *  # noqa: F403

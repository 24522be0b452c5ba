from starkeel.lab.search.changes.mutator import *  # noqa: F403

from starkeel.lab.search.changes.line_search import *  # noqa: F403

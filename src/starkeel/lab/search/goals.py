from starkeel.lab.search.judging.goals import *  # noqa: F403

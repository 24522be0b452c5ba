from starkeel.lab.search.judging.candidates import *  # noqa: F403

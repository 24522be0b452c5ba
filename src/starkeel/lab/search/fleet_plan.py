from starkeel.lab.search.judging.fleet_plan import *  # noqa: F403

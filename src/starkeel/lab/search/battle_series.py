from starkeel.lab.search.judging.battle_series import *  # noqa: F403

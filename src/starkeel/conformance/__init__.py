"""The checks that every rule system passes. Each takes a Subject, and raises Failure with what is
wrong.
"""

from starkeel.conformance import aftermath, battles, designs, hooks, refereeing, rulebook
from starkeel.conformance.subject import Failure, Subject

GROUNDWORK = (  # the other checks need these to pass
    rulebook.the_data_loads,
    hooks.the_functions_return_what_they_should,
    hooks.the_state_is_as_declared,
    hooks.the_same_dice_give_the_same_battle,
)
CHECKS = (
    *GROUNDWORK,
    rulebook.examples_are_legal_and_use_every_part,
    rulebook.each_part_changes_a_design,
    designs.designs_survive_saving,
    designs.the_order_of_parts_changes_nothing,
    battles.plain_and_compiled_agree,
    battles.the_order_of_sides_changes_nothing,
    battles.a_mirror_match_is_even,
    battles.outcomes_add_up_on_any_number_of_workers,
    battles.shots_fall_as_the_odds_say,
    battles.stalemates_end,
    refereeing.no_orders_is_the_simulated_battle,
    refereeing.any_orders_are_played_or_refused,
    refereeing.unidentified_ships_are_never_named,
    aftermath.survivors_keep_their_condition,
    rulebook.each_alternative_changes_something,
    battles.the_playthrough_is_unchanged,
)

__all__ = ["CHECKS", "GROUNDWORK", "Failure", "Subject"]

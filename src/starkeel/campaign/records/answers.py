"""The referee's answer to a decision, which is logged as one step with the edit that settles it."""

from starkeel.campaign.turns.decisions import add_decision
from starkeel.core.campaign.records import REQUEST, Decision
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.fields import Text
from starkeel.core.text.words import quoted

LONGEST_ANSWER = 5_000
ANSWER = Text("answer", "only this empire is told", longest=LONGEST_ANSWER, default="")
# An edit may change the records of another empire, which must not learn what was asked.
USUAL_REASON = "A ruling"


def settle(world: World, decision: Decision, answer: str, edit: str) -> str:
    """Mark a decision as settled, and return what the log will say of it."""
    answer = ANSWER.read(answer)
    if decision.kind == REQUEST and not answer:
        raise Unusable("a request needs an answer, for its player", ANSWER.key)
    decision.settled = world.year
    decision.answer = answer
    decision.edit = edit

    text = f"the settling of decision {decision.number}"
    if answer:
        text += f" with the answer {quoted(answer)}"
    return f"{text}, by {edit}" if edit else text


def answer_again(world: World, before: World, after: World) -> None:
    """Give the answers in `world` that were given between `before` and `after`.

    If their year has been undone, they are there when it is played again.
    """
    settled_before = {decision.number for decision in before.decisions if decision.settled}
    for answered in after.decisions:
        if answered.settled and answered.number not in settled_before:
            decision = add_decision(world, answered)
            decision.settled = max(world.year, answered.settled)
            decision.answer = answered.answer
            decision.edit = answered.edit

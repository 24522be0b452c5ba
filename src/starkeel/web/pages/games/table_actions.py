"""What the buttons of the referee's table do."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from starkeel.core.errors import Refused
from starkeel.core.fields import Choice, Whole
from starkeel.core.text.words import join_words
from starkeel.referee.dice.real_dice import parse_faces
from starkeel.referee.game import Game
from starkeel.referee.triggers import TRIGGERS
from starkeel.storage.log import Entry
from starkeel.storage.order_intake import fingerprint
from starkeel.web.handling.context import RequestContext


class Question(NamedTuple):
    """What is asked before something is lost. `answers` are buttons' values and labels."""

    heading: str
    lost: Sequence[str]
    answers: dict[str, str]


def side_of(game: Game, side: object) -> int:
    return Whole("side", high=len(game.sides) - 1).read(side)


def check_fresh(context: RequestContext, game: Game) -> None:
    """Refuse a form that was made before the last entry of the log."""
    if context.text("entries") != str(len(game.log.entries)):
        latest = _in_words(game.log.entries[-1])
        raise Refused(
            f"the game has moved on since that page was made: {latest}. Nothing more has been done."
        )


def _in_words(entry: Entry) -> str:
    if entry.kind == "undo":
        return f"you took back {entry['text']}"
    return {
        "start": "it has begun again",
        "lock": f"the orders for round {entry['round']} were locked",
        "round": f"round {entry['round']} was played",
        "edit": "an edit was made",
        "end": "the battle was ended",
    }[entry.kind]


def act(context: RequestContext, file: str, game: Game) -> Question | dict[str, Any]:
    """Do what the button says, or ask first. Returns what to add to the next address."""
    doing, _, detail = context.text("do").partition(" ")
    if doing in ("invite", "revoke"):
        _change_link(context, file, game, side_of(game, detail), is_wanted=doing == "invite")
        return {}
    check_fresh(context, game)
    match doing:
        case "resolve":
            return _resolve(context, game)
        case "receive":
            return _receive(context, game, agreed=detail)
        case "undo":
            return _undo(game, answer=detail)
        case "redo":
            return _redo(game)
    steps: dict[str, Callable[[], object]] = {
        "lock": game.lock,
        "step": lambda: game.undo(step=True),
        "end": game.end,
    }
    steps[Choice("action", options=list(steps)).read(doing)]()
    return {}


def _change_link(
    context: RequestContext, file: str, game: Game, side: int, *, is_wanted: bool
) -> None:
    """A link that the page did not show is never replaced or revoked."""
    seat = context.site.links.of(file, game).get(side)
    if bool(seat) == is_wanted:
        return
    if seat and context.text("seat") not in ("", seat.id):
        raise Refused(
            f"that link was revoked already. {game.sides[side]} has a new one, which still works."
        )
    context.site.links.renew(file, game, side, anew=is_wanted)


def _resolve(context: RequestContext, game: Game) -> dict[str, Any]:
    dice, rounds, until = (context.text(key).strip() for key in ("dice", "rounds", "until"))
    run = game.resolve(
        mix=context.text("mix").strip() or None,
        dice=parse_faces(dice) if dice else None,
        rounds=Whole("rounds", low=1).read(rounds) if rounds else None,
        until=[Choice("until", options=TRIGGERS).read(until)] if until else (),
    )
    return {"stopped": join_words(run.stopped_by)}


def _receive(context: RequestContext, game: Game, agreed: str) -> Question | dict[str, Any]:
    """`agreed` is the fingerprint of the losses that the referee has been shown."""
    messages = [("the message", context.text("message"))]
    replaced = dict(game.would_replace(messages))
    if replaced and agreed != fingerprint(replaced):
        heading = f"This would replace earlier orders from {join_words(replaced)}, and these would be lost"
        lost = [line for lines in replaced.values() for line in lines]
        return Question(heading, lost, {f"receive {fingerprint(replaced)}": "Replace them"})
    return {"took": game.receive(messages)}


def _undo(game: Game, answer: str) -> Question | dict[str, Any]:
    drops = game.undo_drops()
    if drops and not answer:
        answers = {"undo drop": "Undo"}
        if game.undo_drops(keep_edits=True) != drops:
            answers = {"undo keep": "Undo and keep the edits", "undo drop": "Undo and drop them"}
        return Question(f"Taking back round {game.round} would also drop", drops, answers)
    game.undo(keep_edits=answer == "keep")
    return {}


def _redo(game: Game) -> dict[str, Any]:
    first = len(game.log.entries)
    told = game.redo_edits()
    applied = len(game.log.entries) - first
    if failures := told[applied:]:
        raise Refused(" ".join([*failures, "The other edits were applied again."]))
    return {"edited": first}

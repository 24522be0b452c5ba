"""What the buttons of the referee's table do."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Choice, Whole
from starkeel.core.text.words import join_words
from starkeel.referee.dice.real_dice import parse_faces
from starkeel.referee.game import Game
from starkeel.referee.triggers import TRIGGERS
from starkeel.storage.log import Entry
from starkeel.storage.order_intake import fingerprint
from starkeel.web.forms.reading import DAMAGED
from starkeel.web.handling.context import RequestContext
from starkeel.web.stale_pages import check_log_fresh


class Confirmation(NamedTuple):
    """What is asked before something is lost. `answers` are buttons' values and labels."""

    heading: str
    lost: Sequence[str]
    answers: dict[str, str]


def side_of(game: Game, side: object) -> int:
    return Whole("side", high=len(game.sides) - 1).read(side)


def check_game_fresh(context: RequestContext, game: Game) -> None:
    check_log_fresh(context.text("entries"), game.log.entries, "game", _describe_entry)


def _describe_entry(entry: Entry) -> str:
    if entry.kind == "undo":
        return f"you took back {entry['text']}"
    return {
        "start": "it has begun again",
        "lock": f"the orders for round {entry['round']} were locked",
        "round": f"round {entry['round']} was played",
        "edit": "an edit was made",
        "end": "the battle was ended",
    }[entry.kind]


def act(context: RequestContext, file: str, game: Game) -> Confirmation | dict[str, Any]:
    """Do what the button says, or ask first. Returns what to add to the next address."""
    action, _, detail = context.text("do").partition(" ")
    if action in ("invite", "revoke"):
        change_link(context, file, game, detail, is_wanted=action == "invite")
        return {}

    check_game_fresh(context, game)
    match action:
        case "resolve":
            return _resolve(context, game)
        case "receive":
            return _receive(context, game, agreed=detail)
        case "undo":
            return _undo(game, answer=detail)
        case "redo":
            return _redo(game)
        case "lock":
            game.lock()
        case "step":
            game.undo(step=True)
        case "end":
            game.end()
        case _:
            raise Unusable(DAMAGED)
    return {}


def change_link(
    context: RequestContext, file: str, game: Game, typed_side: str, *, is_wanted: bool
) -> None:
    """A link that the page did not show is never replaced or revoked."""
    side = side_of(game, typed_side)
    link = context.site.links.of(file, game).get(side)
    if bool(link) == is_wanted:
        return
    if link and context.text("seat") not in ("", link.id):
        raise Refused("that link was revoked already. Its side has a new one, which still works.")
    context.site.links.renew(file, game, side, anew=is_wanted)


def _resolve(context: RequestContext, game: Game) -> dict[str, Any]:
    dice = context.text("dice").strip()
    rounds = context.text("rounds").strip()
    until = context.text("until").strip()
    played = game.resolve(
        mix=context.text("mix").strip() or None,
        dice=parse_faces(dice) if dice else None,
        rounds=Whole("rounds", low=1).read(rounds) if rounds else None,
        until=[Choice("until", options=TRIGGERS).read(until)] if until else (),
    )
    return {"stopped": join_words(played.stopped_by)}


def _receive(context: RequestContext, game: Game, agreed: str) -> Confirmation | dict[str, Any]:
    """`agreed` is the fingerprint of the losses that the referee has been shown."""
    messages = [("the message", context.text("message"))]
    replaced = dict(game.would_replace(messages))
    if replaced and agreed != fingerprint(replaced):
        senders = join_words(replaced)
        heading = f"This would replace earlier orders from {senders}, and these would be lost"
        lost = [line for lines in replaced.values() for line in lines]
        return Confirmation(heading, lost, {f"receive {fingerprint(replaced)}": "Replace them"})
    return {"took": game.receive(messages)}


def _undo(game: Game, answer: str) -> Confirmation | dict[str, Any]:
    drops = game.undo_drops()
    if drops and not answer:
        answers = {"undo drop": "Undo"}
        if game.undo_drops(keep_edits=True) != drops:
            answers = {"undo keep": "Undo and keep the edits", "undo drop": "Undo and drop them"}
        return Confirmation(f"Taking back round {game.round} would also drop", drops, answers)
    game.undo(keep_edits=answer == "keep")
    return {}


def _redo(game: Game) -> dict[str, Any]:
    first = len(game.log.entries)
    told = game.redo_edits()
    applied = len(game.log.entries) - first
    failures = told[applied:]
    if failures:
        raise Refused(" ".join([*failures, "The other edits were applied again."]))
    return {"edited": first}

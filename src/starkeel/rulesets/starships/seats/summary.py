"""One person's orders in a few words, for the rest of the crew to read."""

from starkeel.kit import Values, as_words, join_words
from starkeel.rulesets.starships.orders.form import ACTIONS_FOR_DETAIL, STEPS

DETAILS = {
    "speed": "{} speed",
    "close_on": "close on {}",
    "back_off": "back off from {}",
    "hold": "hold the range",
    "dc": "DC {}",
    "follow": "follow",
    "lure": "lure {}",
    "evade": "{} evasion",
    "linked": "{} linked",
    "scan_for": "for {}",
    "swap_with": "swap with {}",
    "route_to": "to {}",
}


def summary(orders: Values) -> str:
    """Such as "fly: close on Kestrel, mild evasion; then attack: Kestrel"."""
    unused = [key for key in ACTIONS_FOR_DETAIL if orders.get(key)]
    steps = []
    for prefix in STEPS:
        action = orders.get(f"{prefix}action", "")
        words = [orders.get(f"{prefix}target"), orders.get(f"{prefix}weapon")]
        for key in [key for key in unused if is_detail_of(key, action)]:
            words.append(describe_detail(key, orders[key]))
            unused.remove(key)
        details = ", ".join(filter(None, words))
        steps.append(": ".join(filter(None, [action, details])))

    # A detail that is given alone implies its action.
    steps.append(", ".join(describe_detail(key, orders[key]) for key in unused))
    return "; then ".join(filter(None, steps))


def is_detail_of(key: str, action: str) -> bool:
    return any(as_words(each.name) == action for each in ACTIONS_FOR_DETAIL[key])


def describe_detail(key: str, value: object) -> str:
    return DETAILS.get(key, "{}").format(join_words(value) if isinstance(value, list) else value)

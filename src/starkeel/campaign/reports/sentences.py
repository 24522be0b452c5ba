"""The sentences that both a report and its star map use."""

from starkeel.campaign.turns.forecasts import FORECAST_YEARS
from starkeel.core.fields import Values
from starkeel.core.text.words import join_words


def system_features(system: Values) -> str:
    """Such as "star, living planet, shipyard", as far as it has been seen."""
    features = ["star" if system["star"] else "no star"]
    if "living" in system:
        features.append("living planet" if system["living"] else "barren")
    if system.get("shipyard"):
        features.append("shipyard")
    if system.get("population"):
        features.append(system["population"])
    return ", ".join(features)


def describe_system(system: Values, year: int) -> str:
    x, y = system["place"]
    sentences = [f"{system['name']}, at ({x}, {y}): {system_features(system)}."]
    if "owner" in system:
        sentences.append(f"Held by {system['owner'] or 'nobody'}.")
    else:
        sentences.append("You do not know who holds it.")
    if system.get("year", year) != year:
        sentences.append(f"Last seen in year {system['year']}.")
    return " ".join(sentences)


def describe_arrivals(voyage: Values) -> str:
    """Nothing, for a fleet that has no course."""
    reached = [f"{each['at']} in year {each['year']}" for each in voyage["course"] if each["year"]]
    missed = [each["at"] for each in voyage["course"] if not each["year"]]
    sentences = []
    if reached:
        sentences.append(f"Reaches {join_words(reached)}.")
    if missed:
        sentences.append(f"Does not reach {missed[0]} within {FORECAST_YEARS} years.")
    return " ".join(sentences)


def describe_supply(voyage: Values) -> str:
    """Nothing, for a fleet whose supply lasts."""
    end = voyage["supply_ends"]
    return f"Supply runs out at {end['at']}, at the end of year {end['year']}." if end else ""

"""A player at each station: what each can do, and whose dice each roll is."""

from starkeel.kit.crew import Crew, Post
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.orders.form import describe_stations
from starkeel.rulesets.starships.seats.prompts import prompt
from starkeel.rulesets.starships.seats.station import station
from starkeel.rulesets.starships.seats.summary import summary


def posts(ship: Ship) -> list[Post]:
    return [Post(member.name, describe_stations(member)) for member in ship.crew]


def at_a_glance(is_own: bool) -> list[str]:
    if is_own:
        return ["hull", "shields", "speed", "damaged", "trip", "dogfight", "ranges"]
    return ["damage", "hull", "shields", "speed"]


CREW = Crew(posts=posts, station=station, prompt=prompt, summary=summary, at_a_glance=at_a_glance)

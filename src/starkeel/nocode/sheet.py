"""The part of a record sheet that lists a ship's weapons and parts."""

from starkeel import kit
from starkeel.nocode.battle.state import Ship
from starkeel.nocode.battle.story import condition
from starkeel.nocode.design import cost_on
from starkeel.nocode.game import components_of, game_of, hull_of, parts_of
from starkeel.nocode.phrases import weapon_words


def sheet(design: kit.Design, ship: Ship | None) -> kit.Document:
    game = game_of(design.rules)
    hull = hull_of(design)
    weapons = [
        [each.label, weapon_words(game, each.part)]
        for each in components_of(design)
        if each.part.damage
    ]
    costs = [[f"{hull.name} hull", "1", kit.format_value(hull.cost)]]
    for fitted in parts_of(design):
        cost = fitted.copies * cost_on(hull, fitted.part)
        costs.append([fitted.title, kit.format_value(fitted.copies), kit.format_value(cost)])
    blocks = [kit.Grid(["Weapon", "Attack"], weapons), kit.Grid(["Part", "Count", "Cost"], costs)]
    return [*blocks, *kit.condition_section(condition(ship))] if ship else blocks

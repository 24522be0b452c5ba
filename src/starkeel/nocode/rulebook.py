"""A game's rules in plain sentences, to post."""

from starkeel import kit
from starkeel.nocode.battle.mechanics import start_band, start_distance
from starkeel.nocode.catalog import Component, Hull, Part
from starkeel.nocode.design import figures_in_use
from starkeel.nocode.fields import ANY_PART
from starkeel.nocode.game import component, game_of
from starkeel.nocode.phrases import hull_words, part_words

CANNOT_EXPRESS = (
    "Facing, firing arcs, momentum, hexes and terrain.",
    "Carriers that launch fighters, boarding, mines, and missiles that fly for several rounds.",
    "Hidden ships, sensors and cloaks.",
    "Choices made during a round, such as sharing out power, or the defender assigning hits.",
    "Exploding dice, rolling again, keeping the best dice, and two kinds of dice in one roll.",
    "Needing several successes for one hit, and damage that grows with the margin of a hit.",
    "Hit locations, armor that wears away, repairs, morale, and parts that help other ships.",
    "Formulas of your own for costs or stats, and campaigns.",
)


class _Game:
    """A game's description, with what its catalogue makes use of."""

    def __init__(self, rules: kit.Rules) -> None:
        self.rules = rules
        self.values = game_of(rules)
        self.hulls = [component(rules, Hull, name) for name in rules.names(Hull)]
        self.parts = [component(rules, Part, name) for name in rules.names(Part)]
        self.rows: list[Component] = [*self.hulls, *self.parts]

    def uses(self, column: str) -> bool:
        """Does any hull or part have a figure in this column?"""
        return column in figures_in_use(self.rules) or any(
            column in row.stated for row in self.rows
        )


def rulebook(rules: kit.Rules) -> kit.Document:
    """It says nothing of the mechanics that no hull or part brings into play."""
    game = _Game(rules)
    values = game.values
    sections = {
        "Building a ship": _building(game),
        "A round": _round(game),
        "Range": _range(game),
        "Attacking": _attacking(game),
        "Damage": _damage(game),
        "Critical hits": _criticals(game),
        "Hulls": _hulls(game),
        "Parts": _parts(game),
    }
    blocks: list[kit.Block] = [kit.Heading(values["title"], 1)]
    blocks += _paragraph([values["summary"], values["credit"]])
    for title, section in sections.items():
        if section:
            blocks += [kit.Heading(title), *section]
    return blocks


def _paragraph(sentences: list[str]) -> list[kit.Block]:
    text = " ".join(filter(None, sentences))
    return [kit.Paragraph(text)] if text else []


def _bullets(items: list[str]) -> list[kit.Block]:
    return [kit.Bullets(items)] if items else []


def _plus(dice: kit.Dice) -> str:
    return f" plus {dice}" if dice.count else ""


def _building(game: _Game) -> list[kit.Block]:
    values = game.values
    said = [f"Choose a hull, and fit parts to it. Add up their costs, in {values['currency']}."]
    if values["budgets"]:
        names = kit.join_words((budget["name"] for budget in values["budgets"]), "or")
        said.append(f"Its parts may not use more {names} than the ship has.")
    if game.uses("cost_per_size") or game.uses("uses_percent"):
        said.append("Round each part's fractions up.")
    notes = [f"{row['name']}: {row['about']}" for row in values["budgets"] if row["about"]]
    for stat in values["stats"]:
        least = "" if stat["least"] is None else f"Every ship needs at least {stat['least']:,}."
        if stat["about"] or least:
            notes.append(f"{stat['name']}: {stat['about']} {least}".replace("  ", " ").strip())
    return _paragraph(said) + _bullets(notes)


def _round(game: _Game) -> list[kit.Block]:
    values = game.values
    turns = values["turns"]
    steps = []
    if values["movement"]["map"] == "plane":
        steps.append("All ships move at the same time, each up to its speed, in any direction.")
    if values["movement"]["map"] == "bands":
        steps.append("The sides set the range.")
    if turns["order"] == "initiative":
        steps.append(
            f"Ships fire in order of their initiative{_plus(turns['dice'])}, the highest first. "
            "Ships that tie fire at the same time. A ship that is destroyed before its turn does "
            "not fire."
        )
    else:
        steps.append("All ships fire at the same time. Damage takes effect when all have fired.")
    if game.uses("recharge"):
        steps.append("Each ship's shields regain its recharge, up to their full strength.")
    escape = kit.count_of(values["movement"]["escape_rounds"], "round")
    ending = [
        "A ship with no hull left is destroyed.",
        f"A ship may retreat: it stops firing, and gets away after {escape}.",
        "The last side with ships in the battle wins.",
        f"After {kit.count_of(game.rules.ruling('round_limit'), 'round')}, it is a draw.",
    ]
    return _bullets(steps) + _paragraph(ending)


def _range(game: _Game) -> list[kit.Block]:
    values = game.values
    movement = values["movement"]
    if movement["map"] == "none":
        return []
    if movement["map"] == "plane":
        said = [
            f"The sides begin {start_distance(game.rules):,} apart.",
            "A ship that moves away from its nearest enemy and still fires has "
            f"{game.rules.ruling('backing_speed')}% of its speed.",
            "Nothing can fire past the last band." if values["bands"] else "",
        ]
    else:
        said = [
            "All ships are at the same range, which begins at "
            f"{values['bands'][start_band(values)]['name']}.",
            "Each round, each side names a band, and counts the speed of its slowest ship"
            f"{_plus(movement['dice'])}.",
            "The range moves one band towards the choice of the side with the most.",
            "In a tie, the nearer choice wins.",
        ]
    return _paragraph(said) + _bullets([_band(band) for band in values["bands"]])


def _band(band: kit.Values) -> str:
    reach = f", up to {band['up_to']:,}" if band["up_to"] else ""
    changes = {
        "to hit": band["to_hit"],
        "die" if abs(band["dice"]) == 1 else "dice": band["dice"],
        "damage": band["damage"],
    }
    effects = [f"{amount:+} {what}" for what, amount in changes.items() if amount]
    return f"{band['name']}{reach}: {kit.join_words(effects) or 'no change'}."


def _attacking(game: _Game) -> list[kit.Block]:
    to_hit = game.values["to_hit"]
    better, worse = ("less", "more") if to_hit["roll_under"] else ("more", "less")
    said = ["Each shot may have its own target, chosen before the ship rolls.", *_roll(game)]
    if to_hit["always_hits"] is not None:
        said.append(f"Dice that show {to_hit['always_hits']} or {better} always hit.")
    if to_hit["always_misses"] is not None:
        said.append(f"Dice that show {to_hit['always_misses']} or {worse} always miss.")
    if to_hit["double_on"] is not None:
        said.append(f"A hit whose dice show {to_hit['double_on']} or {better} does double damage.")
    if game.uses("cooldown") or game.uses("ammo"):
        said.append("A ship's weapons of one kind all fire in the same round.")
    missiles = game.values["missiles"]
    if game.uses("missile") and game.uses("point_defense"):
        said.append(
            f"When a missile would hit, its target rolls a d{missiles['die']}, and shoots it down "
            f"on {missiles['stopped_on']} or more. A ship has one such roll in a round for each "
            "point of point defense, and one roll at most for each missile."
        )
    return _paragraph(said)


def _roll(game: _Game) -> list[str]:
    to_hit = game.values["to_hit"]
    dice = to_hit["dice"]
    if to_hit["method"] == "automatic":
        return ["Every shot hits."]

    bonuses = ["the weapon's bonus to hit"] if game.uses("to_hit") else []
    if game.uses("accuracy"):
        bonuses.append("the ship's accuracy")
    if any(band["to_hit"] for band in game.values["bands"]):
        bonuses.append("the range's change to hit")
    adding = f", and add {kit.join_words(bonuses)}" if bonuses else ""
    evasion = "the target's evasion" if game.uses("evasion") else ""

    if to_hit["method"] == "opposed":
        return [
            f"Roll {dice}{adding}.",
            f"The target rolls {to_hit['defense_dice'] or dice}"
            + (", and adds its evasion." if evasion else "."),
            f"The higher total wins, and a tie is a {'miss' if to_hit['ties_miss'] else 'hit'}.",
        ]

    number = str(to_hit["number"])
    if to_hit["number"] is None:
        number = "the weapon's number"
    elif game.uses("hits_on"):
        number += " (or the weapon's own number)"
    is_pool = to_hit["method"] == "pool"
    rolling = f"Roll {dice} for each of the weapon's dice" if is_pool else f"Roll {dice}"
    hitting = "Each of them is a hit" if is_pool else "It is a hit"
    if to_hit["roll_under"]:
        most = " plus ".join([number, *bonuses]) + (f", less {evasion}" if evasion else "")
        return [f"{rolling}.", f"{hitting} if it is at most {most}."]
    least = " plus ".join(filter(None, ["" if evasion and number == "0" else number, evasion]))
    return [f"{rolling}{adding}.", f"{hitting} if it is at least {least}."]


def _damage(game: _Game) -> list[kit.Block]:
    defenses = []
    if game.uses("shields"):
        defenses.append("Shields absorb damage, point for point, until they are gone.")
    if game.uses("armor") or game.uses("resists"):
        place = 0 if game.values["armor"]["before_shields"] else len(defenses)
        defenses.insert(place, _armor(game))
    if defenses:
        said = ["Each hit does its weapon's damage.", *defenses, "The rest comes off the hull."]
    else:
        said = ["Each hit takes its weapon's damage off the hull."]
    return _paragraph(said) + _bullets(list(map(_damage_type, game.values["damage_types"])))


def _armor(game: _Game) -> str:
    armor = game.values["armor"]
    if armor["works_as"] == "threshold":
        rule = "Damage that does not exceed the target's armor is stopped, and more is not reduced."
    elif armor["works_as"] == "save":
        rule = (
            f"A target with armor rolls a d{armor['save_die']} and adds its armor: on "
            f"{armor['save_number']} or more, the damage is stopped."
        )
    elif armor["least_damage"]:
        rule = f"Armor comes off the damage, but never takes it below {armor['least_damage']}."
    else:
        rule = "Armor comes off the damage."
    if game.uses("piercing"):
        rule += " A weapon's piercing comes off the armor first."
    return rule


def _damage_type(row: kit.Values) -> str:
    effects = []
    if row["ignores_shields"]:
        effects.append("ignores shields")
    elif row["to_shields"] != 100:
        effects.append(f"counts {row['to_shields']}% against shields (rounded up)")
    if row["ignores_armor"]:
        effects.append("ignores armor")
    if row["to_hull"] != 100:
        effects.append(f"counts {row['to_hull']}% against the hull (rounded up)")
    return f"{row['name']} damage {kit.join_words(effects) or 'has no effect of its own'}."


def _criticals(game: _Game) -> list[kit.Block]:
    values = game.values
    when = values["criticals"]
    causes = []
    if when["on_roll"] is not None:
        better = "less" if values["to_hit"]["roll_under"] else "more"
        causes.append(f"the dice to hit showed {when['on_roll']} or {better}")
    if when["on_damage"] is not None:
        causes.append(f"it takes {when['on_damage']} or more from the hull")
    if not causes:
        return []

    results = []
    last = 0
    for row in values["critical_hits"]:
        faces = str(last + 1) if row["faces"] == 1 else f"{last + 1} to {last + row['faces']}"
        last += row["faces"]
        effects = [f"the hull loses {row['damage']} more"] if row["damage"].highest > 0 else []
        if row["disables"]:
            group = "parts" if row["disables"] == ANY_PART else row["disables"]
            effects.append(f"one of its working {group}, picked at random, is knocked out")
        results.append(f"{faces}, {row['name']}: {kit.join_words(effects) or 'no effect'}.")
    said = [
        f"A hit that damages the hull is critical if {kit.join_words(causes, 'or')}.",
        "A part that is knocked out does nothing for the rest of the battle.",
        f"Roll a d{last}:" if len(results) > 1 else "",
    ]
    return _paragraph(said) + _bullets(results)


def _hulls(game: _Game) -> list[kit.Block]:
    with_size = game.uses("cost_per_size") or game.uses("uses_per_size")
    return _bullets(
        [
            f"{hull.name}. {hull_words(game.values, hull, with_size=with_size)}"
            for hull in game.hulls
        ]
    )


def _parts(game: _Game) -> list[kit.Block]:
    lines = []
    for part in game.parts:
        group = f" ({part.group})" if part.group else ""
        lines.append(f"{part.name}{group}. {part_words(game.values, part)}")
    return _bullets(lines)

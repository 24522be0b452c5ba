"""All that a small rule system needs, under one name. Larger ones may import from `starkeel.core` too."""

from starkeel.core.battle import Battle, Status, Unit, ordered
from starkeel.core.catalog import Row, column
from starkeel.core.design import Design
from starkeel.core.dice import Dice, Table
from starkeel.core.editable import Editable, attribute
from starkeel.core.errors import Unusable
from starkeel.core.evaluation import Evaluation
from starkeel.core.fields import Choice, Field, Flag, Whole
from starkeel.core.fleet import Berth
from starkeel.core.melee import Combatant, choose_target, count_losses, give_target, target_form
from starkeel.core.rules import Rules
from starkeel.core.ruleset import Ruleset, Shot
from starkeel.core.scene import Contact, Scene

__all__ = [
    "Battle",
    "Berth",
    "Choice",
    "Combatant",
    "Contact",
    "Design",
    "Dice",
    "Editable",
    "Evaluation",
    "Field",
    "Flag",
    "Row",
    "Rules",
    "Ruleset",
    "Scene",
    "Shot",
    "Status",
    "Table",
    "Unit",
    "Unusable",
    "Whole",
    "attribute",
    "choose_target",
    "column",
    "count_losses",
    "give_target",
    "ordered",
    "target_form",
]

"""Everything that a rule system may import from Starkeel. These names stay from release to release.

`kit.plane` adds a map with movement and ranges, and `kit.campaign` what happens between battles.
"""

from starkeel.core import limits
from starkeel.core.assumptions import track_assumptions
from starkeel.core.battle.editable import Editable, attribute
from starkeel.core.battle.initiative import Lineup, drop_enemy, line_up_enemies, sort_by_initiative
from starkeel.core.battle.melee import (
    Combatant,
    choose_target,
    count_losses,
    give_target,
    target_form,
)
from starkeel.core.battle.scene import PUBLIC, Contact, Scene
from starkeel.core.battle.standing_orders import RETREAT_AT, TARGET, Priority, target_score
from starkeel.core.battle.state import (
    NEVER,
    Battle,
    Destroyed,
    Left,
    LooksChanged,
    Refereed,
    SightChanged,
    Status,
    TargetLost,
    Unit,
    ordered,
)
from starkeel.core.catalog import Row, RowType, column, columns
from starkeel.core.condition import HULL_LOST, Points, check_hull, hull_condition, lose_hull
from starkeel.core.dice import Dice, Roll, Table
from starkeel.core.errors import Refused, Remedy, Unusable, under_key
from starkeel.core.evaluation import Evaluation, Number, Term
from starkeel.core.fields import (
    Choice,
    Field,
    Flag,
    Group,
    Ratio,
    Several,
    Text,
    Values,
    Whole,
    choice_of,
    enum_member,
    optional_group,
    read_table,
)
from starkeel.core.limits import SIDES
from starkeel.core.rulebook.rules import Rules, memoized
from starkeel.core.ruleset import Ruleset, Shot, nothing_hidden
from starkeel.core.ships.design import Design
from starkeel.core.ships.fitted import Fitted, column_terms, column_total, count_copies
from starkeel.core.ships.fleet import Berth, Fleet, by_name, number_duplicates
from starkeel.core.text.document import (
    Block,
    Bullets,
    Document,
    Drawing,
    Grid,
    Heading,
    Paragraph,
    condition_section,
)
from starkeel.core.text.names import Names
from starkeel.core.text.words import (
    as_words,
    count_of,
    fold,
    format_value,
    inventory,
    join_first,
    join_words,
    match_name,
    percent,
    quoted,
    with_count,
)

__all__ = [
    "HULL_LOST",
    "NEVER",
    "PUBLIC",
    "RETREAT_AT",
    "SIDES",
    "TARGET",
    "Battle",
    "Berth",
    "Block",
    "Bullets",
    "Choice",
    "Combatant",
    "Contact",
    "Design",
    "Destroyed",
    "Dice",
    "Document",
    "Drawing",
    "Editable",
    "Evaluation",
    "Field",
    "Fitted",
    "Flag",
    "Fleet",
    "Grid",
    "Group",
    "Heading",
    "Left",
    "Lineup",
    "LooksChanged",
    "Names",
    "Number",
    "Paragraph",
    "Points",
    "Priority",
    "Ratio",
    "Refereed",
    "Refused",
    "Remedy",
    "Roll",
    "Row",
    "RowType",
    "Rules",
    "Ruleset",
    "Scene",
    "Several",
    "Shot",
    "SightChanged",
    "Status",
    "Table",
    "TargetLost",
    "Term",
    "Text",
    "Unit",
    "Unusable",
    "Values",
    "Whole",
    "as_words",
    "attribute",
    "by_name",
    "check_hull",
    "choice_of",
    "choose_target",
    "column",
    "column_terms",
    "column_total",
    "columns",
    "condition_section",
    "count_copies",
    "count_losses",
    "count_of",
    "drop_enemy",
    "enum_member",
    "fold",
    "format_value",
    "give_target",
    "hull_condition",
    "inventory",
    "join_first",
    "join_words",
    "limits",
    "line_up_enemies",
    "lose_hull",
    "match_name",
    "memoized",
    "nothing_hidden",
    "number_duplicates",
    "optional_group",
    "ordered",
    "percent",
    "quoted",
    "read_table",
    "sort_by_initiative",
    "target_form",
    "target_score",
    "track_assumptions",
    "under_key",
    "with_count",
]

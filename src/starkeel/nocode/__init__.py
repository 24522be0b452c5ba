"""The one engine behind every rule system that is written without code.

`fields` describes what an author may write and `checking` reads it. `ruleset` makes a rule system
of it, whose design rules are in `design` and whose compiled rules are in `battle`. The author's
choices travel in the battle's state, so all such games share one compiled file.
"""

CARRIED = "rulebook"  # the key under which a design or a fleet carries its game

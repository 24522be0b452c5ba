"""The help and limits of the inputs that both the command line and the web's forms offer.

Each key is the name of a command function's parameter.
"""

from starkeel.core import limits
from starkeel.core.fields import Choice, Field, Flag, Several, Text, Whole

# Designs and their rules
HOUSE_RULES = Field("house_rules", "House rules, in place of any that the files name.")
EMPIRE = Field("empire", "A file of traits and tech, in place of the designs' own.")
ALLOW_ILLEGAL = Flag(
    "allow_illegal", "Let illegal designs fight. The report says so.", default=False
)

# Battles
SEED = Whole(
    "seed",
    "The same seed gives the same result. Left out, it is random.",
    high=limits.SEED,
    default=None,
)
BATTLES = Whole("battles", "How many to fight.", low=1, high=limits.BATTLES, default=100_000)
TRIAL = Whole(
    "trial",
    "Which battle of the simulation with that seed, counted from 0.",
    high=limits.BATTLES,
    default=0,
)
TACTICS = Choice(
    "tactics",
    "Best searches the standing orders that a side leaves unset. Usual searches nothing.",
    options=["best", "usual"],
    default="best",
)
ROUNDS = Whole("rounds", "Stop each battle after this many rounds.", low=1, default=None)
BOTH_WAYS = Flag("both_ways", "Give the odds in both directions.", default=False)
ALLIES = Several(
    "allies",
    "Sides that fight together, counted from 1, such as 1,3.",
    each=Text("alliance"),
    default=(),
)

# The lab
AGAINST = Field("against", "Designs or fleets to beat, each in its own battles.")
MAXIMIZE = Field("maximize", "A stat to make as high as can be.")
MINIMIZE = Field("minimize", "A stat to make as low as can be.")
FLEET = Flag(
    "fleet", "Fight as a fleet of copies, of the same cost as the other side.", default=False
)
CLASSES = Field("classes", "Find a mixed fleet of up to this many designs, for the whole budget.")
START = Field("start", "A design or fleet to improve on. Its tech is kept.")
HULL = Field("hull", "Use only this hull, where designs name one.")
REQUIRE = Several(
    "require",
    'A part, or a test such as "speed >= 7" or "milieu = 4".',
    each=Text("requirement"),
    default=(),
)
BAN = Field("ban", "A part to do without.")
COMPARE = Field("compare", "House rules to compare with, in place of suggesting any.")
SECONDS = Field("seconds", "About how long to take.")
STEPS = Whole(
    "steps", "An amount of work in place of seconds, to repeat a run.", low=1, default=None
)

# Between battles
RISK_LIVES = Flag("risk_lives", "Go ahead although a crew could die.", default=False)

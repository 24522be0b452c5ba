"""`starkeel campaign`: the commands that move a campaign on."""

from cyclopts import App

app = App(name="campaign", help="Run fleets between battles.")

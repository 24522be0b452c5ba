"""Short ways to set up a campaign under the Shipbuilder's Guide, and to play it."""

import itertools

from guide_builders import design

from starkeel.campaign.campaign import Campaign
from starkeel.files.saving import share_code
from starkeel.storage.secret import Secret

SECRET = Secret("5" * 64)
FRAME = ("Core 10", "Basic Life Support 10")  # room for 110 crew, and a range of 6 years
GUN = "Standard Weapon 10 laser"
_numbers = itertools.count()


class Realm:
    """Red and Blue are hostile, and Green is neutral. None has any traits, and their tech is not
    checked.
    """

    def __init__(self, folder, **rulings):
        rules = design(rulings=rulings).rules
        self.path = folder / f"{next(_numbers)}.campaign"
        self.campaign = Campaign.create(self.path, rules, title="Test", secret=SECRET)
        for name, hostile in ("Red", ""), ("Blue", "Red"), ("Green", ""):
            self.edit("empires", name=name, hostile=hostile)

    def edit(self, table, **cells):
        return self.campaign.edit(
            table, {key: str(value) for key, value in cells.items()}, "a test"
        )

    def system(self, name, x, y=0, **cells):
        self.edit("systems", name=name, x=x, y=y, **cells)

    def pay(self, currency, amount, empire="Red"):
        self.edit("ledger", empire=empire, currency=currency, amount=amount)

    def ship(self, name, *parts, empire="Red", at=(0, 0), frame=FRAME, **cells):
        """A ship of a class of its own name, and by default in a fleet of it too."""
        self.edit("classes", empire=empire, name=name, design=share_code(design(*frame, *parts)))
        self.edit("ships", empire=empire, name=name, x=at[0], y=at[1], **{"class": name}, **cells)

    def order(self, fleet, empire="Red", **orders):
        self.campaign.give(empire, {"fleets": {fleet: orders}})

    def play(self, years=1, **options):
        for _ in range(years):
            self.campaign.turn(self.world.year, **options)

    @property
    def world(self):
        return Campaign(self.path).world()

    def state(self, ship, empire="Red"):
        return self.world.empires[empire].ships[ship][1].condition

    def place(self, ship, empire="Red"):
        return self.world.empires[empire].ships[ship][0].place

    def balance(self, currency, empire="Red"):
        return self.world.empires[empire].balance(currency)

    def report(self, empire="Red"):
        return Campaign(self.path).report_data(empire)

    def warnings(self, empire="Red"):
        """But for debts, as these empires have no income."""
        return [
            each
            for each in self.report(empire)["forecast"]["warnings"]
            if not each.startswith("The treasury")
        ]

"""Short ways to make exports, and to forge them."""

import json

from starkeel.referee.exports import export
from starkeel.storage.secret import Secret


def finished(game):
    """The data of the game's export, once it has been ended."""
    if not game.over:
        game.end()
    return json.loads(export(game))


def resealed(data):
    """As a referee would leave it, who has the secret."""
    secret = Secret(data["secret"])
    seal = data["commitment"]
    for entry in data["log"]:
        unsealed = {key: value for key, value in entry.items() if key != "seal"}
        seal = secret.digest("seal", seal, unsealed).hex()
        entry["seal"] = seal
    return data

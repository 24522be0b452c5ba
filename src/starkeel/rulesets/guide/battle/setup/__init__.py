"""Making the ships of a battle from designs and fleets. Nothing here is compiled."""

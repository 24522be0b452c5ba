"""From one battle to the next: trips, life support, repairs and upkeep."""

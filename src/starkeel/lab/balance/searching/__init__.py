"""One search for the best builds of each kind of battle. Start with `survey`."""

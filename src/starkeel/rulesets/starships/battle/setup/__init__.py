"""From designs and house rules to the ships and figures of a battle."""

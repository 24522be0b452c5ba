"""Where a round's dice come from, besides the secret: a public value, or real dice."""

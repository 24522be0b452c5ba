"""The pages that a player can use with no server. Nothing here needs the web framework."""

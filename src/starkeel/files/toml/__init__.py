"""TOML files: reading them as players save them, and writing them."""

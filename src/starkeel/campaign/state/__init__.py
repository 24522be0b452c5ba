"""A world: storing it, what each empire knows of it, its designs and its names."""

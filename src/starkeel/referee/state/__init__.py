"""What a game holds: how it was set up, its battle as plain data, and what each viewer knew."""

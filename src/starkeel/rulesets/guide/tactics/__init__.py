"""What a ship chooses where its orders are silent: its action, its target and its weapons."""

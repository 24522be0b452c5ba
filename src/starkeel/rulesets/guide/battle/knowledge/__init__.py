"""What a team knows of its enemies: what its sensors show, and what it has seen them do."""

"""The battle board: what one viewer knows of a battle, as a drawing."""

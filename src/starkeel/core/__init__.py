"""The vocabulary that every rule system and every tool shares."""

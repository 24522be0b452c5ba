"""A round as a short story: its facts, its sentences, and a map in text."""

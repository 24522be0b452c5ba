"""The referee's folder: its files, what forms may name in it, and the players' links."""

"""For the author of a rule system: a folder to start from, and the conformance suite in plain
words.
"""

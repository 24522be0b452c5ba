"""What Starkeel shows of its results.

A report holds the facts of one result. Its `data()` is the JSON, and its `document()` is the
blocks that `formats` renders. Both are made from those facts alone, so they cannot disagree.
"""

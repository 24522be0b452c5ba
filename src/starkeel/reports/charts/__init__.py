"""Charts: `panels` has the kinds, `drawing` makes them SVG, and `plots` describes results."""

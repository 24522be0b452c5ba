"""The static site: the web app, running in the visitor's browser under Pyodide.

`building` makes the site's folder. `shell` is the page and the scripts that start Python there,
and `bridge` is what they call.
"""

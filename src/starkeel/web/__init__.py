"""The web app: pages rendered on the server, over the same functions as the command line."""

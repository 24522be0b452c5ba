"""Users' files and share codes, in and out."""

"""The shipyard: the front page, the editor, record sheets, and the list of files."""

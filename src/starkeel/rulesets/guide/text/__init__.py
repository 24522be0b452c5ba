"""What players read: the record sheet, the story of a battle, and what sensors show."""

"""What people read: the record sheet, the story of a battle, and what a side sees of a ship."""

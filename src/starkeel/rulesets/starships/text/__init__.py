"""What people read: the record sheet, the story of a battle, and what each side may know."""

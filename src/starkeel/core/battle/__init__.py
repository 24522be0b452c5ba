"""What every battle has: its state, what each side may see of it, and common orders."""

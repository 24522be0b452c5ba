"""Several players aboard one ship: who sits where, what each sees, and what each may do."""

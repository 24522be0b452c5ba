"""A battle: what it holds, how it is set up (`setup`), and what happens in it (`rules`)."""

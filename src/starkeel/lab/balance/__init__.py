"""Finding what is out of balance in a rule system. Start with `study`, and then read `pools`."""

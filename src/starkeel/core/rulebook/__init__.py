"""The rules in force: a catalogue and its rulings, as house rules change them."""

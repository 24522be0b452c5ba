"""Finding the best design for one purpose. Start with `optimizer`."""

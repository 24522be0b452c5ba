"""Reading what people type, and writing what they read."""

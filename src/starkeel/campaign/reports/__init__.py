"""What empires and the referee are told: plain data, and the documents and maps made from it."""

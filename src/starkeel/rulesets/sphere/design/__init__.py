"""Building a ship: what a design may say, the stats that follow, and what makes it illegal."""

"""What Starkeel shows: documents made from results, the formats they are posted in, and plots."""

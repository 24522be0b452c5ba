"""What happens between battles: a campaign on a map, and one fleet's trips and repairs."""

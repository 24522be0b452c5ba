"""Running rules: told roll by roll, over every outcome, or compiled."""

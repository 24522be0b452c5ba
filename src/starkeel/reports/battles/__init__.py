"""The reports of odds, fights and simulations."""

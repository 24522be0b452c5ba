"""What players tell their crews to do, and what a referee may change."""

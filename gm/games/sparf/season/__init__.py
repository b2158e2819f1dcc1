"""Setting up a league, playing a week of it, and the off-season."""

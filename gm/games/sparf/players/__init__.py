"""Players: their ratings, and where they come from."""

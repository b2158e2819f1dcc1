"""How players change clubs."""

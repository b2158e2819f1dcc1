"""How players and money change clubs."""

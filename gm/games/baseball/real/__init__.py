"""Real players: reading a season from Lahman's or Baseball-Reference's files, and carding it."""

"""The people in a league: managers, spectators, the waiting list and their confirmations."""

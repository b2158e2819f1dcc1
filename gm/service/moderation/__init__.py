"""The game master's dealings with people: their mail, their places, their press and their data."""

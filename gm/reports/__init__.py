"""Turns a game's views into letters and the archive, through Jinja. It knows no game."""

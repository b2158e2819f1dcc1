"""Showdown: basketball with a card for each player and a twenty-sided die."""

from gm.games.showdown.game import Showdown

GAME = Showdown()

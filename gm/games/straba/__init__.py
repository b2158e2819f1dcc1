"""STRABA: basketball as a board game for two, played move by move."""

from gm.games.straba.game import Straba

GAME = Straba()

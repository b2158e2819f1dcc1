"""Replay Basketball: a deck of play cards, a grid for each player, and a coach's plan by mail."""

from gm.games.replay.game import Replay

GAME = Replay()

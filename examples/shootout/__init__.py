"""Shoot-out: the small game that `docs/adding-a-game.md` walks through."""

from .game import Shootout

GAME = Shootout()

"""SPARF: Strategic Postal Australian Rules Football, by Mel Nicholson."""

from gm.games.sparf.game import Sparf

GAME = Sparf()

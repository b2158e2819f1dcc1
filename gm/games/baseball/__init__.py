"""Baseball, with a running game that is played by the dice."""

from gm.games.baseball.game import Baseball

GAME = Baseball()

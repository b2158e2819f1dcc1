"""What `gm play` needs of a game that one person can play against the computer."""

from typing import Protocol


class InteractiveSession(Protocol):
    """One such game. It reads and prints nothing itself: lines go in, and text comes out."""

    @property
    def over(self) -> bool: ...

    @property
    def prompt(self) -> str:
        """What to ask the player for next."""

    def begin(self) -> str:
        """How to play, any opening move by the computer, and the board. Call it once."""

    def answer(self, line: str) -> str:
        """Act on what was typed and say what followed. A bad line is explained, never raised."""

"""Which of the optional rules a game is played under."""

from msgspec import Struct


class Rules(Struct, frozen=True, kw_only=True):
    """The defaults are the Advanced Game with no optional rule."""

    advanced: bool = True
    turnover_breaks: bool = False
    block_rebounds: bool = False
    rare_play_book: bool = False
    column_2_defence: bool = False
    coasting: bool = False
    three_point_line: bool = True


PLAIN_RULES = Rules()
BASIC_TACTICS = ("TIMEOUT",)
"""All that the Basic Game has of the coach's tactics."""

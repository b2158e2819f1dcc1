"""A Shoot-out league between weeks."""

from msgspec import field

from gm.league import State

from .options import ShootoutOptions


class ShootoutState(State, kw_only=True):
    options: ShootoutOptions
    standing: dict[str, dict[str, str]] = field(default_factory=dict)
    """The orders that carry over, by club: {"WOM": {"AIM": "LEFT"}}."""

"""The registry: the only code outside a game's own package that names it."""

from importlib import import_module

from gm.league import AnyGame, Refusal

NAMES = ("sparf", "showdown", "replay", "baseball", "straba")
DEFAULT = NAMES[0]


def game_named(name: str) -> AnyGame:
    """A game's rules, imported when first wanted."""
    if name not in NAMES:
        raise Refusal(f'There is no game "{name}". Choose one of {", ".join(NAMES)}.')
    game: AnyGame = import_module(f"gm.games.{name}").GAME
    return game

"""Reading a side for `gm lab`, which is described in one line: `skill=25,kick=40`."""

import re
from collections.abc import Mapping, Sequence

from gm.errors import Refusal
from gm.league.text import listing

_SPELLINGS = {"defence": "defense", "defense": "defence", "offense": "offence", "qt": "quarters"}
"""Another spelling of a key, for a game that lacks the one typed."""


def read_side(
    text: str, choices: Mapping[str, range | Sequence[str]], example: str
) -> dict[str, str]:
    """The side's settings, in lower case. `choices` gives each key's numbers or words."""
    settings: dict[str, str] = {}
    advice = f"Write it like {example}."
    for part in re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split():
        typed, _, value = part.partition("=")
        key = typed if typed in choices else _SPELLINGS.get(typed, typed)
        if not (key and value):
            raise Refusal(f'Cannot read "{part}" in the side "{text}". {advice}')
        if key not in choices:
            raise Refusal(f'A side has no "{typed}". Use {listing(list(choices), "or")}. {advice}')
        if remedy := _remedy(value, choices[key]):
            raise Refusal(f'{key} cannot be "{value}". Give {remedy}. {advice}')
        if settings.setdefault(key, value) != value:
            raise Refusal(f'The side "{text}" gives {key} twice. Keep one.')
    return settings


def _remedy(value: str, allowed: range | Sequence[str]) -> str:
    """What to give instead, or nothing if the value is allowed."""
    if not isinstance(allowed, range):
        return "" if value in allowed else listing(allowed, "or")
    if re.fullmatch(r"[0-9]{1,9}", value) and int(value) in allowed:
        return ""
    return f"a whole number from {allowed[0]} to {allowed[-1]}"

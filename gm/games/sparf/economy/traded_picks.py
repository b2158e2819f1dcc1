"""Draft picks as things to trade. An order line writes one as `KOA PICK`, by who earns it."""

import re

from gm.games.sparf.state import SparfState
from gm.league import OrderError, find_club, listing, the

PICK_PRICE = 25_000
"""About the asking price of the player whom a pick brings."""
_USUAL_WORTH, _FOOT_TO_TOP = 3, 4
"""In points of strength: a pick in the middle of the order, and the first beyond the last."""
_ITEMS = re.compile(r"([,;&+]| and )", re.IGNORECASE)
_PICK = re.compile(
    r"(?:(?:my|our|your|their|his|the|a) )?(?:(.+?)(?:'s?)? )??"
    r"(?:(?:first|1st)[ -]round )?(?:draft )?pick(?: #?(\d{1,2}))?",
    re.IGNORECASE,
)


def written(earner: str) -> str:
    return f"{earner} PICK"


def earner_of(pick: str) -> str:
    return pick.removesuffix(" PICK")


def held_by(state: SparfState, club: str) -> list[str]:
    """The picks that a club holds in this season's draft."""
    if not state.options.draft:
        return []
    return [written(earner) for earner in state.teams if state.pick_holder(earner) == club]


def name(pick: str) -> str:
    return f"{earner_of(pick)}'s draft pick"


def read(state: SparfState, club: str, text: str) -> tuple[tuple[str, ...], str]:
    """The picks that the club's side of a TRADE line names, and the rest of that side."""
    picks, rest = set(), []
    for item in _ITEMS.split(text):
        match = _PICK.fullmatch(item.strip())
        if match and not _is_a_player(state, club, item.strip()):
            picks.add(_named(state, club, match[1], match[2]))
        else:
            rest.append(item)
    return tuple(sorted(picks)), "".join(rest)


def _is_a_player(state: SparfState, club: str, text: str) -> bool:
    """Whether someone on the roster happens to be called Pick."""
    names = (f" {player.name}".casefold() for player in state.teams[club].players)
    return any(full.endswith(f" {text.casefold()}") for full in names)


def _named(state: SparfState, club: str, earner: str | None, number: str | None) -> str:
    if not state.options.draft:
        raise OrderError("this league has no draft, so there are no picks to trade.")
    if number:
        raise OrderError(
            "a pick has no number until the season ends. Name it by the club that earns it: "
            f"{written(club)}."
        )
    held, holder = held_by(state, club), the(state.name(club))
    if not held:
        raise OrderError(f"{holder} hold no pick in this season's draft. Leave it out.")
    if not earner and len(held) == 1:
        return held[0]
    pick = written(find_club(earner, state.competition.clubs).code if earner else club)
    if pick not in held:
        raise OrderError(f"{holder} do not hold {name(pick)}. Name {listing(held, 'or')}.")
    return pick


def worth(state: SparfState, pick: str) -> float:
    """In points of strength. The ladder counts for more as the season goes on."""
    competition = state.competition
    ranking = competition.ranking()
    if earner_of(pick) not in ranking:
        return 0
    lowness = ranking.index(earner_of(pick)) / (len(ranking) - 1) - 0.5
    played = min(max(competition.round - 1, 0) / competition.rounds, 1)
    return _USUAL_WORTH + _FOOT_TO_TOP * lowness * played


def hand_over(state: SparfState, pick: str, club: str) -> None:
    state.traded_picks[earner_of(pick)] = club

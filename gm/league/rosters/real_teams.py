"""Which of the real teams in a game master's files become the league's clubs."""

import re
from collections.abc import Collection
from itertools import product
from string import ascii_uppercase

from gm.errors import Refusal
from gm.league.competition.season import MAX_CLUBS, MIN_CLUBS, Club
from gm.league.game import LeagueSetup
from gm.league.orders.arguments import name_key
from gm.league.rosters.fictional_names import with_generated

_CODE = re.compile(r"[A-Za-z][A-Za-z0-9]{1,3}")


def team_of(club: Club, teams: Collection[str]) -> str | None:
    """The team that a club's code or name stands for."""
    for key in (club.code, club.name):
        for team in teams:
            if name_key(team) == name_key(key):
                return team
    return None


def chosen_clubs(setup: LeagueSetup, teams: Collection[str]) -> list[Club]:
    """The listed clubs, then the other teams, then fictional clubs, up to the number asked for."""
    clubs = setup.clubs[: setup.listed]
    for club in clubs:
        if not team_of(club, teams) and club.code not in setup.rosters:
            raise Refusal(
                f"The league file lists {club.code} ({club.name}), but the players file has no "
                f"such team. Give it the code or name of one of these: {', '.join(teams)}."
            )
    taken = [team_of(club, teams) for club in clubs]
    others = [team for team in teams if team not in taken]
    size = setup.count or len(clubs) + len(others)
    if size > MAX_CLUBS and not setup.count:
        if len(clubs) < MIN_CLUBS:
            raise Refusal(
                f"The players file has {len(teams)} teams, and a league holds {MAX_CLUBS}. List "
                "the ones you want as [[clubs]] in the league file, each with its team as its "
                "code, or give --clubs N for the first N in alphabetical order."
            )
        size = len(clubs)
    for team in others[: max(size - len(clubs), 0)]:
        reserved = [club.code for club in clubs] + [t.upper() for t in teams if t != team]
        clubs.append(Club(_code_for(team, reserved), team))
    return with_generated(clubs, size)


def _code_for(team: str, taken: list[str]) -> str:
    """The team's own abbreviation, or three letters of its name."""
    letters = re.sub("[^A-Z]", "", name_key(team).upper()).ljust(3, "X")
    choices = [team.upper()] if _CODE.fullmatch(team) else []
    choices += [letters[:2] + letter for letter in letters[2:]]
    choices += [letters[0] + "".join(pair) for pair in product(ascii_uppercase, repeat=2)]
    return next(code for code in choices if code not in taken)

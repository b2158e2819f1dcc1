"""Which of the real teams in a game master's files become the league's clubs."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from string import ascii_uppercase
from textwrap import shorten

from gm.errors import Refusal
from gm.league.competition.conferences import MAX_CONFERENCES, fill_conferences
from gm.league.competition.season import MAX_CLUBS, MIN_CLUBS, Club
from gm.league.game import LeagueSetup
from gm.league.orders.arguments import name_key
from gm.league.rosters.fictional_names import with_generated
from gm.league.text import listing

_CODE = re.compile(r"[A-Za-z][A-Za-z0-9]{1,3}")
_LONGEST_NAME = 36
_LISTING_CHOOSES_ABOVE = 24
"""Of more teams than this, a file that lists clubs and gives no size means only those clubs."""


def team_of(club: Club, teams: Collection[str]) -> str | None:
    """The team that a club's code or name stands for."""
    for key in (club.code, club.name):
        for team in teams:
            if name_key(team) == name_key(key):
                return team
    return None


def chosen_clubs(
    setup: LeagueSetup,
    teams: Collection[str],
    names: Mapping[str, str] | None = None,
    conferences: Mapping[str, str] | None = None,
    minor: Sequence[str] = (),
) -> list[Club]:
    """The listed clubs, then the other teams, then fictional clubs, up to the number asked for.

    `names` and `conferences` are by team, where the files give them. The league file's own come
    first. A renamed club may no longer match `team_of`, unless its team is its code.
    `minor` teams are left out, in that order, rather than refuse a year for having too many.
    """
    clubs = setup.clubs[: setup.listed]
    for club in clubs:
        if not team_of(club, teams) and club.code not in setup.rosters:
            raise Refusal(
                f"The league file lists {club.code} ({club.name}), but the players file has no "
                f"such team. Give it the code or name of one of these: {', '.join(teams)}."
            )
    taken = [team_of(club, teams) for club in clubs]
    others = [team for team in teams if team not in taken]
    for team in minor:
        if len(clubs) + len(others) > MAX_CLUBS and team in others:
            others.remove(team)
    size = setup.count or len(clubs) + len(others)
    if size > _LISTING_CHOOSES_ABOVE and len(clubs) >= MIN_CLUBS and not setup.count:
        size = len(clubs)
    if size > MAX_CLUBS:
        raise Refusal(
            f"The players file has {len(teams)} teams, and a league holds {MAX_CLUBS}. List "
            "the ones you want as [[clubs]] in the league file, each with its team as its "
            "code, or give --clubs N for the first N in alphabetical order."
        )
    for team in others[: max(size - len(clubs), 0)]:
        reserved = [club.code for club in clubs] + [t.upper() for t in teams if t != team]
        clubs.append(Club(_code_for(team, reserved), team))
    real = {own: club for club in clubs if (own := team_of(club, teams))}
    if left_out := [team for team in teams if team not in real]:
        remedy = " A larger size would add more." if size < MAX_CLUBS else ""
        setup.note("left out", f"The league has no place for {listing(left_out)}.{remedy}")
    for team, club in real.items():
        if names and names.get(team) and club not in clubs[: setup.listed]:
            name = shorten(names[team], _LONGEST_NAME, placeholder="") or team
            taken_name = any(name_key(c.name) == name_key(name) for c in clubs if c is not club)
            club.name = f"{name} {club.code}" if taken_name else name
    clubs = with_generated(clubs, size)
    if conferences and not setup.conferences:
        _take_conferences(setup, real, conferences)
    place_in_conferences(setup, clubs)
    return clubs


def _take_conferences(
    setup: LeagueSetup, clubs: Mapping[str, Club], conferences: Mapping[str, str]
) -> None:
    """Put real teams in their files' conferences, if this league can play with those."""
    sizes = Counter(conferences[team] for team in clubs if conferences.get(team))
    if len(sizes) < 2:
        return
    if setup.options.divisions > 1 or min(sizes.values()) < 2 or len(sizes) > MAX_CONFERENCES:
        setup.note(
            "left out",
            f"The files' conferences are not used: a league can have up to {MAX_CONFERENCES}, "
            "each of two clubs or more, and only when it has one division.",
        )
        return
    for team, club in clubs.items():
        club.conference = shorten(conferences.get(team, ""), _LONGEST_NAME, placeholder="")


def place_in_conferences(setup: LeagueSetup, clubs: Sequence[Club]) -> None:
    """Put clubs where the league file says, and any others into the smallest conference."""
    for conference, members in setup.conferences.items():
        for member in members:
            club = next((club for club in clubs if team_of(club, [member])), None)
            if club is None:
                raise Refusal(
                    f"The conference {conference} lists {member}, which is not in the league. "
                    f"Use one of {', '.join(club.code for club in clubs)}."
                )
            if club.conference not in ("", conference):
                raise Refusal(
                    f"{club.code} is in both {club.conference} and {conference}. Keep it in one."
                )
            club.conference = conference
    names = list(setup.conferences) or sorted({c.conference for c in clubs if c.conference})
    fill_conferences(clubs, names)
    for name in names:
        if sum(club.conference == name for club in clubs) < 2:
            raise Refusal(f"The conference {name} needs two clubs or more. Add one, or remove it.")


def _code_for(team: str, taken: list[str]) -> str:
    """The team's own abbreviation, or three letters of its name."""
    letters = re.sub("[^A-Z]", "", name_key(team).upper()).ljust(3, "X")
    choices = [team.upper()] if _CODE.fullmatch(team) else []
    choices += [letters[:2] + letter for letter in letters[2:]]
    choices += [letters[0] + "".join(pair) for pair in product(ascii_uppercase, repeat=2)]
    return next(code for code in choices if code not in taken)

"""A new league's clubs and their stat lines: from the game master's files, or else fictional."""

from collections import defaultdict

from msgspec import Struct

from gm.games._basketball.fictional import SQUAD_SIZE, fictional_squad
from gm.games._basketball.season_file import read_season
from gm.games._basketball.stat_lines import SeasonLine
from gm.league import Club, Dice, LeagueSetup, Refusal, chosen_clubs, name_key, name_salt, team_of

FIRST_ID = 101
FEWEST_PLAYERS = 8


class Squads(Struct):
    clubs: list[Club]
    lines: dict[str, list[SeasonLine]]
    """By club code, most minutes first. A real team may have any number from FEWEST_PLAYERS up,
    may lack a position, and, when it comes from several files, may have two of one name."""
    spare: list[SeasonLine]
    """Imported players whose teams are not in the league."""
    next_id: int
    salt: int
    """With `next_id`, what `fictional_squad` needs to make more players later."""


def opening_squads(setup: LeagueSetup, dice: Dice) -> Squads:
    """Each club's stat lines: from its roster file, else its real team, else fictional."""
    squads = Squads([], {}, [], FIRST_ID, name_salt(dice))
    teams = _real_teams(setup, squads)
    squads.clubs = chosen_clubs(setup, teams) if setup.players else list(setup.clubs)
    for club in squads.clubs:
        team = team_of(club, teams)
        if upload := setup.rosters.get(club.code):
            lines = [entry.line for entry in read_season(upload, squads.next_id, one_club=True)]
            squads.next_id += len(lines)
        elif team:
            lines = teams.pop(team)
        else:
            lines = fictional_squad(dice.stream("squad", club.code), squads.next_id, squads.salt)
            squads.next_id += SQUAD_SIZE
        if len(lines) < FEWEST_PLAYERS:
            raise Refusal(
                f"{team or club.name} has {len(lines)} player(s), and a club needs "
                f"{FEWEST_PLAYERS}. Add rows for it, check how its team is spelt, or leave it out."
            )
        squads.lines[club.code] = sorted(lines, key=lambda line: -line.minutes)
    squads.spare += [line for lines in teams.values() for line in lines]
    return squads


def _real_teams(setup: LeagueSetup, squads: Squads) -> dict[str, list[SeasonLine]]:
    """The files' players by team, in alphabetical order. Those with no team become spare."""
    teams: dict[str, list[SeasonLine]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for upload in setup.players:
        entries = read_season(upload, squads.next_id)
        if not entries:
            raise Refusal(f"{upload.name} lists no players. Add a row for each player.")
        squads.next_id += len(entries)
        for entry in entries:
            team = spellings.setdefault(name_key(entry.team), entry.team)
            (teams[team] if team else squads.spare).append(entry.line)
    return {team: teams[team] for team in sorted(teams, key=name_key)}

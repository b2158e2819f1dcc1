"""A new league's clubs and their stat lines: from the game master's files, or else fictional."""

import re
from collections import defaultdict
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from gm.games._basketball.fictional import SQUAD_SIZE, fictional_squad
from gm.games._basketball.real.rows import Row, given
from gm.games._basketball.real.season_file import read_season
from gm.games._basketball.real.team_file import match_teams, team_rows
from gm.games._basketball.real.team_seasons import (
    GAME_MINUTES,
    TeamSeason,
    game_length,
    team_seasons,
)
from gm.games._basketball.stat_lines import SeasonLine
from gm.league import (
    Club,
    CsvRow,
    Dice,
    LeagueSetup,
    Refusal,
    chosen_clubs,
    listing,
    name_key,
    name_salt,
    team_of,
)

FIRST_ID = 101
FEWEST_PLAYERS = 8
_CODE = re.compile("[A-Za-z][A-Za-z0-9]{1,3}")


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
    seasons: dict[str, TeamSeason] = {}
    """By club code, for the clubs that are real teams. Their margins average nothing."""
    game_minutes: int = GAME_MINUTES
    """The length of the real league's games."""

    def stretched(self, line: SeasonLine) -> SeasonLine:
        """A line as if its games had lasted as long as ours, to cut a card from."""
        return replace(line, minutes=round(line.minutes * GAME_MINUTES / self.game_minutes))


class _Teams(Struct):
    """What the players files say of each team, by the first spelling of it."""

    lines: dict[str, list[SeasonLine]] = {}
    stints: dict[str, list[Row]] = {}
    facts: dict[str, CsvRow] = {}
    """The cells of its rows in any tables of teams."""
    uncounted: set[str] = set()

    def column(self, of_players: str, of_teams: str) -> dict[str, str]:
        """Each team's entry in a column of the table of teams, or else of the players' file."""
        found = {team: given(own[-1].source, of_players) for team, own in self.stints.items()}
        return found | {t: text for t, row in self.facts.items() if (text := given(row, of_teams))}


def opening_squads(setup: LeagueSetup, dice: Dice) -> Squads:
    """Each club's stat lines: from its roster file, else its real team, else fictional."""
    squads = Squads(list(setup.clubs), {}, [], FIRST_ID, name_salt(dice))
    teams, seasons = _read_teams(setup, squads), {}
    if setup.players:
        _leave_out_small_teams(teams, setup, squads)
        # A club finds its team by code or name, so only a team that is a code can be renamed.
        names = {
            team: name
            for team, name in teams.column("Team name", "Team").items()
            if _CODE.fullmatch(team)
        }
        conferences = teams.column("Conference", "Conference")
        squads.clubs = chosen_clubs(setup, teams.lines, names, conferences)
        seasons = _seasons(teams, setup, squads)
    for club in squads.clubs:
        team_name = team_of(club, teams.lines)
        if upload := setup.rosters.get(club.code):
            season = read_season(upload, squads.next_id, setup, one_club=True)
            lines = [entry.line for entry in season.players]
            squads.next_id += len(lines)
        elif team_name:
            lines = teams.lines.pop(team_name)
            if team_name in seasons:
                squads.seasons[club.code] = seasons[team_name]
        else:
            lines = fictional_squad(dice.stream("squad", club.code), squads.next_id, squads.salt)
            squads.next_id += SQUAD_SIZE
        if len(lines) < FEWEST_PLAYERS:
            raise Refusal(
                f"{team_name or club.name} has {len(lines)} player(s), and a club needs "
                f"{FEWEST_PLAYERS}. Add rows for it, check how its team is spelt, or leave it out."
            )
        squads.lines[club.code] = sorted(lines, key=lambda line: -line.minutes)
    squads.spare += [line for lines in teams.lines.values() for line in lines]
    if squads.seasons:
        usual = fmean(season.margin for season in squads.seasons.values())
        for real in squads.seasons.values():
            real.margin -= usual
    return squads


def _read_teams(setup: LeagueSetup, squads: Squads) -> _Teams:
    """The files' teams, in alphabetical order. Players with no team become spare."""
    lines: defaultdict[str, list[SeasonLine]] = defaultdict(list)
    stints: defaultdict[str, list[Row]] = defaultdict(list)
    spellings: dict[str, str] = {}
    teams, tables = _Teams(), []
    for upload in setup.players:
        try:
            season = read_season(upload, squads.next_id, setup)
        except Refusal:
            tables.append(team_rows(upload, setup))
            if not tables[-1]:
                raise
            continue
        squads.next_id += len(season.players)
        teams.uncounted |= season.estimated
        for entry in season.players:
            team = spellings.setdefault(name_key(entry.team), entry.team)
            (lines[team] if team else squads.spare).append(entry.line)
        for stint in season.stints:
            stints[spellings.setdefault(name_key(stint.team), stint.team)].append(stint)
    if tables and not lines:
        raise Refusal(f"{tables[0][0].file} lists teams. Add a file of their players to players.")
    if squads.spare:
        who = listing([line.name for line in squads.spare])
        setup.note("left out", f"No club has {who}, for whom the file names no team.")
    teams.lines = {team: lines[team] for team in sorted(lines, key=name_key)}
    teams.stints = {team: stints[team] for team in teams.lines}
    for table in tables:
        for team, row in match_teams(table, teams.lines, setup).items():
            teams.facts.setdefault(team, row).cells |= row.cells
    return teams


def _leave_out_small_teams(teams: _Teams, setup: LeagueSetup, squads: Squads) -> None:
    """Pass over a team that folded or is misspelt, unless the league needs it."""
    listed = [team_of(club, teams.lines) for club in setup.clubs[: setup.listed]]
    small = [team for team, lines in teams.lines.items() if len(lines) < FEWEST_PLAYERS]
    if len(teams.lines) - len(small) < 2:
        return
    for team in small:
        if team not in listed:
            lines = teams.lines.pop(team)
            del teams.stints[team]
            squads.spare += lines
            setup.note(
                "left out",
                f"{team} is no club, as a club needs {FEWEST_PLAYERS} players and it ended the "
                f"season with only {listing([line.name for line in lines])}.",
            )


def _seasons(teams: _Teams, setup: LeagueSetup, squads: Squads) -> dict[str, TeamSeason]:
    if not teams.stints:
        return {}
    squads.game_minutes = game_length(list(teams.stints.values()))
    if squads.game_minutes != GAME_MINUTES:
        setup.note(
            "estimated",
            f"The real games seem to have lasted {squads.game_minutes} minutes. Ours last "
            f"{GAME_MINUTES}, so the cards play more slowly, to give the real scores.",
        )
    return team_seasons(teams.stints, teams.facts, squads.game_minutes, teams.uncounted, setup)

"""A new league's clubs and their 25 players: from the game master's files, or else fictional."""

from collections.abc import Collection
from dataclasses import dataclass

from gm.games.baseball.options import BaseballOptions
from gm.games.baseball.players.cards import POSITIONS, SQUAD_SIZE, USUAL, Customs, Events, Squad
from gm.games.baseball.players.fictional import fictional_squad
from gm.games.baseball.real.teams import FEWEST_BATTERS, Roster, league_norm, real_squad, rosters
from gm.games.baseball.real.year import Year
from gm.league import (
    Club,
    Dice,
    LeagueSetup,
    Refusal,
    chosen_clubs,
    is_on,
    listing,
    name_salt,
    team_of,
)

FIRST_ID = 101


@dataclass
class Squads:
    clubs: list[Club]
    squads: dict[str, Squad]
    norm: Events
    next_id: int
    salt: int


def set_customs(squads: Collection[Squad], options: BaseballOptions) -> None:
    """Settle how each squad plays this season: as the options say, or else as its era did."""
    anywhere = any(is_on(options.designated_hitter, squad.era.dh) for squad in squads)
    for squad in squads:
        squad.customs = Customs(
            dh=is_on(options.designated_hitter, squad.era.dh),
            starters=min(options.rotation or squad.era.starters, len(squad.pitchers)),
            batters=len(POSITIONS) if anywhere else len(POSITIONS) - 1,
            real_use=options.real_use != "off" and bool(squad.real),
        )


def invented_squad(
    dice: Dice, code: str, first_id: int, salt: int, norm: Events, era: Customs
) -> Squad:
    """A fictional squad, which follows the era of the league that it joins."""
    squad = fictional_squad(dice.stream("squad", code), first_id, salt, norm)
    squad.era = era
    return squad


def _playable(setup: LeagueSetup, year: Year) -> dict[str, Roster]:
    """The teams with enough players of their own. A club that the league file lists must be one."""
    teams = rosters(year)
    listed = [team_of(club, teams) for club in setup.clubs[: setup.listed]]
    playable = {team: roster for team, roster in teams.items() if roster.can_play}
    for team, roster in teams.items():
        if team in playable:
            continue
        short = (
            f"{team} has {len(roster.batters)} batter(s) and {len(roster.pitchers)} pitcher(s) of "
            f"its own, and a club needs {FEWEST_BATTERS} and 1."
        )
        if team in listed or not playable:
            raise Refusal(f"{short} Add rows for it, or check how its teamID is spelt.")
        names = [year.names[key] for key in dict.fromkeys(roster.batters + roster.pitchers)]
        setup.note("left out", f"{short} So {listing([team, *names])} will not play.")
    return playable


def _tell_of_the_year(setup: LeagueSetup, year: Year, teams: Collection[str]) -> None:
    for estimate in year.fielding.estimates():
        setup.note("estimated", estimate)
    if not year.fielding.has_positions:
        setup.note("estimated", "The files give no positions, so anyone can play anywhere.")
    if uncounted := [team for team in teams if not year.fielding.errors(team)]:
        known = any(year.errors_made(team) for team in uncounted)
        source = "come from unearned runs" if known else "are average"
        setup.note("estimated", f"The files do not count errors, so teams' errors {source}.")
    if not year.number:
        setup.note(
            "estimated",
            'The files give no year, so the era is today\'s. For another, set "year" in [options].',
        )
    traded: dict[str, str] = {}
    for key, season in (*year.batting.items(), *year.pitching.items()):
        if len(season.by_team) > 1:
            traded[key] = f"{year.names[key]} ({year.team(key)})"
    if traded:
        whom = listing(sorted(traded.values()))
        setup.note("joined", f"Stints are added up, at the team he played most for, for {whom}.")


def _add_real_teams(setup: LeagueSetup, dice: Dice, start: Squads) -> None:
    year = Year(setup.players, setup.options.year, setup.note)
    teams = _playable(setup, year)
    _tell_of_the_year(setup, year, teams)
    start.clubs = chosen_clubs(setup, teams, year.team_names, year.conferences, year.short_lived)
    for club in start.clubs:
        renamed = (team for team in teams if year.team_names.get(team) == club.name)
        if team := team_of(club, teams) or next(renamed, None):
            luck = dice.stream("squad", club.code)
            spares = fictional_squad(luck, start.next_id, start.salt, year.rates)
            start.squads[club.code] = real_squad(year, team, teams.pop(team), spares, setup.note)
            start.next_id += SQUAD_SIZE
    set_customs(start.squads.values(), setup.options)
    start.norm = league_norm(year, start.squads.values())


def opening_squads(setup: LeagueSetup, dice: Dice) -> Squads:
    """Real teams where the files have them, and fictional squads for any other clubs."""
    if setup.rosters:
        raise Refusal(
            "A baseball club takes no roster file. Put its players, with its code as their teamID, "
            'in the league\'s own: players = ["Batting.csv", "Pitching.csv"].'
        )
    start = Squads(list(setup.clubs), {}, USUAL, FIRST_ID, name_salt(dice))
    if setup.players:
        _add_real_teams(setup, dice, start)
    era = next((squad.era for squad in start.squads.values()), Customs())
    for club in start.clubs:
        if club.code not in start.squads:
            squad = invented_squad(dice, club.code, start.next_id, start.salt, start.norm, era)
            start.squads[club.code] = squad
            start.next_id += SQUAD_SIZE
    set_customs(start.squads.values(), setup.options)
    return start

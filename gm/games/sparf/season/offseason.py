"""A new league, and the change from one season to the next."""

from collections.abc import Mapping, Sequence
from statistics import median

from gm.games.sparf.ai.characters import CHARACTERS
from gm.games.sparf.economy import draft, market
from gm.games.sparf.economy.finance import pay
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.orders.lineup import FULL_SIDE
from gm.games.sparf.players import squads
from gm.games.sparf.players.ageing import lose_off_season_skill, must_retire
from gm.games.sparf.players.player import Player
from gm.games.sparf.season.journal import Journal, label
from gm.games.sparf.state import SparfState, Team
from gm.games.sparf.views.details import OffSeasonChange
from gm.league import (
    Dice,
    LeagueSetup,
    News,
    NextSeason,
    Refusal,
    Stream,
    The,
    first_season,
    name_salt,
    the,
)

WIN_POINTS, DRAW_POINTS = 4, 2
BEST_RECRUIT, WORST_RECRUIT = 34, 24


def new_state(setup: LeagueSetup, dice: Dice) -> SparfState:
    if setup.players:
        raise Refusal(
            "SPARF takes no players file. Give a club its own players with "
            'roster = "file.csv" under its [[clubs]].'
        )
    options = setup.options
    competition = first_season(
        setup.clubs, options, dice, win_points=WIN_POINTS, draw_points=DRAW_POINTS
    )
    state = SparfState(competition=competition, options=options, salt=name_salt(dice))
    rosters = {
        code: squads.import_roster(state, setup.rosters[code])
        for code in competition.codes
        if code in setup.rosters
    }
    shape = squads.opening_shape(options.squad_size)
    for code in competition.codes:
        players = rosters.get(code) or squads.squad_of(state, shape, dice.stream("squad", code))
        _admit(state, code, players, options.starting_balance)
    characters = dice.stream("characters").shuffled(range(len(state.teams)))
    for team, character in zip(state.teams.values(), characters, strict=True):
        team.character = character % len(CHARACTERS)
        _stock_farm(state, team, dice.stream("farm", team.code))
    luck = dice.stream("market")
    market.list_newcomers(state, luck)
    market.list_newcomers(state, luck)
    return state


def _admit(state: SparfState, code: str, players: list[Player], balance: int) -> Team:
    team = state.teams[code] = Team(code=code, players=players, losing_run=0)
    pay(state, team, balance, "Starting balance")
    return team


def _stock_farm(state: SparfState, team: Team, luck: Stream) -> None:
    team.farm = [market.farm_player(state, team, luck) for _ in range(market.FARM_OFFERS)]


def winter(state: SparfState, journal: Journal) -> None:
    """Age every player by a season, and retire those who are finished."""
    for team in state.teams.values():
        _winter_club(state, team, journal)
    _winter_market(state, journal)


def restock(
    state: SparfState,
    changes: NextSeason,
    wishes: Mapping[str, Sequence[int]],
    journal: Journal,
    dice: Dice,
) -> None:
    """Hold the draft or give out recruits, wind up the clubs that leave, and admit any that join.

    The options are already next season's. A draft that was listed is held whatever they say.
    """
    if state.draft_class:
        draft.hold(state, wishes, changes.leaving, journal)
    elif state.options.recruits:
        staying = [code for code in state.competition.ranking() if code not in changes.leaving]
        _give_recruits(state, staying, journal, dice.stream("recruits"))
    _change_members(state, changes, journal, dice)
    if not state.options.facilities:
        for team in state.teams.values():
            team.facilities = {}


def announce_promotions(state: SparfState, divisions: Mapping[str, int], journal: Journal) -> None:
    """Tell of each club that has moved. `divisions` are last season's."""
    for club in state.competition.clubs:
        if club.division != divisions.get(club.code, club.division):
            move = "go up" if club.division < divisions[club.code] else "go down"
            coaches = state.coaches(club.code)
            text = f"{The(club.name)} {move} to division {club.division}, with {coaches} coaches."
            journal.announce("Promotion and relegation", text, club.code)
            journal[club.code].attention.insert(0, text)


def _winter(player: Player) -> OffSeasonChange:
    """Table 5, then Table 6, both at the age that he held in the season. Then he is older."""
    before = player.skills
    lose_off_season_skill(player)
    fate = OffSeasonChange(
        player.id, player.name, player.age, before, player.skills, must_retire(player)
    )
    player.age += 1
    player.fatigue = player.no_training = player.no_playing = player.easy_matches = 0
    return fate


def _winter_club(state: SparfState, team: Team, journal: Journal) -> None:
    for player in (*team.players, *team.arrivals):
        fate = _winter(player)
        journal[team.code].off_season.append(fate)
        if fate.retired:
            team.release(player)
            team.arrivals = [other for other in team.arrivals if other is not player]
            tally = state.tallies.get(player.id)
            career = f" Games: {tally.career_games}. Goals: {tally.career_goals}." if tally else ""
            text = f"{label(player)} of {the(state.name(team.code))} has retired.{career}"
            journal.announce("Retirements", text, team.code, player)


def _winter_market(state: SparfState, journal: Journal) -> None:
    for lot in list(state.market):
        if _winter(lot.player).retired:
            state.market.remove(lot)
            for club in lot.run_off:
                journal[club].notes.append(
                    f"{label(lot.player)} has retired, so his run-off is off."
                )


def _give_recruits(state: SparfState, ranking: list[str], journal: Journal, luck: Stream) -> None:
    """The best goes to the foot of the ladder."""
    for place, code in enumerate(ranking):
        team = state.teams[code]
        if team.size >= MAX_ROSTER:
            journal[code].notes.append("Your roster is full, so you have no recruit this season.")
            continue
        skill = WORST_RECRUIT + (BEST_RECRUIT - WORST_RECRUIT) * place / max(len(ranking) - 1, 1)
        recruit = squads.newcomer(state, skill, 0, luck)
        team.players.append(recruit)
        text = f"{The(state.name(code))} recruited {label(recruit)}."
        journal.announce("Recruits", text, code, recruit)


def _strength(team: Team) -> int:
    return sum(sorted((player.total for player in team.players), reverse=True)[:FULL_SIDE])


def _change_members(state: SparfState, changes: NextSeason, journal: Journal, dice: Dice) -> None:
    """A new club's squad is shaped like that of the league's median club."""
    model = sorted(state.teams.values(), key=_strength)[len(state.teams) // 2]
    shape = sorted(((player.total, player.age) for player in model.players), reverse=True)
    shape += squads.opening_shape(state.options.squad_size)[len(shape) : FULL_SIDE + 4]
    balance = int(median(team.balance for team in state.teams.values()))
    for code in changes.leaving:
        if code in state.teams:
            _wind_up(state, state.teams[code], journal)
    for club in changes.joining:
        luck = dice.stream("joining", club.code)
        team = _admit(state, club.code, squads.squad_of(state, shape, luck), balance)
        team.character = luck.below(len(CHARACTERS))
        _stock_farm(state, team, luck)
        journal.news.append(News("Clubs", f"{The(club.name)} join the league.", club.code))


def _wind_up(state: SparfState, team: Team, journal: Journal) -> None:
    text = f"{The(state.name(team.code))} leave the league, and their players go on the market."
    journal.news.append(News("Clubs", text, team.code))
    pay(state, team, -team.balance, "Account closed")
    for lot in state.market:
        lot.run_off = [code for code in lot.run_off if code != team.code]
        lot.cut_by = None if lot.cut_by == team.code else lot.cut_by
    for player in (*team.players, *team.arrivals):
        market.put_on_market(state, player)
    journal.wound_up.append(team)
    team.players, team.arrivals, team.farm = [], [], []
    del state.teams[team.code]

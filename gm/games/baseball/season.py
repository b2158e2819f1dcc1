"""Founding a league, playing a week of it, and the turn of the season."""

from collections.abc import Mapping

from gm.games.baseball import ai
from gm.games.baseball.engine.diamond import Diamond, Side
from gm.games.baseball.engine.match import play_game
from gm.games.baseball.orders.book import BaseballOrderBook
from gm.games.baseball.orders.parse import plan_of
from gm.games.baseball.orders.plan import GAMES
from gm.games.baseball.players.cards import SQUAD_SIZE, Squad
from gm.games.baseball.players.fictional import fictional_squad
from gm.games.baseball.players.squads import found_squads
from gm.games.baseball.state import Ballclub, BaseballState
from gm.games.baseball.stats import Books
from gm.games.baseball.views.boxscore import match_view
from gm.games.baseball.views.details import player_cards, scouted
from gm.games.baseball.views.order_outcomes import fates
from gm.league import (
    ClubView,
    Dice,
    Fate,
    Fixture,
    LeagueSetup,
    MatchView,
    News,
    NextSeason,
    PublicView,
    Standings,
    Views,
    coming_week,
    first_season,
    standings_of,
    the,
)

WIN_POINTS = 1
_FEATS = {"HR": (3, "hit {} home runs"), "H": (5, "had {} hits"), "SB": (3, "stole {} bases")}
_MANY_STRIKEOUTS = 12


def _ballclub(squad: Squad) -> Ballclub:
    return Ballclub(squad, ai.opening_orders(squad))


def _views(league: BaseballState, standings: Standings, answers: Mapping[str, list[Fate]]) -> Views:
    """Take these once the next week is open."""
    seen = {code: scouted(club) for code, club in league.clubs.items()}
    coming = coming_week(league.competition)
    public = PublicView(standings, coming, players=player_cards(league), detail=seen)
    codes = dict.fromkeys((*league.clubs, *answers))
    return Views(public, {c: ClubView(c, [], answers.get(c, []), seen.get(c)) for c in codes})


def setup(founding: LeagueSetup, dice: Dice) -> tuple[BaseballState, Views]:
    start, options = found_squads(founding, dice), founding.options
    league = BaseballState(
        competition=first_season(start.clubs, options, dice, win_points=WIN_POINTS, draw_points=0),
        options=options,
        clubs={code: _ballclub(squad) for code, squad in start.squads.items()},
        norm=start.norm,
        next_id=start.next_id,
        salt=start.salt,
        books=Books(),
    )
    return league, _views(league, standings_of(league.competition, founding=True), {})


def _play_series(book: BaseballOrderBook, fixture: Fixture, dice: Dice) -> list[Diamond]:
    """Three games. A final is the best of three, so it stops when a club has won two."""
    league, teams = book.state, []
    for code in (fixture.home, fixture.away):
        orders = book.orders(code) if book.control[code] == "manager" else book.advice(code)
        teams.append(league.clubs[code].team(code, plan_of(orders)))
    home, away = teams
    games: list[Diamond] = []
    for number in range(1, GAMES + 1):
        luck = dice.stream("game", fixture.key, number)
        games.append(play_game(home, away, league.norm, luck, number))
        if fixture.final and number > 1 and len({g.home.runs > g.away.runs for g in games}) == 1:
            break
    return games


def _feats(side: Side, other: Side, names: Mapping[str, str]) -> list[News]:
    feats = [
        (man.card.id, man.card.name, words.format(man.counts[column]))
        for man in side.men
        for column, (least, words) in _FEATS.items()
        if man.counts[column] >= least
    ]
    starter = side.staff[0]
    if starter.counts["SO"] >= _MANY_STRIKEOUTS:
        feats.append((starter.card.id, starter.card.name, f"struck out {starter.counts['SO']}"))
    if not any(man.counts["H"] for man in other.men):
        verb = "began" if side.staff[1:] else "threw"
        feats.append((starter.card.id, starter.card.name, f"{verb} a no-hitter"))
    club, rivals = names[side.code], names[other.code]
    return [
        News("Feats", f"{name} ({club}) {feat} against {the(rivals)}.", side.code, number)
        for number, name, feat in feats
    ]


def _new_season(league: BaseballState, changes: NextSeason, dice: Dice) -> None:
    """Everyone is rested. Cards stay as they are, and a club that joins has a fictional squad."""
    season = league.competition.season
    league.options = changes.options_after(league.options)
    league.competition.end_season(league.options, dice, changes.joining, changes.leaving)
    gone = [n for code in changes.leaving for n in league.clubs.pop(code).squad.names]
    holds = [["HOLD", str(number)] for number in gone]
    for club in league.clubs.values():
        club.recent = []
        club.standing = [line for line in club.standing if line.split()[:2] not in holds]
    for joiner in changes.joining:
        luck = dice.stream("squad", joiner.code)
        squad = fictional_squad(luck, league.next_id, league.salt, league.norm)
        league.clubs[joiner.code] = _ballclub(squad)
        league.next_id += SQUAD_SIZE
    league.books.close_season(season, {n for c in league.clubs.values() for n in c.squad.names})


def _remember(book: BaseballOrderBook, code: str, sides: list[Side]) -> None:
    club = book.state.clubs[code]
    club.standing = book.in_force(code)
    club.recent = sides[-1].team.recent if sides else []
    club.shown = sides[-1].team.plan.lineup if sides else club.shown


def play_week(book: BaseballOrderBook, next_season: NextSeason, dice: Dice) -> Views:
    league = book.state
    competition, books, names = league.competition, league.books, league.club_names()
    matches: list[MatchView] = []
    news: list[News] = []
    sides: dict[str, list[Side]] = {code: [] for code in league.clubs}
    for fixture in competition.fixtures():
        for game in _play_series(book, fixture, dice):
            words = dice.stream("story", fixture.key, game.game)
            matches.append(match_view(game, fixture, names, words))
            for side, other in ((game.home, game.away), (game.away, game.home)):
                sides[side.code].append(side)
                news += _feats(side, other, names)
    answers = {code: fates(book, code, played) for code, played in sides.items()}
    for code, played in sides.items():
        _remember(book, code, played)
    competition.record([match.result for match in matches])
    books.enter(matches, competition.season, names)
    standings, leaders, honours = standings_of(competition), books.leaders(), []
    if standings.season_over:
        honours = books.honours(standings.premiers[0].club)
        _new_season(league, next_season, dice)
    else:
        competition.advance()
    shown = _views(league, standings, answers)
    public = shown.public
    public.matches, public.leaders, public.honours = matches, leaders, honours
    public.news, public.records = news, books.records()
    return shown

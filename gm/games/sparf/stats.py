"""Leaders, the season's honours, and the record book."""

from collections.abc import Iterable
from heapq import nlargest
from operator import attrgetter, itemgetter

from gm.games.sparf.engine.positions import POSITIONS
from gm.games.sparf.engine.record import MatchResult, SideResult
from gm.games.sparf.season.journal import Journal
from gm.games.sparf.state import Feat, SparfState, Tally
from gm.league import Board, News, Placing, the

PLACES = 5
_LEADERS = {
    "Goals": "goals",
    "Best-and-fairest votes": "votes",
    "Disposals": "disposals",
    "Marks": "marks",
    "Tackles": "tackles",
}
_LINES = (POSITIONS[:6], POSITIONS[6:9], POSITIONS[9:15], ("RUCK",), ("ROVER", "RUCKROVER"))
_CAREERS = {
    "Most games": "career_games",
    "Most goals in a career": "career_goals",
    "Most votes in a career": "career_votes",
}


def _enter(state: SparfState, title: str, feat: Feat) -> bool:
    """Put a feat in the league's book if it ranks there. Says whether it broke the record."""
    book = state.records.setdefault(title, [])
    if feat.value <= 0 or (len(book) == PLACES and feat.value <= book[-1].value):
        return False
    broken = bool(book) and feat.value > book[0].value
    rivals = [other for other in book if _identity(other) != _identity(feat)]
    state.records[title] = sorted([*rivals, feat], key=lambda entry: -entry.value)[:PLACES]
    return broken


def _identity(feat: Feat) -> tuple[int | str, str]:
    """What tells feats apart, so that a growing career or run replaces its own line."""
    return (feat.player or feat.club, feat.when)


def _note(state: SparfState, title: str, feat: Feat, journal: Journal) -> None:
    """Enter a feat in its club's book and the league's. A first season's records are no news."""
    own = state.teams[feat.club].records
    if feat.value > (own[title].value if title in own else 0):
        own[title] = feat
    if _enter(state, title, feat) and state.competition.season > 1:
        holder = feat.name if feat.player else the(feat.name)
        text = f"{title}: {feat.value}, a league record for {holder}."
        journal.news.append(News("Records", text, feat.club, feat.player))


def count_match(state: SparfState, result: MatchResult, journal: Journal) -> None:
    competition = state.competition
    when = f"season {competition.season}, {competition.label.lower()}"
    for side, other in (result.sides, result.sides[::-1]):
        _count_players(state, side)
        feats = {
            "Highest score": Feat(side.score, side.name, side.club, None, when),
            "Biggest win": Feat(side.score - other.score, side.name, side.club, None, when),
        }
        if side.players:
            best = max(side.players, key=attrgetter("goals"))
            feats["Most goals in a match"] = Feat(best.goals, best.name, side.club, best.id, when)
        team = state.teams[side.club]
        if result.winner != side.club:
            team.winning_run = 0
        else:
            team.winning_run += 1
            if team.winning_run == 1:
                team.run_began = f"from {when}"
            run = Feat(team.winning_run, side.name, side.club, None, team.run_began)
            feats["Most wins in a row"] = run
        for title, feat in feats.items():
            _note(state, title, feat, journal)


def _count_players(state: SparfState, side: SideResult) -> None:
    for line in side.players:
        tally = state.tallies.get(line.id)
        if tally is None:
            tally = state.tallies[line.id] = Tally(line.name, side.club)
        tally.name, tally.club = line.name, side.club
        tally.goals += line.goals
        tally.votes += line.votes
        tally.disposals += line.kicks + line.handballs
        tally.marks += line.marks
        tally.tackles += line.tackles
        tally.influence[line.position] = tally.influence.get(line.position, 0) + line.influence
        tally.career_games += 1
        tally.career_goals += line.goals
        tally.career_votes += line.votes


Tallies = list[tuple[int, Tally]]


def _by_division(state: SparfState) -> Iterable[tuple[int, str, Tallies]]:
    """Each division, what its titles end with, and its players."""
    draws = state.competition.draws
    for division, clubs in enumerate(map(frozenset, draws), 1):
        tallies = [entry for entry in state.tallies.items() if entry[1].club in clubs]
        yield division, f", division {division}" if len(draws) > 1 else "", tallies


def _top(tallies: Tallies, figure: str, places: int = PLACES) -> list[Placing]:
    values = list(map(attrgetter(figure), [tally for _, tally in tallies]))
    best = nlargest(places, range(len(values)), key=values.__getitem__)
    return [
        Placing(tallies[n][1].name, tallies[n][1].club, values[n], tallies[n][0])
        for n in best
        if values[n]
    ]


def _winners(tallies: Tallies, figure: str) -> list[Placing]:
    """The winners of an honour, which those who tie share."""
    placings = _top(tallies, figure, len(tallies))
    return [
        Placing(p.name, p.club, f"{p.value} {figure[:-1] if p.value == 1 else figure}", p.player)
        for p in placings
        if p.value == placings[0].value
    ]


def leaders(state: SparfState) -> list[Board]:
    boards = [
        Board(title + suffix, _top(tallies, figure))
        for _, suffix, tallies in _by_division(state)
        for title, figure in _LEADERS.items()
    ]
    return [board for board in boards if board.placings]


def _team_of_the_year(tallies: Tallies) -> list[Placing]:
    """The best seasons in each part of the ground. A player's counts where he did the most.

    Only if that leaves a place empty does it go to someone who played there now and then.
    """
    seasons = []
    for number, tally in tallies:
        season = sum(tally.influence.values()) + 6 * tally.goals + 20 * tally.votes
        if not season:
            continue
        home = max(_LINES, key=lambda line: sum(tally.influence.get(p, 0) for p in line))
        for position in dict.fromkeys((*home, *tally.influence)):
            claim = (position in home, season, tally.influence.get(position, 0))
            seasons.append((claim, position, number, tally))
    team: dict[str, Placing] = {}
    for _, position, number, tally in sorted(seasons, key=itemgetter(0), reverse=True):
        if position not in team and all(placing.player != number for placing in team.values()):
            team[position] = Placing(tally.name, tally.club, position, number)
    return [team[position] for position in POSITIONS if position in team]


def award(state: SparfState) -> list[Board]:
    """The season's honours, once its last match is played."""
    competition = state.competition
    premiers = {won.division: won.club for won in competition.premiers}
    boards = []
    for division, suffix, tallies in _by_division(state):
        premier, top = premiers[division], competition.ladder(division)[0]
        at_each_club = [
            winner
            for row in competition.ladder(division)
            for winner in _winners([each for each in tallies if each[1].club == row.club], "votes")
        ]
        honours = {
            "Premiers": [Placing(state.name(premier), premier)],
            "Minor premiers": [Placing(state.name(top.club), top.club, f"{top.points} points")],
            "Leading goalkicker": _winners(tallies, "goals"),
            "Best and fairest": _winners(tallies, "votes"),
            "Team of the year": _team_of_the_year(tallies),
            "Club champions": at_each_club,
        }
        boards += [Board(title + suffix, winners) for title, winners in honours.items() if winners]
    return boards


def close_season(state: SparfState, journal: Journal) -> None:
    """Enter the season and the careers in the record book, and start the counts afresh."""
    competition = state.competition
    season = f"season {competition.season}"
    for number, tally in state.tallies.items():
        for title, figure in _CAREERS.items():
            _enter(state, title, Feat(getattr(tally, figure), tally.name, tally.club, number))
    for number, tally in sorted(state.tallies.items(), key=lambda entry: -entry[1].goals):
        if tally.club in state.teams:
            feat = Feat(tally.goals, tally.name, tally.club, number, season)
            _note(state, "Most goals in a season", feat, journal)
    flags = [won.club for won in competition.premiers if won.division == 1]
    feat = Feat(flags.count(flags[-1]), state.name(flags[-1]), flags[-1])
    _note(state, "Most premierships", feat, journal)
    present = {p.id for team in state.teams.values() for p in (*team.players, *team.arrivals)}
    present |= {lot.player.id for lot in state.market}
    state.tallies = {
        number: Tally(
            tally.name,
            tally.club,
            career_games=tally.career_games,
            career_goals=tally.career_goals,
            career_votes=tally.career_votes,
        )
        for number, tally in state.tallies.items()
        if number in present
    }


def placing(feat: Feat) -> Placing:
    value = f"{feat.value} ({feat.when})" if feat.when else feat.value
    return Placing(feat.name, feat.club, value, feat.player)


def record_book(state: SparfState) -> list[Board]:
    return [Board(title, list(map(placing, book))) for title, book in state.records.items() if book]

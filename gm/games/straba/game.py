"""STRABA as a league: each fixture is one game, played by mail through the week."""

from collections.abc import Iterator, Mapping
from typing import Any

from gm.games.straba.ai import LEVELS, Search
from gm.games.straba.engine import board
from gm.games.straba.engine.board import AWAY, HOME, NAMES, SIDES, SQUARES
from gm.games.straba.engine.match import PENALTY_SCORES_UP_TO, PENALTY_SHOTS
from gm.games.straba.engine.moves import DRIBBLE_STEPS, Move, Position, after, restarts
from gm.games.straba.interactive import StrabaSession
from gm.games.straba.orders.book import StrabaOrderBook
from gm.games.straba.orders.parse import KEYWORDS, USAGE, Step
from gm.games.straba.simulate import simulate
from gm.games.straba.state import StrabaOptions, StrabaState, Totals
from gm.games.straba.views import details
from gm.games.straba.views.story import GROUND_MARKS, ROWS, ground
from gm.league import (
    ClubView,
    Control,
    Dice,
    Game,
    InteractiveSession,
    LeagueSetup,
    NextSeason,
    PublicView,
    Refusal,
    Table,
    Views,
    coming_week,
    first_season,
    standings_of,
)

WIN_POINTS, DRAW_POINTS = 2, 1


class Straba(Game[StrabaState, StrabaOrderBook]):
    name = "straba"
    title = "STRABA"
    credit = "STRABA (Strategy Basketball) is a board game by HR Deml, 2005."
    options_type = StrabaOptions
    state_type = StrabaState
    keywords = KEYWORDS
    usage = USAGE
    live = True

    def setup(self, founding: LeagueSetup, dice: Dice) -> tuple[StrabaState, Views]:
        if founding.players or founding.rosters:
            raise Refusal(
                "STRABA has pieces, not players. Take players and rosters out of the file."
            )
        competition = first_season(
            founding.clubs, founding.options, dice, win_points=WIN_POINTS, draw_points=DRAW_POINTS
        )
        public = PublicView(standings_of(competition, founding=True), coming_week(competition))
        state = StrabaState(competition=competition, options=founding.options)
        return state, Views(public, {code: ClubView(code) for code in competition.codes})

    def options(self, state: StrabaState) -> StrabaOptions:
        return state.options

    def book(
        self, state: StrabaState, control: Mapping[str, Control], dice: Dice
    ) -> StrabaOrderBook:
        return StrabaOrderBook(state, control, dice)

    def play(self, book: StrabaOrderBook, next_season: NextSeason, dice: Dice) -> Views:
        state, competition = book.state, book.state.competition
        for tie in book.ties:
            tie.finish()
            for side, seat in enumerate(tie.seats):
                for figures in (state.season, state.all_time):
                    figures.setdefault(seat.club, Totals()).add(details.totals(tie.match, side))
        matches = [details.match_view(tie, book.names(tie)) for tie in book.ties]
        competition.record([match.result for match in matches])
        state.games_played += len(matches)
        state.orders = book.orders
        standings = standings_of(competition)
        names = state.club_names()
        leaders = details.boards(details.LEADERS, state.season, names, details.PLACINGS)
        honours, records = [], []
        if standings.season_over:
            honours = details.boards(details.HONOURS, state.season, names, 1)
            records = details.boards(details.RECORDS, state.all_time, names, details.PLACINGS)
            _end_season(state, next_season, dice)
        else:
            competition.advance()
        coming = coming_week(competition)
        public = PublicView(
            standings, coming, matches, leaders=leaders, honours=honours, records=records
        )
        codes = dict.fromkeys([*names, *competition.codes])
        return Views(public, {code: _club_view(book, code) for code in codes})

    def advise(self, book: StrabaOrderBook, club: str, dice: Dice) -> list[str]:
        """The move if it is the club's, and its answer to the reply that it expects."""
        tie = book.tie_of(club)
        if tie is None or tie.match.over:
            return ["BOARD"]
        luck, level = dice.stream("advice", club), LEVELS[tie.options.stand_in]
        position: Position | None = tie.match.position
        line: list[Move] = []
        on_move = tie.match.turn == tie.side(club)
        while position and len(line) < 2 + on_move:
            line.append(Search(level, tie.match.needed).best(position, luck))
            event, moved = after(position, line[-1])
            position = None if event == "steal" or restarts(event, moved) else moved
        orders = [f"{tie.heading} {line.pop(0)}"] if on_move else []
        return [*orders, str(Step(*line))] if len(line) == 2 else orders or ["BOARD"]

    def rule_tables(self, options: Any) -> dict[str, Table]:
        def squares(points: int) -> list[str]:
            return [
                " ".join(NAMES[at] for at in SQUARES if board.SHOT_POINTS[side][at] == points)
                for side in SIDES
            ]

        penalty = f"{PENALTY_SHOTS} rolls of a die, each scoring on 1 to {PENALTY_SCORES_UP_TO}"
        defender = board.DEFENDER_STEPS
        return {
            "court": Table(
                "The court",
                ["", *board.FILES],
                [[board.rank(row[0]), *(GROUND_MARKS[ground(at)] for at in row)] for row in ROWS],
            ),
            "distances": Table(
                "How far a piece may go",
                ["Piece", "Squares, at most"],
                [
                    ["An attacker without the ball", "any number"],
                    ["The carrier", DRIBBLE_STEPS],
                    ["A defender who starts outside the circles", defender[board.CENTRE]],
                    ["A defender who starts inside either circle", defender[board.RED_MARKS[HOME]]],
                ],
            ),
            "shots": Table(
                "Where shots come from",
                ["Shot", "Points", "Home's squares", "Away's squares"],
                [
                    ["Outside the circle", board.OUTSIDE_POINTS, *squares(board.OUTSIDE_POINTS)],
                    ["In the yellow area", board.YELLOW_POINTS, *squares(board.YELLOW_POINTS)],
                    [f"Penalty: {penalty}", 1, *(NAMES[board.RED_MARKS[s]] for s in (AWAY, HOME))],
                ],
            ),
        }

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return simulate(matches, home, away, dice)

    def new_session(
        self, strength: str | None, target: int | None, dice: Dice
    ) -> InteractiveSession:
        return StrabaSession(strength, target, dice)


def _end_season(state: StrabaState, next_season: NextSeason, dice: Dice) -> None:
    state.options = next_season.options_after(state.options)
    state.competition.end_season(state.options, dice, next_season.joining, next_season.leaving)
    state.season = {}
    for code in next_season.leaving:
        state.orders.pop(code, None)
        state.all_time.pop(code, None)


def _club_view(book: StrabaOrderBook, club: str) -> ClubView:
    view = ClubView(club, fates=book.lapsed_fates(club))
    if tie := book.tie_of(club):
        side = tie.side(club)
        view.fates += tie.seats[side].fates
        if any(play.by == "time-out" and play.side == side for play in tie.match.plays):
            view.attention.append(
                'Your move clock ran out last week. Conditional moves and "AUTO defence" save mail.'
            )
    return view

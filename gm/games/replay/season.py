"""A new league, a week of it, and the change from one season to the next."""

from collections.abc import Mapping

from gm.games._basketball.fictional import SQUAD_SIZE, fictional_squad
from gm.games._basketball.series import play_fixture
from gm.games._basketball.squads import opening_squads
from gm.games._basketball.stat_lines import SeasonLine
from gm.games._basketball.stats import LeagueStats
from gm.games.replay import ai
from gm.games.replay.engine.court import Court
from gm.games.replay.engine.match import play_match
from gm.games.replay.engine.side import Side
from gm.games.replay.orders.book import ReplayOrderBook
from gm.games.replay.orders.parse import plan_of
from gm.games.replay.orders.plan import Plan
from gm.games.replay.players.real_season import real_squads
from gm.games.replay.players.squads import Squad, make_squads
from gm.games.replay.state import Franchise, ReplayState, rules_of
from gm.games.replay.views.boxscore import match_view
from gm.games.replay.views.details import club_card, games_text, player_cards
from gm.games.replay.views.order_outcomes import order_outcomes
from gm.league import (
    Dice,
    Fixture,
    LeagueSetup,
    MatchView,
    News,
    NextSeason,
    PublicView,
    TradeWeek,
    Views,
    Week,
    first_season,
    is_on,
)

WIN_POINTS = 2


def _franchises(
    lines: Mapping[str, list[SeasonLine]], squads: Mapping[str, Squad]
) -> dict[str, Franchise]:
    clubs = {}
    for code, squad in squads.items():
        clubs[code] = Franchise(lines[code], squad.team, squad.cards)
        clubs[code].standing = ai.usual_plan(clubs[code])
    return clubs


def _injured_reserves(franchise: Franchise) -> list[str]:
    """Notes on injured players outside the lineup. The order book warns of those in it."""
    lineup = next((line for line in franchise.standing if line.startswith("LINEUP")), "")
    return [
        f"{franchise.names[number]} is out for {games_text(games)}."
        for number, games in franchise.absent().items()
        if number in franchise.injured and str(number) not in lineup.replace(",", "").split()
    ]


def new_state(setup: LeagueSetup, dice: Dice) -> ReplayState:
    squads, options = opening_squads(setup, dice), setup.options
    if setup.players:
        lines = (line for own in squads.lines.values() for line in own)
        cards = real_squads(squads, rules_of(options, True, lines), is_on(options.real_use, True))
    else:
        cards = make_squads(squads.lines)
    return ReplayState(
        competition=first_season(
            squads.clubs, setup.options, dice, win_points=WIN_POINTS, draw_points=0
        ),
        options=setup.options,
        clubs=_franchises(squads.lines, cards),
        next_id=squads.next_id,
        salt=squads.salt,
        books=LeagueStats(),
        real_season=bool(setup.players),
    )


def home_court(state: ReplayState, fixture: Fixture) -> int:
    return 0 if fixture.neutral else state.home_court(fixture.home)


class ReplayWeek(Week[ReplayState, ReplayOrderBook]):
    """The open week's games, and the injuries and news that come of them."""

    def __init__(self, book: ReplayOrderBook) -> None:
        super().__init__(book)
        self.trades = TradeWeek(book, self.news)

    def stand_in(self, club: str) -> None:
        self.trades.answer_for(club)

    def before_matches(self) -> None:
        self.trades.agree()
        self.courts: dict[str, list[Court]] = {club: [] for club in self.clubs}

    def play_fixture(self, fixture: Fixture) -> list[MatchView]:
        return play_fixture(fixture, self.state.options.series_wins, self._play_game)

    def _plan(self, club: str) -> Plan:
        """The club's plan for one game. A stand-in plans each afresh, around new injuries."""
        if self.book.control[club] == "manager":
            return self.book.plan(club)
        return plan_of(self.book.read_plan(club, ai.advice(self.state, club)))

    def _play_game(self, fixture: Fixture, number: int) -> MatchView:
        state = self.state
        home, away = (state.clubs[c].team(c, self._plan(c)) for c in (fixture.home, fixture.away))
        luck = self.dice.stream("game", fixture.key, number)
        court = play_match(home, away, luck, home_court(state, fixture), state.rules)
        for side in (court.home, court.away):
            self.courts[side.code].append(court)
            state.clubs[side.code].shown = [man.card.id for man in side.starters]
            self._treat_injuries(side)
            if is_on(state.options.real_use, state.real_season) and not fixture.final:
                state.clubs[side.code].count_minutes(side)
        words = self.dice.stream("story", fixture.key, number)
        return match_view(fixture, court, state.club_names(), words, number)

    def _treat_injuries(self, side: Side) -> None:
        franchise, club = self.state.clubs[side.code], self.state.competition.club(side.code)
        franchise.injured = {n: games - 1 for n, games in franchise.injured.items() if games > 1}
        for number, man in side.men.items():
            if man.misses and self.state.options.injuries:
                games = franchise.injured[number] = max(
                    man.misses, franchise.injured.get(number, 0)
                )
                text = f"{man.card.name} ({club.name}) is out for {games_text(games)}."
                self.news.append(News("Injuries", text, club.code, number))

    def after_matches(self) -> None:
        for club, courts in self.courts.items():
            self.fates[club] = order_outcomes(self.book, club, courts)
        for club, franchise in self.state.clubs.items():
            franchise.standing = [order.text for order in self.book.orders(club)]
        self._trade()
        self.state.books.enter(self.matches, self.competition.season, self.state.club_names())
        self.leaders = self.state.books.leaders()

    def _trade(self) -> None:
        before = {club: franchise.standing for club, franchise in self.state.clubs.items()}
        self.trades.complete()
        for club, franchise in self.state.clubs.items():
            if franchise.standing != before[club]:
                self.attention[club].append(
                    "Your standing orders no longer name anyone who was traded. The computer "
                    "fills any gap in your five."
                )

    def end_season(self) -> None:
        self.honours = self.state.books.honours(self.competition.premier())
        self.state.books.mark_season(self.competition.season)

    def new_season(self, changes: NextSeason) -> None:
        """Everyone heals. Cards stay as they are, and a club that joins has a fictional squad."""
        state = self.state
        self.news[:] = [item for item in self.news if item.section != "Injuries"]
        lines = {code: franchise.lines for code, franchise in state.clubs.items()}
        gone = {str(card.id) for code in changes.leaving for card in state.clubs.pop(code).cards}
        for franchise in state.clubs.values():
            franchise.injured, franchise.ahead = {}, {}
            franchise.standing = [
                line for line in franchise.standing if line.split()[-1] not in gone
            ]
        for club in changes.joining:
            luck = self.dice.stream("squad", club.code)
            lines[club.code] = fictional_squad(luck, state.next_id, state.salt)
            state.next_id += SQUAD_SIZE
        if changes.joining:
            joining = [club.code for club in changes.joining]
            state.clubs |= _franchises(lines, make_squads(lines, joining))
        state.books.close_season({card.id for club in state.clubs.values() for card in club.cards})

    def carry_over(self) -> None:
        """Real playing time does not bind in the play-offs."""
        self.trades.carry_over()
        if self.competition.phase == "finals":
            for franchise in self.state.clubs.values():
                franchise.ahead = {}

    def views(self, public: PublicView) -> Views:
        self.trades.report(self.fates, self.attention)
        state = self.state
        public.detail = cards = {code: club_card(state, code) for code in state.clubs}
        public.players, public.records = player_cards(state), state.books.records()
        for code, franchise in state.clubs.items():
            self.attention[code] += _injured_reserves(franchise)
        codes = (*state.clubs, *self.clubs)  # A week's digest depends on this order.
        return Views(public, {code: self.club_view(code, cards.get(code)) for code in codes})

"""A new league, a week of it, and the change from one season to the next."""

from collections.abc import Sequence

from gm.games._basketball.series import play_fixture
from gm.games._basketball.squads import opening_squads
from gm.games._basketball.stats import LeagueStats
from gm.games.showdown import ai
from gm.games.showdown.economy.market import Market
from gm.games.showdown.engine.match import play_match
from gm.games.showdown.engine.side import Side, Team
from gm.games.showdown.orders.book import ShowdownOrderBook
from gm.games.showdown.orders.parse import OrderReader, order_of
from gm.games.showdown.orders.plan import PERIODS, Instruction
from gm.games.showdown.players import careers
from gm.games.showdown.players.cards import card_from
from gm.games.showdown.players.real_season import cut_real_cards
from gm.games.showdown.state import Franchise, ShowdownState
from gm.games.showdown.views import details
from gm.games.showdown.views.boxscore import match_view
from gm.games.showdown.views.order_outcomes import order_outcomes
from gm.league import (
    Dice,
    Fate,
    Fixture,
    LeagueSetup,
    MatchView,
    NextSeason,
    OrderError,
    PublicView,
    TradeWeek,
    Views,
    Week,
    first_season,
    listing,
    number_lines,
)


def new_state(setup: LeagueSetup, dice: Dice) -> ShowdownState:
    squads = opening_squads(setup, dice)
    lines = [line for squad in (*squads.lines.values(), squads.spare) for line in squad]
    state = ShowdownState(
        competition=first_season(squads.clubs, setup.options, dice, win_points=1, draw_points=0),
        options=setup.options,
        cards={line.id: card_from(line) for line in sorted(lines, key=lambda line: line.id)},
        clubs={code: Franchise([line.id for line in own]) for code, own in squads.lines.items()},
        priority=dice.stream("priority").shuffled(squads.lines),
        fictional=not (setup.players or setup.rosters),
        next_id=squads.next_id,
        salt=squads.salt,
        books=LeagueStats(),
    )
    if setup.players:
        state.real_season = True
        cut_real_cards(state, squads, setup)
    if state.fictional:
        careers.veterans(state, lines, dice.stream("careers"))
    if not setup.players:
        careers.first_free_agents(state, dice.stream("free agents"))
    return state


class ShowdownWeek(Week[ShowdownState, ShowdownOrderBook]):
    """Games first, then the market, so a player signed this week can be named for the next."""

    def __init__(self, book: ShowdownOrderBook) -> None:
        super().__init__(book)
        self.names = self.state.club_names()
        self.market = Market(self.state)
        self.fates = self.market.fates
        self.trades = TradeWeek(book, self.market.news)
        self.pecking_order = self.state.pecking_order()
        self.carried = {club: [order.value for order in book.orders(club)] for club in self.clubs}
        """The managers' own orders, before any stand-in gives his."""

    def new_league(self) -> None:
        self.market.make_legal()
        if self.state.fictional:
            self.market.news.clear()  # Nobody has seen these squads, so fitting them is no news.

    def stand_in(self, club: str) -> None:
        """The computer puts its orders in the book, around any that were sent this week."""
        book, sent = self.book, self.book.sent[club]
        for slot in {order.slot for order in book.orders(club)} - sent:
            del book.by_slot(club)[slot]
        self.trades.answer_for(club)
        dealing = book.is_busy(club) or any(slot.startswith(("SIGN", "CUT")) for slot in sent)
        spending = book.control[club] == "computer" and not dealing
        if any(period in sent for period in PERIODS):
            sent = sent | set(PERIODS)
        orders = map(order_of, ai.advice(book.state, club, spending=spending))
        book.submit(club, number_lines(order.text for order in orders if order.slot not in sent))

    def before_matches(self) -> None:
        self.plans = {club: self.book.plan(club) for club in self.state.clubs}
        self.trades.agree([number for plan in self.plans.values() for number in plan.cuts])
        for club in self.clubs:
            for lapse in self.book.lapsed[club]:
                self.fates[club].append(Fate(lapse.text, f"Lapsed: {lapse.message}", done=False))

    def play_fixture(self, fixture: Fixture) -> list[MatchView]:
        state, plans = self.state, self.plans
        clubs = (fixture.home, fixture.away)
        teams = {
            club: Team(club, state.available(club), plans[club], state.options) for club in clubs
        }
        sides: list[Side] = []

        def play_game(own: Fixture, number: int) -> MatchView:
            luck = self.dice.stream("match", fixture.key, number)
            match = play_match(teams[own.home], teams[own.away], luck)
            sides.extend((match.home, match.away))
            for side in (match.home, match.away):
                state.count_minutes(side.club, match.minutes(side))
            telling = self.dice.stream("story", fixture.key, number)
            return match_view(own, match, self.names, telling, number)

        games = play_fixture(fixture, state.options.series_wins, play_game)
        for club in clubs:
            played = [side for side in sides if side.club == club]
            state.clubs[club].shown = [ai.places_of(one) for one in played[-1].lineups]
            self.fates[club] += order_outcomes(self.book, club, played)
        return games

    def after_matches(self) -> None:
        state = self.state
        state.books.enter(self.matches, self.competition.season, self.names)
        self.trades.complete()
        if state.draft_week:
            self.market.draft(self.plans)
        elif not state.market_closed:
            self.market.moves(self.plans, self.pecking_order)
        self.leaders = state.books.leaders()

    def end_season(self) -> None:
        self.state.books.mark_season(self.competition.season)
        self.honours = self.state.books.honours(self.competition.premier())

    def off_season(self, changes: NextSeason) -> None:
        staying = [code for code in self.competition.ranking() if code not in changes.leaving]
        self.state.priority = [club.code for club in changes.joining] + staying[::-1]

    def new_season(self, changes: NextSeason) -> None:
        state = self.state
        for code in changes.leaving:
            del state.clubs[code]
        for franchise in state.clubs.values():
            franchise.shown, franchise.ahead = [], {}
        self.market.news += careers.retirements(state)
        for club in changes.joining:
            squad = careers.expansion_squad(state, self.dice.stream("squad", club.code))
            state.clubs[club.code] = Franchise([card.id for card in squad])
        if state.fictional:
            self.market.news += careers.rookies(state, self.dice.stream("rookies"))
        state.books.close_season(state.cards)
        self.market.names |= state.club_names()
        self.market.options = state.options
        self.market.make_legal()

    def carry_over(self) -> None:
        state = self.state
        if state.fictional and self.competition.round > 1 and not state.market_closed:
            self.market.news += careers.call_ups(state, self.dice.stream("call-ups"))
        self.trades.carry_over()
        for club in state.clubs:
            self._keep_plan(club, self.carried.get(club, []))

    def _keep_plan(self, club: str, lines: Sequence[Instruction]) -> None:
        """Keep what still stands of the manager's plan, and tell him what has dropped out."""
        franchise, reader = self.state.clubs[club], OrderReader(self.state, club)
        franchise.standing, changed = [], []
        for line in lines:
            keyword = line.words(str).split()[0]
            if keyword in ("PROTECT", "DRAFT", "SIGN", "CUT"):
                continue
            left = line.among(franchise.roster)
            try:
                text = reader.read(*left.words(str).split(" ", 1)).words(str) if left else None
            except OrderError:
                text = None
            if text != line.words(str):
                changed.append(keyword)
            if text and text not in franchise.standing:
                franchise.standing.append(text)
        if changed:
            self.attention[club].append(
                f"Your standing orders for {listing(list(dict.fromkeys(changed)))} have been cut "
                "back, as a player has moved or a rule has changed. The form shows what is left."
            )

    def views(self, public: PublicView) -> Views:
        self.trades.report(self.fates, self.attention)
        state = self.state
        book = ShowdownOrderBook(state, {}, self.dice)
        public.players, public.news = details.player_cards(state), self.market.news
        public.records = state.books.records()
        public.detail = details.public_detail(state, self.market.picks)
        clubs = {}
        for club in self.clubs:
            view = clubs[club] = self.club_view(club)
            if club in state.clubs:
                view.detail = details.club_detail(state, club, book.rotation(club))
                if state.draft_week:
                    view.attention.insert(0, _draft_notice(state, club))
        return Views(public, clubs)


def _draft_notice(state: ShowdownState, club: str) -> str:
    keepers = state.options.keepers
    keeping = f"You keep up to {keepers} of your players" if keepers else "Every player is in it"
    return (
        f"The draft is held at this deadline, and yours is pick {state.priority.index(club) + 1} "
        f"of {len(state.priority)}. {keeping}. Send a wish list, or the computer will pick for you."
    )

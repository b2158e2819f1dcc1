"""A league's founding, its weeks, and the turn from one season to the next."""

from collections import defaultdict
from collections.abc import Sequence

from gm.games._basketball.series import play_fixture
from gm.games._basketball.squads import found_squads
from gm.games._basketball.stats import Books
from gm.games._basketball.story import period_names
from gm.games.showdown import ai
from gm.games.showdown.economy.market import Market
from gm.games.showdown.engine.match import play_match
from gm.games.showdown.engine.sides import Side, Team
from gm.games.showdown.orders.book import ShowdownOrderBook
from gm.games.showdown.orders.parse import Reader, order_of
from gm.games.showdown.orders.plan import PERIODS, Instruction, Plan
from gm.games.showdown.players import careers
from gm.games.showdown.players.cards import card_from
from gm.games.showdown.state import Franchise, ShowdownState
from gm.games.showdown.views import details
from gm.games.showdown.views.boxscore import match_view
from gm.league import (
    ClubView,
    Dice,
    Fate,
    Fixture,
    LeagueSetup,
    MatchView,
    NextSeason,
    OrderError,
    PublicView,
    Standings,
    Views,
    coming_week,
    first_season,
    listing,
    number_lines,
    standings_of,
)


def setup(founding: LeagueSetup, dice: Dice) -> tuple[ShowdownState, Views]:
    squads = found_squads(founding, dice)
    lines = [line for squad in (*squads.lines.values(), squads.spare) for line in squad]
    state = ShowdownState(
        competition=first_season(squads.clubs, founding.options, dice, win_points=1, draw_points=0),
        options=founding.options,
        cards={line.id: card_from(line) for line in sorted(lines, key=lambda line: line.id)},
        clubs={code: Franchise([line.id for line in own]) for code, own in squads.lines.items()},
        priority=dice.stream("priority").shuffled(squads.lines),
        fictional=not (founding.players or founding.rosters),
        next_id=squads.next_id,
        salt=squads.salt,
        books=Books(),
    )
    if state.fictional:
        careers.veterans(state, lines, dice.stream("careers"))
    if not founding.players:
        careers.first_free_agents(state, dice.stream("free agents"))
    week = Week(ShowdownOrderBook(state, {}, dice), dice)
    week.market.make_legal()
    if state.fictional:
        week.market.news.clear()  # Nobody has seen these squads, so fitting them is no news.
    return state, week.views(standings_of(state.competition, founding=True))


def advice(book: ShowdownOrderBook, club: str, *, spending: bool = True) -> list[Instruction]:
    view = ai.scouting(book.state, club)
    lines = ai.team_building(view) if spending else []
    return (
        lines if view.draft_week else ai.game_plan(view.own, view.opponents, view.options) + lines
    )


class Week:
    """Games first, then the market, so a player signed this week can be named for the next."""

    def __init__(self, book: ShowdownOrderBook, dice: Dice) -> None:
        self.book = book
        self.state = book.state
        self.dice = dice
        self.names = self.state.club_names()
        self.market = Market(self.state)
        self.fates = self.market.fates
        self.attention: defaultdict[str, list[str]] = defaultdict(list)
        self.matches: list[MatchView] = []

    def play(self, next_season: NextSeason) -> Views:
        state, competition = self.state, self.state.competition
        carried = {club: [order.value for order in self.book.orders(club)] for club in state.clubs}
        plans = {club: self._plan(club) for club in state.clubs}
        order = state.pecking_order()
        for fixture in competition.fixtures():
            self.matches += self._play_fixture(fixture, plans)
        state.books.enter(self.matches, competition.season, self.names)
        if state.draft_week:
            self.market.draft(plans)
        elif not state.market_closed:
            self.market.moves(plans, order)
        competition.record([match.result for match in self.matches])
        standings = standings_of(competition)
        leaders, honours = state.books.leaders(), []
        if standings.season_over:
            state.books.mark_season(competition.season)
            honours = state.books.honours(standings.premiers[0].club)
            self._off_season(next_season)
        else:
            competition.advance()
            if state.fictional and competition.round > 1 and not state.market_closed:
                self.market.news += careers.call_ups(state, self.dice.stream("call-ups"))
        for club in state.clubs:
            self._carry_over(club, carried.get(club, []))
        shown = self.views(standings)
        shown.public.leaders, shown.public.honours = leaders, honours
        return shown

    def _plan(self, club: str) -> Plan:
        """The computer gives its orders at the desk, around any that were sent this week."""
        book = self.book
        self.fates[club] += [
            Fate(one.text, f"Lapsed: {one.message}", False) for one in book.lapsed[club]
        ]
        if book.control[club] != "manager":
            sent = book.sent[club]
            for slot in [slot for slot in book.by_slot(club) if slot not in sent]:
                del book.by_slot(club)[slot]
            spending = book.control[club] == "computer"
            spending &= not any(slot.startswith(("SIGN", "CUT")) for slot in sent)
            if any(period in sent for period in PERIODS):
                sent = sent | set(PERIODS)
            orders = map(order_of, advice(book, club, spending=spending))
            book.submit(
                club, number_lines(order.text for order in orders if order.slot not in sent)
            )
        return book.plan(club)

    def _play_fixture(self, fixture: Fixture, plans: dict[str, Plan]) -> list[MatchView]:
        state = self.state
        clubs = (fixture.home, fixture.away)
        teams = {club: Team(club, state.roster(club), plans[club], state.options) for club in clubs}
        sides: list[Side] = []

        def play_game(own: Fixture, number: int) -> MatchView:
            luck = self.dice.stream("match", fixture.key, number)
            match = play_match(teams[own.home], teams[own.away], luck)
            sides.extend((match.home, match.away))
            telling = self.dice.stream("story", fixture.key, number)
            return match_view(own, match, self.names, telling, number)

        games = play_fixture(fixture, state.options.series_wins, play_game)
        for club in clubs:
            self._review([side for side in sides if side.club == club])
        return games

    def _review(self, games: Sequence[Side]) -> None:
        """Tell a club what each line of its plan did, and what had to be mended."""
        club, plan = games[0].club, games[0].team.plan
        self.state.clubs[club].shown = [ai.places_of(one) for one in games[-1].lineups]
        when: dict[Instruction, list[str]] = {
            line: [] for line in (*plan.guards, *plan.doubles, *plan.benches)
        }
        for number, side in enumerate(games, 1):
            game = f" of game {number}" if games[1:] else ""
            names = period_names(len(side.lineups))
            for line, used in when.items():
                if periods := [names[period - 1] for one, period in side.used if one == line]:
                    used.append(listing(periods) + game)
            for name, lineup in zip(names, side.lineups, strict=True):
                self.fates[club] += [Fate(name + game, why, False) for why in lineup.repairs]
        for line, used in when.items():
            outcome = f"Used in {'; '.join(used)}." if used else "The occasion never came."
            self.fates[club].append(Fate(self.book.format_order(club, order_of(line)), outcome))

    def _off_season(self, changes: NextSeason) -> None:
        state, competition = self.state, self.state.competition
        state.options = changes.options_after(state.options)
        worst_first = [code for code in competition.ranking()[::-1] if code not in changes.leaving]
        state.priority = [club.code for club in changes.joining] + worst_first
        competition.end_season(state.options, self.dice, changes.joining, changes.leaving)
        for code in changes.leaving:
            del state.clubs[code]
        for franchise in state.clubs.values():
            franchise.shown = []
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

    def _carry_over(self, club: str, lines: Sequence[Instruction]) -> None:
        """Keep what still stands of the manager's plan, and tell him what has dropped out."""
        franchise, reader = self.state.clubs[club], Reader(self.state, club)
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

    def views(self, standings: Standings) -> Views:
        state = self.state
        book = ShowdownOrderBook(state, {}, self.dice)
        public = PublicView(
            standings=standings,
            coming=coming_week(state.competition),
            matches=self.matches,
            players=details.player_cards(state),
            news=self.market.news,
            records=state.books.records(),
            detail=details.public_detail(state, self.market.picks),
        )
        clubs = {}
        for club in self.market.names:
            view = clubs[club] = ClubView(club, self.attention[club], self.fates[club])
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

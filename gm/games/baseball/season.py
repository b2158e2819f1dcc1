"""A new league, a week of it, and the change from one season to the next."""

from collections.abc import Mapping

from gm.games.baseball import ai
from gm.games.baseball.engine.diamond import Side
from gm.games.baseball.engine.match import play_match
from gm.games.baseball.engine.playing_time import Workload
from gm.games.baseball.orders.after_trade import after_trade
from gm.games.baseball.orders.book import BaseballOrderBook
from gm.games.baseball.orders.parse import plan_of
from gm.games.baseball.orders.plan import GAMES
from gm.games.baseball.players.cards import SQUAD_SIZE, Squad
from gm.games.baseball.players.squads import invented_squad, opening_squads, set_customs
from gm.games.baseball.state import Ballclub, BaseballState
from gm.games.baseball.stats import LeagueStats
from gm.games.baseball.views.boxscore import match_view
from gm.games.baseball.views.details import player_cards, scouted
from gm.games.baseball.views.order_outcomes import order_outcomes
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
    listing,
    the,
)

WIN_POINTS = 1
_FEATS = {"HR": (3, "hit {} home runs"), "H": (5, "had {} hits"), "SB": (3, "stole {} bases")}
_MANY_STRIKEOUTS = 12


def _ballclub(squad: Squad) -> Ballclub:
    return Ballclub(squad, ai.opening_orders(squad))


def new_state(setup: LeagueSetup, dice: Dice) -> BaseballState:
    start, options = opening_squads(setup, dice), setup.options
    return BaseballState(
        competition=first_season(start.clubs, options, dice, win_points=WIN_POINTS, draw_points=0),
        options=options,
        clubs={code: _ballclub(squad) for code, squad in start.squads.items()},
        norm=start.norm,
        next_id=start.next_id,
        salt=start.salt,
        books=LeagueStats(),
    )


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
        verb = "began" if len(side.staff) > 1 else "threw"
        feats.append((starter.card.id, starter.card.name, f"{verb} a no-hitter"))
    club, rivals = names[side.code], names[other.code]
    return [
        News("Feats", f"{name} ({club}) {feat} against {the(rivals)}.", side.code, number)
        for number, name, feat in feats
    ]


class BaseballWeek(Week[BaseballState, BaseballOrderBook]):
    """The open week's series, and the feats and tired arms that come of them."""

    def __init__(self, book: BaseballOrderBook) -> None:
        super().__init__(book)
        self.orders = {club: book.orders(club) for club in self.clubs}
        self.sides: dict[str, list[Side]] = {club: [] for club in self.clubs}
        self.trades = TradeWeek(book, self.news)

    def stand_in(self, club: str) -> None:
        self.orders[club] = self.book.advice(club)
        self.trades.answer_for(club)

    def before_matches(self) -> None:
        self.trades.agree()

    def play_fixture(self, fixture: Fixture) -> list[MatchView]:
        """Three games. A final is the best of three, so it stops when a club has won two."""
        state, names = self.state, self.state.club_names()
        home, away = (
            state.clubs[club].team(club, plan_of(self.orders[club]))
            for club in (fixture.home, fixture.away)
        )
        games: list[MatchView] = []
        for number in range(1, GAMES + 1):
            luck = self.dice.stream("game", fixture.key, number)
            game = play_match(home, away, state.norm, luck, number)
            words = self.dice.stream("story", fixture.key, number)
            games.append(match_view(fixture, game, names, words))
            for side, other in ((game.home, game.away), (game.away, game.home)):
                self.sides[side.code].append(side)
                self.news += _feats(side, other, names)
            if fixture.final and number == 2 and games[0].winner == games[1].winner:
                break
        return games

    def after_matches(self) -> None:
        for code, sides in self.sides.items():
            self.fates[code] = order_outcomes(self.book, code, sides)
            club = self.state.clubs[code]
            club.standing, club.recent = [order.text for order in self.book.orders(code)], []
            if sides:
                last = sides[-1]
                club.recent, club.load = last.team.recent, last.team.load
                club.shown = last.lineup if len(last.lineup) == club.squad.customs.batters else []
        self.trades.complete()
        for code in {code for offer in self.trades.agreed for code in (offer.club, offer.to)}:
            self._mend_orders(code)
        self.state.books.enter(self.matches, self.competition.season, self.state.club_names())
        self.leaders = self.state.books.leaders()

    def _mend_orders(self, code: str) -> None:
        club, book = self.state.clubs[code], BaseballOrderBook(self.state, {}, self.dice)
        mended = [after_trade(line, book.names(code)) for line in club.standing]
        changed = [
            old.split()[0] for old, new in zip(club.standing, mended, strict=True) if old != new
        ]
        club.standing = [line for line in mended if line]
        if changed:
            self.attention[code].append(
                f"Your {listing(list(dict.fromkeys(changed)))} named a player who was traded. The "
                "form shows what the computer has made of it."
            )

    def end_season(self) -> None:
        self.honours = self.state.books.honours(self.competition.premier())

    def new_season(self, changes: NextSeason) -> None:
        """Everyone is rested. Cards stay as they are, and a joining club has a fictional squad."""
        state = self.state
        era = next(iter(state.clubs.values())).squad.era
        gone = [n for code in changes.leaving for n in state.clubs.pop(code).squad.names]
        holds = [["HOLD", str(number)] for number in gone]
        for club in state.clubs.values():
            club.recent, club.load = [], Workload()
            club.standing = [line for line in club.standing if line.split()[:2] not in holds]
        for joiner in changes.joining:
            squad = invented_squad(
                self.dice, joiner.code, state.next_id, state.salt, state.norm, era
            )
            state.clubs[joiner.code] = _ballclub(squad)
            state.next_id += SQUAD_SIZE
        self._change_customs()
        active = {number for club in state.clubs.values() for number in club.squad.names}
        state.books.close_season(self.competition.season - 1, active)

    def _change_customs(self) -> None:
        """Follow the new season's options, and choose afresh where a selection no longer fits."""
        clubs = self.state.clubs
        before = {code: club.squad.customs for code, club in clubs.items()}
        set_customs([club.squad for club in clubs.values()], self.state.options)
        for code, club in clubs.items():
            was, now = before[code], club.squad.customs
            sizes = {"LINEUP": (was.batters, now.batters), "ROTATION": (was.starters, now.starters)}
            for keyword, (old, new) in sizes.items():
                if old != new:
                    club.standing = [line for line in club.standing if line.split()[0] != keyword]
                    club.shown = []
                    self.attention[code].append(
                        f"A {keyword} now names {new} players, so yours is on AUTO. Send a new one."
                    )

    def carry_over(self) -> None:
        self.trades.carry_over()

    def views(self, public: PublicView) -> Views:
        self.trades.report(self.fates, self.attention)
        state = self.state
        public.detail = seen = {code: scouted(club) for code, club in state.clubs.items()}
        public.players, public.records = player_cards(state), state.books.records()
        codes = (*state.clubs, *self.clubs)  # A week's digest depends on this order.
        return Views(public, {code: self.club_view(code, seen.get(code)) for code in codes})

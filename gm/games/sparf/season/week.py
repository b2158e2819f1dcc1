"""The week, in the order of the rules."""

from functools import cached_property

from gm.games.sparf import stats
from gm.games.sparf.ai.stand_ins import stand_in
from gm.games.sparf.economy import draft, facilities, finance, market
from gm.games.sparf.engine.match import play_match
from gm.games.sparf.engine.record import Side, SideResult
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.lineup import select
from gm.games.sparf.orders.tags import format_tag
from gm.games.sparf.orders.training_groups import RESTED, timetable
from gm.games.sparf.players import injuries, talent
from gm.games.sparf.players.development import develop, learn
from gm.games.sparf.season import memory, offseason
from gm.games.sparf.season.journal import Journal, label
from gm.games.sparf.state import Routine, SparfState, Team
from gm.games.sparf.story.weekly import Stories
from gm.games.sparf.views import order_outcomes, outlook
from gm.games.sparf.views.boxscore import match_view
from gm.games.sparf.views.details import MarketEntry
from gm.games.sparf.views.publish import publish
from gm.league import (
    Fixture,
    MatchView,
    NextSeason,
    PublicView,
    TradeWeek,
    Views,
    Week,
    listing,
    players_in,
    plural,
    surname,
    the,
)


def side_of(state: SparfState, club: str, routine: Routine) -> tuple[Side, dict[str, str]]:
    """The side that takes the field, and the places in it that the assistant had to fill."""
    selection = select(state.teams[club].players, routine, state.options)
    side = Side(
        club, state.name(club), selection.lineup, selection.reserves, routine.plan, routine.tags
    )
    return side, selection.fill_ins


class SparfWeek(Week[SparfState, SparfOrderBook]):
    """Trades are agreed, sides picked and players trained. Then come the matches and the market."""

    def __init__(self, book: SparfOrderBook) -> None:
        super().__init__(book)
        self.journal = Journal(self.state)
        self.trades = TradeWeek(book, self.journal.news)
        self.routines = {club: book.instructions(club).routine for club in self.clubs}
        """The managers' own standing orders, before any stand-in gives his."""
        self.tag_orders = {
            tag: format_tag(book.reader(club), tag)
            for club, routine in self.routines.items()
            for tag in routine.tags
        }
        """Their tags by name, while everyone named is still on a roster."""
        self.divisions = {club.code: club.division for club in self.competition.clubs}

    @cached_property
    def _lots(self) -> list[MarketEntry]:
        return outlook.market_list(self.state)

    def new_league(self) -> None:
        self._scout()

    def stand_in(self, club: str) -> None:
        stand_in(self.book, club, self._lots, self.journal, self.trades)

    def before_matches(self) -> None:
        state, book, journal = self.state, self.book, self.journal
        self.orders = {club: book.instructions(club) for club in state.teams}
        self.cuts = {
            club: [player for player in team.players if player.id in self.orders[club].cuts]
            for club, team in state.teams.items()
        }
        for club in state.teams:
            for problem in book.lapsed[club]:
                journal[club].failed(problem.text, problem.message.rstrip("."))
        self.trades.agree([number for orders in self.orders.values() for number in orders.cuts])
        self.sides = self._pick_sides()
        self.stories = Stories(state)
        self._train(players_in(self.trades.agreed))
        journal.gates = finance.expected_gates(state, self.competition.fixtures())
        for team in state.teams.values():
            for player in team.players:
                if player.no_playing:
                    injuries.mend(player)

    def play_fixture(self, fixture: Fixture) -> list[MatchView]:
        result = play_match(
            self._without_leavers(self.sides[fixture.home]),
            self._without_leavers(self.sides[fixture.away]),
            self.dice.stream("match", fixture.key),
            neutral=fixture.neutral,
            extra_time=bool(fixture.final),
        )
        view = match_view(fixture, result, self.dice.stream("story", fixture.key))
        self.stories.add(view, result)
        stats.count_match(self.state, result, self.journal)
        for side, other in (result.sides, result.sides[::-1]):
            if self.routines[side.club].tags:
                self._report_tags(side, other)
            self._after_match(self.state.teams[side.club], side)
            finance.sway_fans(self.state.teams[side.club], result.winner)
        return [view]

    def after_matches(self) -> None:
        self.stories.write(self.dice)
        for gate in self.journal.gates:
            finance.share_gate(self.state, gate)
            facilities.run(self.state, gate, self.journal)
        for club, team in self.state.teams.items():
            facilities.build(self.state, team, self.orders[club], self.journal)
        for club, routine in self.routines.items():
            if routine == self.orders[club].routine:
                side, pins = self.sides.get(club), self.state.options.pins
                order_outcomes.report_routine(self.journal[club], routine, side, pins=pins)
            order_outcomes.report_rests(self.journal[club], routine)
        self._deal()
        self.journal.measure_changes()
        self.leaders = stats.leaders(self.state)

    def end_season(self) -> None:
        self.honours = stats.award(self.state)
        offseason.winter(self.state, self.journal)
        stats.close_season(self.state, self.journal)

    def off_season(self, changes: NextSeason) -> None:
        wishes = {club: orders.routine.draft for club, orders in self.orders.items()}
        offseason.restock(self.state, changes, wishes, self.journal, self.dice)

    def new_season(self, changes: NextSeason) -> None:
        memory.forget(self.state, changes.leaving)
        offseason.announce_promotions(self.state, self.divisions, self.journal)
        for lot in self.state.market:
            lot.asking = market.asking_price(lot.player.brackets)

    def carry_over(self) -> None:
        state = self.state
        self._scout()
        state.bars = [bar for bar in state.bars if bar.until > state.now]
        self.trades.carry_over()
        for club, team in state.teams.items():
            routine = self.routines.get(club, team.routine)
            routine = routine.a_week_on(season_over=self.competition.week == 1)
            players = {player.id for player in team.players}
            team.routine = routine.within(players, state.coaches(club), state.options)
            if team.routine != routine:
                self.journal[club].notes.append(
                    "Your standing orders no longer name players or coaches who have gone."
                )

    def views(self, public: PublicView) -> Views:
        return publish(self.state, public, self.journal, self.trades)

    def _scout(self) -> None:
        """List the draft class when it is due, and size up every player who is new."""
        draft.list_class(self.state, self.dice, self.journal)
        talent.assess(self.state, self.dice)

    def _pick_sides(self) -> dict[str, Side]:
        """Sides are picked before training, so that they are the ones that the receipts showed."""
        sides = {}
        fixtures = self.competition.fixtures()
        for club in [club for match in fixtures for club in (match.home, match.away)]:
            sides[club], fill_ins = side_of(self.state, club, self.orders[club].routine)
            for position, why in fill_ins.items():
                if cover := sides[club].lineup.get(position):
                    note = f"The assistant put {surname(cover.name)} at {position} ({why})."
                    self.journal[club].notes.append(note)
        return sides

    def _train(self, traded: set[int]) -> None:
        for club, team in self.state.teams.items():
            sessions = timetable(
                team.players,
                self.orders[club],
                self.state.coaches(club),
                traded,
                self.state.talents,
                keep_places=self.state.options.fair_trades,
            )
            develop(self.state, team, sessions, self.dice)
            club_journal = self.journal[club]
            club_journal.sessions = sessions
            for session in sessions:
                if session.note == RESTED:
                    club_journal.failed(f"TRAIN {session.coach}", session.note)
            injuries.lose_the_finished(self.state, team, self.journal, self.dice)

    def _without_leavers(self, side: Side) -> Side:
        """A player who quit after training leaves a gap for the assistant."""
        team = self.state.teams[side.club]
        present = {player.id for player in team.players}
        if all(player.id in present for player in (*side.lineup.values(), *side.reserves)):
            return side
        picked = Routine(
            lineup={position: player.id for position, player in side.lineup.items()},
            reserves=[player.id for player in side.reserves],
            plan=list(side.plan),
            tags=list(side.tags),
            rests=self.orders[side.club].routine.rests,
        )
        repaired, _ = side_of(self.state, side.club, picked)
        for position, cover in repaired.lineup.items():
            if position in side.lineup and side.lineup[position] is not cover:
                gone = surname(side.lineup[position].name)
                note = f"The assistant put {surname(cover.name)} at {position} (for {gone}, gone)."
                self.journal[side.club].notes.append(note)
        return repaired

    def _report_tags(self, side: SideResult, other: SideResult) -> None:
        lines = {line.id: line for line in other.players}
        for outcome in side.tags:
            order, club_journal = self.tag_orders[outcome.tag], self.journal[side.club]
            if outcome.obstacle:
                club_journal.failed(order, outcome.obstacle)
            else:
                line = lines[outcome.tag.theirs]
                figures = f"{plural(line.disposals, 'disposal')} and {plural(line.goals, 'goal')}"
                club_journal.done(order, f"he had {figures}")

    def _after_match(self, team: Team, side: SideResult) -> None:
        players = {player.id: player for player in team.players}
        club_journal = self.journal[team.code]
        lessons, lapses = [], []
        for line in side.players:
            player = players[line.id]
            player.fatigue += line.fatigue_gain
            raised, lowered = learn(player, line)
            if raised:
                lessons.append(f"{surname(player.name)} a point of {listing(raised)}")
            if lowered:
                lapses.append(f"{surname(player.name)} a point of {listing(lowered)}")
            if line.stretchered:
                lay_off = injuries.injure(player, team, self.dice.stream("injury", player.id))
                text = f"{label(player)} of {the(side.name)} {lay_off}."
                self.journal.announce("Injuries", text, team.code, player)
        if lessons:
            club_journal.notes.append(f"Close contests taught {listing(lessons)}.")
        if lapses:
            club_journal.notes.append(f"A run of easy opponents cost {listing(lapses)}.")
        order_outcomes.report_plan(club_journal, side, players)
        team.scouted = self.journal.scouting[team.code] = [
            outlook.scouted(players[line.id], line.position if line.started else "RES")
            for line in side.players
        ]

    def _deal(self) -> None:
        """Cuts, trades, farm signings and auctions. Then the next list is drawn."""
        state, journal, teams = self.state, self.journal, self.state.teams
        for lot in state.market:
            injuries.wait_between_clubs(lot.player)
        for team in teams.values():
            self._welcome_arrivals(team)
        released = {
            club: market.make_cuts(state, team, self.cuts[club], journal)
            for club, team in teams.items()
        }
        self.trades.complete()
        for club, team in teams.items():
            drawn = market.draw_on_farm(state, team, self.orders[club].farm, journal)
            market.tend_farm(state, team, drawn, self.dice)
        market.Auctions(state, self.orders, journal, self.dice.stream("auctions")).settle()
        market.age_list(state)
        for club, players in released.items():
            for player in players:
                market.put_on_market(state, player, club)
        market.list_newcomers(state, self.dice.stream("market"))

    def _welcome_arrivals(self, team: Team) -> None:
        """Last week's signings have now waited their week, and are the club's from the next."""
        for player in team.arrivals:
            injuries.wait_between_clubs(player)
            self.journal[team.code].attention.append(
                f"{label(player)} has joined you, and can be named in this week's orders."
            )
        team.players += team.arrivals
        team.arrivals = []

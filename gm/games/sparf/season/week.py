"""The week, in the order of the rules."""

import re
from collections.abc import Mapping

from gm.games.sparf import stats
from gm.games.sparf.ai.stand_ins import stand_in
from gm.games.sparf.economy import finance, market, trades
from gm.games.sparf.engine.match import play_match
from gm.games.sparf.engine.record import PlanOutcome, Side, SideResult
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.lineup import select
from gm.games.sparf.orders.training_groups import RESTED, timetable
from gm.games.sparf.players import injuries
from gm.games.sparf.players.player import Player
from gm.games.sparf.players.training import signed, train
from gm.games.sparf.season.journal import Diary, Journal, label
from gm.games.sparf.season.offseason import pass_off_season
from gm.games.sparf.state import Instructions, Offer, Routine, SparfState, Team
from gm.games.sparf.views import outlook
from gm.games.sparf.views.boxscore import match_view
from gm.games.sparf.views.publish import publish
from gm.league import Dice, NextSeason, Result, Views, listing, standings_of, surname, the


def side_of(league: SparfState, club: str, routine: Routine) -> tuple[Side, dict[str, str]]:
    """The side that takes the field, and the places in it that the assistant had to fill."""
    selection = select(league.teams[club].players, routine, league.options.reserves)
    side = Side(club, league.name(club), selection.lineup, selection.reserves, routine.plan)
    return side, selection.fill_ins


def play_week(book: SparfOrderBook, next_season: NextSeason, dice: Dice) -> Views:
    league = book.state
    journal = Journal(league)
    kept = {club: book.instructions(club).routine for club in league.teams}
    stand_in(book, journal, dice)
    week = _Week(league, {club: book.instructions(club) for club in league.teams}, journal, dice)
    league.next_offer = book.next_offer
    for club in league.teams:
        for problem in book.lapsed[club]:
            journal[club].failed(problem.text, problem.message.rstrip("."))
    agreed = trades.agree(league, week.orders, journal)
    sides = week.pick_sides()
    week.train(trades.players_in(agreed))
    week.play_matches(sides)
    for club, routine in kept.items():
        if routine == week.orders[club].routine:
            _report_routine(journal[club], routine, sides.get(club))
    week.deal(agreed)
    journal.measure_changes()
    journal.leaders = stats.leaders(league)
    standings = standings_of(league.competition)
    if standings.season_over:
        pass_off_season(league, next_season, journal, dice)
    else:
        league.competition.advance()
    _carry_over(league, kept, journal)
    return publish(league, standings, journal)


def _carry_over(league: SparfState, kept: Mapping[str, Routine], journal: Journal) -> None:
    league.bars = [bar for bar in league.bars if bar.until > league.now]
    trades.drop_stale_offers(league, journal)
    for club, team in league.teams.items():
        routine = kept.get(club, team.routine)
        players = {player.id for player in team.players}
        team.routine = routine.within(players, league.coaches(club), league.options)
        if team.routine != routine:
            journal[club].notes.append(
                "Your standing orders no longer name players or coaches who have gone."
            )


class _Week:
    def __init__(
        self, league: SparfState, orders: Mapping[str, Instructions], journal: Journal, dice: Dice
    ) -> None:
        self.league = league
        self.orders = orders
        self.journal = journal
        self.dice = dice
        self.fixtures = league.competition.fixtures()
        self.cuts = {
            club: [player for player in team.players if player.id in orders[club].cuts]
            for club, team in league.teams.items()
        }

    def pick_sides(self) -> dict[str, Side]:
        """Sides are picked before training, so that they are the ones that the receipts showed."""
        sides = {}
        for club in [club for match in self.fixtures for club in (match.home, match.away)]:
            sides[club], fill_ins = side_of(self.league, club, self.orders[club].routine)
            for position, why in fill_ins.items():
                if cover := sides[club].lineup.get(position):
                    note = f"The assistant put {surname(cover.name)} at {position} ({why})."
                    self.journal[club].notes.append(note)
        return sides

    def train(self, traded: set[int]) -> None:
        for club, team in self.league.teams.items():
            sessions = timetable(team.players, self.orders[club], self.league.coaches(club), traded)
            train(team.players, sessions)
            diary = self.journal[club]
            diary.sessions = sessions
            for session in sessions:
                if session.note == RESTED:
                    diary.failed(f"TRAIN {session.coach}", session.note)
            injuries.lose_the_finished(self.league, team, self.journal, self.dice)

    def _without_leavers(self, side: Side) -> Side:
        """A player who quit after training leaves a gap for the assistant."""
        team = self.league.teams[side.club]
        present = {player.id for player in team.players}
        if all(player.id in present for player in (*side.lineup.values(), *side.reserves)):
            return side
        picked = Routine(
            lineup={position: player.id for position, player in side.lineup.items()},
            reserves=[player.id for player in side.reserves],
            plan=list(side.plan),
        )
        repaired, _ = side_of(self.league, side.club, picked)
        for position, cover in repaired.lineup.items():
            if position in side.lineup and side.lineup[position] is not cover:
                gone = surname(side.lineup[position].name)
                note = f"The assistant put {surname(cover.name)} at {position} (for {gone}, gone)."
                self.journal[side.club].notes.append(note)
        return repaired

    def play_matches(self, sides: Mapping[str, Side]) -> None:
        league, journal = self.league, self.journal
        journal.gates = finance.expected_gates(league, self.fixtures)
        for team in league.teams.values():
            for player in team.players:
                if player.no_playing:
                    injuries.mend(player)
        results = []
        for fixture in self.fixtures:
            result = play_match(
                self._without_leavers(sides[fixture.home]),
                self._without_leavers(sides[fixture.away]),
                self.dice.stream("match", fixture.key),
                neutral=fixture.neutral,
                extra_time=bool(fixture.final),
            )
            journal.matches.append(
                match_view(fixture, result, self.dice.stream("story", fixture.key))
            )
            results.append(Result(fixture, result.home.score, result.away.score, result.winner))
            stats.count_match(league, result, journal)
            for side in result.sides:
                self._after_match(league.teams[side.club], side)
                finance.sway_fans(league.teams[side.club], result.winner)
        for gate in journal.gates:
            finance.share_gate(league, gate)
        league.competition.record(results)

    def _after_match(self, team: Team, side: SideResult) -> None:
        players = {player.id: player for player in team.players}
        diary = self.journal[team.code]
        lessons, lapses = [], []
        for line in side.players:
            player = players[line.id]
            player.fatigue += line.fatigue_gain
            raised, lowered = injuries.learn(player, line)
            if raised:
                lessons.append(f"{surname(player.name)} a point of {listing(raised)}")
            if lowered:
                lapses.append(f"{surname(player.name)} a point of {listing(lowered)}")
            if line.stretchered:
                lay_off = injuries.injure(player, self.dice.stream("injury", player.id))
                text = f"{label(player)} of {the(side.name)} {lay_off}."
                self.journal.announce("Injuries", text, team.code, player)
        if lessons:
            diary.notes.append(f"Close contests taught {listing(lessons)}.")
        if lapses:
            diary.notes.append(f"A run of easy opponents cost {listing(lapses)}.")
        _report_plan(diary, side, players)
        team.scouted = self.journal.scouting[team.code] = [
            outlook.scouted(players[line.id], line.position if line.started else "RES")
            for line in side.players
        ]

    def deal(self, agreed: list[Offer]) -> None:
        """Cuts, trades, farm signings and auctions. Then the next list is drawn."""
        league, journal, teams = self.league, self.journal, self.league.teams
        for lot in league.market:
            injuries.wait_between_clubs(lot.player)
        for team in teams.values():
            self._welcome_arrivals(team)
        released = {
            club: market.make_cuts(league, team, self.cuts[club], journal)
            for club, team in teams.items()
        }
        trades.complete(league, agreed, journal)
        for club, team in teams.items():
            drawn = market.draw_on_farm(league, team, self.orders[club].farm, journal)
            market.tend_farm(league, team, drawn, self.dice)
        market.Auctions(league, self.orders, journal, self.dice.stream("auctions")).settle()
        market.age_list(league)
        for club, players in released.items():
            for player in players:
                market.put_on_market(league, player, club)
        market.list_newcomers(league, self.dice.stream("market"))

    def _welcome_arrivals(self, team: Team) -> None:
        """Last week's signings have now waited their week, and are the club's from the next."""
        for player in team.arrivals:
            injuries.wait_between_clubs(player)
            self.journal[team.code].attention.append(
                f"{label(player)} has joined you, and can be named in this week's orders."
            )
        team.players += team.arrivals
        team.arrivals = []


def _report_routine(diary: Diary, routine: Routine, side: Side | None) -> None:
    """The report shows the lineup and the training in full, so a few words are enough."""
    if routine.lineup and side:
        kept = sum(routine.lineup.get(place) == player.id for place, player in side.lineup.items())
        covered = len(side.lineup) - kept
        diary.done("LINEUP", f"{covered} filled by the assistant" if covered else "picked as named")
    sessions = {session.coach: session for session in diary.sessions if session.by == "manager"}
    for coach in sorted({*routine.groups, *routine.drills, *sessions}):
        if coach in sessions:
            if sessions[coach].note != RESTED:
                diary.done(f"GROUP {coach}", f"trained at {signed(sessions[coach].effort)}")
        elif coach in routine.groups or coach == routine.others:
            diary.failed(f"GROUP {coach}", "nobody in it was free to train")
        else:
            diary.failed(f"TRAIN {coach}", f"no GROUP {coach} line names its players")


def _report_plan(diary: Diary, side: SideResult, players: Mapping[int, Player]) -> None:
    def name(number: int) -> str:
        return surname(players[number].name) if number in players else str(number)

    for outcome in side.plan:
        unneeded = outcome.obstacle == PlanOutcome(outcome.line).obstacle
        report = diary.done if outcome.fired or unneeded else diary.failed
        text = re.sub(r"player (\d+)", lambda unknown: name(int(unknown[1])), outcome.text)
        report(outcome.line.written(name), text)

"""A whole match: its periods, the plans, the stretchers, and the reckoning afterwards."""

from gm.games.sparf.engine.play import Play
from gm.games.sparf.engine.positions import POSITIONS
from gm.games.sparf.engine.record import (
    EXTRA_MINUTES,
    QUARTER_MINUTES,
    QUARTERS,
    MatchResult,
    PlanOutcome,
    Side,
    SideResult,
    minute_of,
)
from gm.games.sparf.engine.tags import Taggers
from gm.games.sparf.engine.team import FieldPlayer, Team
from gm.games.sparf.orders.plan import PlanLine, situation
from gm.league import Stream

POSSESSIONS_A_QUARTER = 172
TEMPO_SPREAD = 0.075
"""Some days are quick and some are slow, for both sides alike."""
FORM_SPREAD = 0.03
"""How much a side's strength varies from one day to the next."""
HOME_EDGE = 1.0175
LAST_PERIOD = 14
"""Extra time stops here even if the scores are level, as they stay when nobody takes the field."""
WORK_PER_FATIGUE = 85
MOST_FATIGUE = 4
WINNERS_IN_THE_VOTES = 1.2


def play_match(
    home: Side, away: Side, luck: Stream, *, neutral: bool = False, extra_time: bool = False
) -> MatchResult:
    """Play a match. The players are left as they were."""
    fields = [[side.lineup.get(position) for position in POSITIONS] for side in (home, away)]
    taggers = Taggers(home, away) if home.tags or away.tags else None
    held = taggers.arrange(fields) if taggers else ({}, {})
    teams = (
        Team(
            home, 0, luck.bell(1, FORM_SPREAD) * (1 if neutral else HOME_EDGE), fields[0], held[0]
        ),
        Team(away, 1, luck.bell(1, FORM_SPREAD), fields[1], held[1]),
    )
    teams[0].line_up_against(teams[1])
    teams[1].line_up_against(teams[0])
    coaches = [Coach(teams[0], home), Coach(teams[1], away)]
    results = [
        SideResult(side.club, side.name, [], [], coach.outcomes)
        for side, coach in zip((home, away), coaches, strict=True)
    ]
    if taggers:
        results[0].tags, results[1].tags = taggers.outcomes
    planners = [coach for coach in coaches if coach.outcomes]
    play = Play(*teams, luck)
    quarter = int(POSSESSIONS_A_QUARTER * luck.bell(1, TEMPO_SPREAD))
    while play.period < QUARTERS or (extra_time and _undecided(play)):
        extra = play.period >= QUARTERS
        play.begin_period(quarter * EXTRA_MINUTES // QUARTER_MINUTES if extra else quarter)
        _play_period(play, planners, taggers)
        for team, result in zip(teams, results, strict=True):
            result.periods.append((team.goals, team.behinds))

    margin = teams[0].score - teams[1].score
    winner = away.club if margin < 0 else home.club if margin or extra_time else None
    _tally_players(teams, results, luck)
    _give_votes(results, winner)
    return MatchResult(results[0], results[1], play.events, winner)


def _undecided(play: Play) -> bool:
    """Whether to play more extra time, which comes in pairs of periods, one to each end."""
    level = play.home.score == play.away.score
    return play.period < LAST_PERIOD and (level or play.period % 2 == 1)


def _play_period(play: Play, planners: list["Coach"], taggers: Taggers | None) -> None:
    minute = 0
    while play.clock > 0:
        for coach in planners:
            coach.review(play.period, minute)
        if taggers and (play.home.changed or play.away.changed):
            taggers.review(play.home, play.away)
        play.passage()
        if play.hurt:
            _stretcher(play, play.hurt)
        if planners:
            minute = minute_of(play.period, play.through)


def _stretcher(play: Play, man: FieldPlayer) -> None:
    """Take off an injured player for the first reserve. With none, the side plays short."""
    team, line = man.team, man.line
    line.stretchered, play.hurt = True, None
    reserve = team.bench[0] if team.bench else None
    play.note(team, "stretcher", line.id, play.how, play.area, 0, reserve.id if reserve else None)
    place = team.place_of(line.id)
    assert place is not None
    team.replace(place, reserve, play.period)


def _tally_players(teams: tuple[Team, Team], results: list[SideResult], luck: Stream) -> None:
    for man in teams[0].men:
        man.close_duel()
    draw = luck.random
    for team, result in zip(teams, results, strict=True):
        result.players = list(team.lines.values())
        for line in result.players:
            gain = int(team.work[line.id] / WORK_PER_FATIGUE + draw())
            line.fatigue_gain = gain if gain < MOST_FATIGUE else MOST_FATIGUE
        # The men point at each other. Parting them spares the garbage collector the search.
        for man in team.men:
            del man.foe, man.team
        del team.other


def _give_votes(results: list[SideResult], winner: str | None) -> None:
    """Award the umpires' 3, 2 and 1 votes, with a lean towards the winning side."""
    noticed = []
    for result in results:
        favour = WINNERS_IN_THE_VOTES if result.club == winner else 1
        noticed += [(favour * line.influence, line) for line in result.players]
    noticed.sort(key=lambda pair: pair[0], reverse=True)
    for votes, (_, line) in zip((3, 2, 1), noticed, strict=False):
        line.votes = votes


class Coach:
    """Carries out a side's plan, and notes what became of each line."""

    def __init__(self, team: Team, side: Side) -> None:
        self.team = team
        self.outcomes = [PlanOutcome(line) for line in side.plan]
        self.moves = [item for item in self.outcomes if item.line.verb != "STYLE"]
        styles = [item for item in self.outcomes if item.line.verb == "STYLE"]
        self.styles = sorted(styles, key=lambda item: not item.line.condition.tests)
        self.in_force: PlanOutcome | None = None
        self.names = {p.id: p.name for p in (*side.lineup.values(), *side.reserves) if side.plan}

    def review(self, period: int, minute: int) -> None:
        facts = situation(period, self.team.score - self.team.other.score)
        for item in self.moves:
            if not item.fired and item.line.condition.holds(facts):
                item.obstacle = self._move(item.line, period)
                if not item.obstacle:
                    item.fired.append((period, minute))
        chosen = None
        for item in self.styles:
            if item.line.condition.holds(facts):
                item.obstacle = "another STYLE line came before it"
                chosen = chosen or item
        if chosen is not self.in_force:
            self.in_force = chosen
            self.team.adopt(chosen.line.style if chosen else "balanced")
            if chosen:
                chosen.fired.append((period, minute))

    def _move(self, line: PlanLine, period: int) -> str:
        """Make a SWAP or a SUB, or say what stands in its way."""
        team = self.team
        first, second = line.players
        place = team.place_of(second)
        if place is None:
            return self._missing(second, "on the ground")
        if line.verb == "SWAP":
            other = team.place_of(first)
            if other is None:
                return self._missing(first, "on the ground")
            team.swap(place, other)
            return ""
        reserve = next((player for player in team.bench if player.id == first), None)
        if reserve is None:
            return self._missing(first, "on the bench")
        leaving = team.men[place].player
        team.replace(place, reserve, period)
        team.bench.append(leaving)
        return ""

    def _missing(self, number: int, where: str) -> str:
        if number not in self.names:
            return f"player {number} was not in the side or its reserves"
        return f"{self.names[number]} was not {where}"

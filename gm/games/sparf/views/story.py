"""The match report: the result, how it turned, and who starred or was hurt.

Every figure is read from the result. Luck chooses only between ways of saying the same thing.
"""

from itertools import groupby

from gm.games.sparf.engine.record import QUARTERS, Event, MatchResult, PlayerLine, SideResult
from gm.games.sparf.views.wording import spot, when
from gm.league import GRAND_FINAL, Fixture, Stream, count_of, listing, opening, spell_number, the

THRILLER, CLOSE, ROUT = 6, 18, 60
COMEBACK = 24
LATE = 0.75
"""How far through the last quarter a goal counts as late."""
BAG = 4
_BREAKS = ("quarter time", "half time", "three-quarter time")

_RESULTS = {
    "comeback": (
        "{winner} came from {deficit} points down to beat {loser} by {margin}{occasion}, {scores}.",
        "{loser} led by as much as {deficit} points{occasion}, but {winner} ran them down and "
        "won by {margin}, {scores}.",
        "{winner} wiped out a deficit of {deficit} points to defeat {loser} by {margin}{occasion}, "
        "{scores}.",
    ),
    "thriller": (
        "{winner} scraped home against {loser} by {margin}{occasion}, {scores}.",
        "{winner} edged out {loser} by {margin}{occasion}, {scores}.",
        "There was just {margin} in it as {winner} beat {loser}{occasion}, {scores}.",
    ),
    "close": (
        "{winner} saw off {loser} by {margin}{occasion}, {scores}.",
        "{winner} had to work for a win by {margin} over {loser}{occasion}, {scores}.",
        "{loser} fell {margin} short{occasion}, as {winner} won {scores}.",
    ),
    "clear": (
        "{winner} proved too good for {loser}{occasion}, winning by {margin}, {scores}.",
        "{winner} beat {loser} by {margin}{occasion}, {scores}.",
        "{winner} accounted for {loser} by {margin}{occasion}, {scores}.",
        "{winner} finished {margin} clear of {loser}{occasion}, {scores}.",
    ),
    "rout": (
        "{winner} thrashed {loser} by {margin}{occasion}, {scores}.",
        "{loser} had no answer to {winner}, who won by {margin}{occasion}, {scores}.",
        "{winner} handed {loser} a hiding{occasion}, winning by {margin}, {scores}.",
    ),
    "extra time": (
        "{winner} needed extra time to get past {loser} by {margin}{occasion}, {scores}.",
        "Four quarters could not part them{occasion}, but {winner} outlasted {loser} in extra "
        "time and won by {margin}, {scores}.",
    ),
    "draw": (
        "{winner} and {loser} played out a draw{occasion}, {scores}.",
        "Nothing could separate {winner} and {loser}{occasion}, who drew {scores}.",
    ),
}


def write_story(fixture: Fixture, result: MatchResult, luck: Stream) -> list[str]:
    story = _Story(fixture, result, luck)
    paragraphs = (
        (story.outcome(), story.at_the_breaks(), story.kicking(), story.premiership()),
        story.turning_points(),
        (story.best_afield(), story.goalkickers(), story.best_of_the_rest(), story.stretchers()),
    )
    told = (" ".join(opening(text) for text in parts if text) for parts in paragraphs)
    return [paragraph for paragraph in told if paragraph]


class _Story:
    """Told from the winner's side; in a draw, from the home side's."""

    def __init__(self, fixture: Fixture, result: MatchResult, luck: Stream) -> None:
        self.fixture, self.result, self.luck = fixture, result, luck
        self.us = int(result.winner == result.away.club)
        self.won, self.lost = result.sides[self.us], result.sides[1 - self.us]
        self.winner, self.loser = the(self.won.name), the(self.lost.name)
        self.margin = self.won.score - self.lost.score
        self.scores = [event for event in result.events if event.kind != "stretcher"]
        self.goals = [event for event in self.scores if event.kind == "goal"]
        self.leads = [event.lead_of(self.us) for event in self.scores]
        self.names = {line.id: line.name for side in result.sides for line in side.players}
        self.praised: set[int] = set()

    def say(self, *ways: str) -> str:
        return self.luck.choice(ways)

    def club_of(self, event: Event) -> str:
        return self.winner if event.side == self.us else self.loser

    def outcome(self) -> str:
        deficit = -min(self.leads, default=0)
        final = self.fixture.final_in_a_sentence
        article = "" if final[-1:].isdigit() else "the "
        return self.say(*_RESULTS[self._kind_of_result(deficit)]).format(
            winner=self.winner,
            loser=self.loser,
            deficit=deficit,
            margin=count_of(self.margin, "point"),
            occasion=f" in {article}{final}" if final else "",
            scores=f"{self.won.score_text} to {self.lost.score_text}",
        )

    def _kind_of_result(self, deficit: int) -> str:
        if not self.margin:
            return "draw"
        if len(self.won.periods) > QUARTERS:
            return "extra time"
        if deficit >= COMEBACK:
            return "comeback"
        if self.margin <= CLOSE:
            return "thriller" if self.margin <= THRILLER else "close"
        return "rout" if self.margin >= ROUT else "clear"

    def premiership(self) -> str:
        if self.result.winner and not self.margin:
            return f"{self.winner} take the final as the first-named side."
        if self.fixture.final != GRAND_FINAL:
            return ""
        return self.say(f"{self.winner} are the premiers.", f"The flag belongs to {self.winner}.")

    def at_the_breaks(self) -> str:
        leads = [
            6 * (ours[0] - theirs[0]) + ours[1] - theirs[1]
            for ours, theirs in zip(self.won.periods[:3], self.lost.periods[:3], strict=True)
        ]
        if not (self.won.players and self.lost.players):
            empty = [the(side.name) for side in self.result.sides if not side.players]
            return f"{listing(empty)} could not field a player."
        if min(leads) > 0:
            gap = count_of(leads[2], "point")
            return self.say(
                f"{self.winner} led at every change, and by {gap} at three-quarter time.",
                f"In front at every break, {self.winner} led by {gap} at three-quarter time.",
            )
        last = max(n for n, lead in enumerate(leads) if lead <= 0)
        if not leads[last]:
            return f"Scores were level at {_BREAKS[last]}."
        gap = count_of(-leads[last], "point")
        return self.say(
            f"{self.loser} had led by {gap} at {_BREAKS[last]}.",
            f"{self.winner} had trailed by {gap} at {_BREAKS[last]}.",
        )

    def kicking(self) -> str:
        won, lost = self.won, self.lost
        spare = lost.goals + lost.behinds - won.goals - won.behinds
        if spare >= 2 and self.margin:
            shots = count_of(spare, "more scoring shot")
            return self.say(
                f"{self.loser} had {shots}, and will rue their kicking.",
                f"Bad kicking cost {self.loser}, who had {shots}.",
            )
        if self.margin > CLOSE and won.behinds >= won.goals + 7:
            return f"Straighter kicking by {self.winner} would have made it far more."
        return ""

    def turning_points(self) -> list[str]:
        """The winner's best run, the score that put them ahead for good, and a late goal."""
        late = self._late_goal()
        told = [*self._best_run(), *self._ahead_for_good(late)]
        if late:
            told.append((self.scores.index(late), self._tell_late_goal(late)))
        changes = len([side for side, _ in groupby(lead > 0 for lead in self.leads if lead)]) - 1
        opening = [f"The lead changed hands {spell_number(changes)} times."] if changes >= 6 else []
        return opening + [text for _, text in sorted(told)]

    def _best_run(self) -> list[tuple[int, str]]:
        runs = [list(run) for _, run in groupby(self.goals, lambda goal: goal.side)]
        ours = [run for run in runs if run[0].side == self.us or not self.margin]
        run = max(ours, key=len, default=[])
        if len(run) < 3:
            return []
        first, last, who = run[0], run[-1], self.club_of(run[0])
        before, after = first.lead_of(first.side) - 6, last.lead_of(first.side)
        goals, start = f"{spell_number(len(run))} goals in a row", when(first)
        swing = f"from {_standing(before)} to {_standing(after)}"
        ways = [
            f"Starting {start}, {who} kicked {goals} to go {swing}.",
            f"{self.names[first.player]} kicked the first of {goals} {start}, a run that took "
            f"{who} {swing}.",
        ]
        if self.margin and before <= 0 < after and self._kept_lead(last):
            ways += [
                f"The match turned {start}, when {who} began a run of {goals} that took them "
                f"{swing}."
            ] * 2
        return [(self.scores.index(first), self.say(*ways))]

    def _kept_lead(self, since: Event) -> bool:
        return min(self.leads[self.scores.index(since) :]) > 0

    def _ahead_for_good(self, late: Event | None) -> list[tuple[int, str]]:
        if not self.margin:
            return []
        index = 1 + max((n for n, lead in enumerate(self.leads) if lead <= 0), default=-1)
        event = self.scores[index]
        if index == 0:
            return [(-1, f"{self.winner} scored first and were never caught.")]
        if event is late:
            return []
        score = "A rushed behind"
        if event.kind != "rushed":
            score = f"A {event.kind} to {self.names[event.player]}"
        text = self.say(
            f"{score} {when(event)} put {self.winner} in front for good.",
            f"{score} {when(event)} gave {self.winner} a lead that they never lost.",
        )
        return [(index, text)]

    def _late_goal(self) -> Event | None:
        """The last goal, if it came late with the match in the balance."""
        goal = self.goals[-1] if self.goals else None
        if goal is None or goal.period + goal.through < QUARTERS + LATE:
            return None
        return goal if -THRILLER <= goal.lead_of(goal.side) <= 2 * THRILLER else None

    def _tell_late_goal(self, goal: Event) -> str:
        who, lead = self.club_of(goal), goal.lead_of(goal.side)
        time = "In extra time" if goal.period > QUARTERS else f"At the {goal.minute}-minute mark"
        time += " of the last quarter" if goal.period == QUARTERS else ""
        verb = {"snap": "snapped a goal", "run": "goaled on the run", "free": "goaled with a free"}
        deed = f"{self.names[goal.player]} {verb.get(goal.how, 'marked and goaled')}"
        if lead < 0:
            effect = f"bring {who} within {count_of(-lead, 'point')}"
        elif lead == 0:
            effect = "level the scores"
        else:
            effect = f"put {who} {count_of(lead, 'point')} up"
        ending = ""
        if self.margin and goal.side != self.us:
            ending = ", but it was not enough"
        elif self.margin and 0 < lead <= 6 and self._kept_lead(goal):
            ending = ", and that won the match"
        return f"{time}, {deed} from {spot(goal)} to {effect}{ending}."

    def best_afield(self) -> str:
        for side in self.result.sides:
            for line in side.players:
                if line.votes == 3:
                    self.praised.add(line.id)
                    name, feats, team = line.name, _feats(line), the(side.name)
                    return self.say(
                        f"{name} of {team} was best on ground, with {feats}.",
                        f"The three votes went to {name}, who had {feats} for {team}.",
                        f"Nobody was better than {name}, with {feats} for {team}.",
                    )
        return ""

    def goalkickers(self) -> str:
        bags: list[str] = []
        for side in (self.won, self.lost):
            top = max(side.players, key=lambda line: line.goals, default=None)
            if top and top.goals >= BAG and top.id not in self.praised:
                self.praised.add(top.id)
                verb = "kicked" if bags else self.say("kicked", "booted", "finished with")
                bags.append(
                    f"{top.name} {verb} {spell_number(top.goals)} goals for {the(side.name)}"
                )
        return f"{', and '.join(bags)}." if bags else ""

    def best_of_the_rest(self) -> str:
        """A word for each side that has had none."""
        words = []
        for side in (self.won, self.lost):
            if side.players and not any(line.id in self.praised for line in side.players):
                words.append(self._praise(side, max(side.players, key=lambda p: p.influence)))
        return " ".join(words)

    def _praise(self, side: SideResult, line: PlayerLine) -> str:
        name, feats, team = line.name, _feats(line), the(side.name)
        if side is self.lost and self.margin:
            return self.say(
                f"{name} battled hard for {team}, with {feats}.",
                f"For {team}, {name} never stopped trying, and had {feats}.",
            )
        return f"{name} led the way for {team}, with {feats}."

    def stretchers(self) -> str:
        hurt = [event for event in self.result.events if event.kind == "stretcher"]
        if len(hurt) == 1:
            name, team, time = self.names[hurt[0].player], self.club_of(hurt[0]), when(hurt[0])
            return self.say(
                f"{team} lost {name}, who was stretchered off {time}.",
                f"The stretcher came out {time} for {name} of {team}.",
            )
        losses = []
        for side in (self.won, self.lost):
            if names := [self.names[number] for number in side.stretchered]:
                whom = listing(names) if len(names) <= 3 else count_of(len(names), "player")
                losses.append(f"{the(side.name)} lost {whom}")
        return f"The stretcher was busy: {', while '.join(losses)}." if losses else ""


def _standing(lead: int) -> str:
    if not lead:
        return "level"
    return f"{count_of(abs(lead), 'point')} {'ahead' if lead > 0 else 'down'}"


def _feats(line: PlayerLine) -> str:
    """His two or three most striking figures, each measured against a notable day's."""
    figures = sorted(
        (
            (line.goals / 3, line.goals, "goal"),
            (line.disposals / 20, line.disposals, "disposal"),
            (line.marks / 8, line.marks, "mark"),
            (line.hitouts / 20, line.hitouts, "hit-out"),
            (line.tackles / 6, line.tackles, "tackle"),
        ),
        reverse=True,
    )
    shown = [
        count_of(count, thing)
        for rank, (merit, count, thing) in enumerate(figures[:3])
        if merit >= (0, 0.3, 0.65)[rank]
    ]
    return listing(shown)

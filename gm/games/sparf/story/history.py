"""What a match recalls: streaks, revenge, milestones, debuts, former clubs and records."""

from collections.abc import Iterator

from gm.games.sparf.engine.record import PlayerLine, SideResult
from gm.games.sparf.season.memory import Past, SidePast
from gm.games.sparf.state import Defeat, SparfState
from gm.games.sparf.story.stars import feats
from gm.games.sparf.story.telling import Angle, Telling
from gm.games.sparf.views.wording import nth, the_final
from gm.league import GRAND_FINAL, count_of, listing, ordinal, spell_number, the

STREAK = 3
HEAVY_DEFEAT = 40
GAMES_MILESTONE, GOALS_MILESTONE = 50, 100
SETTLED = 3
"""Rounds of a league's first season in which everyone is new, and so nobody's debut is news."""
_MOST_NAMED = 3


def from_history(story: Telling, state: SparfState, past: Past) -> Iterator[Angle]:
    """Call it once the whole week is counted, as another match may have set a better record."""
    competition = state.competition
    if story.result.winner:
        yield from _streaks(story, past.sides[story.won.club], past.sides[story.lost.club])
        yield from _meetings(story, past, competition.season)
    for side, other in (story.result.sides, story.result.sides[::-1]):
        before = past.sides[side.club]
        yield from _milestones(story, side, before)
        yield from _reunions(story, side, other, before)
        if competition.season > 1 or competition.round > SETTLED:
            yield from _debuts(story, side, before)
        if competition.season > 1:
            yield from _records(story, state, past, side, side.score - other.score)


def _streaks(story: Telling, won: SidePast, lost: SidePast) -> Iterator[Angle]:
    winner, loser = story.winner, story.loser
    if (run := won.winning_run + 1) >= STREAK:
        count = spell_number(run)
        text = story.say(
            "winning run",
            f"{winner} have now won {count} on the trot.",
            f"{winner} have stretched their winning streak to {count} matches.",
            f"Make it {count} wins running for {winner}.",
            f"{winner} keep rolling, with their {nth(run)} successive victory.",
        )
        yield Angle(min(18 + 4 * run, 60), text)
    if (run := lost.winning_run) >= STREAK:
        count = spell_number(run)
        text = story.say(
            "run ended",
            f"After {count} wins running, {loser} have been stopped.",
            f"A winning streak of {count} matches is over for {loser}.",
            f"{loser} had won their last {count}, until they met {winner}.",
            f"It took {winner} to end a run of {count} victories by {loser}.",
        )
        yield Angle(min(22 + 6 * run, 85), text)
    if (run := won.losing_run or 0) >= STREAK:
        count = spell_number(run)
        text = story.say(
            "drought broken",
            f"After {count} losses running, {winner} are winners again.",
            f"{winner} have snapped a losing streak of {count} matches.",
            f"Relief at last for {winner}, who had lost their last {count}.",
            f"A run of {count} defeats is over for {winner}.",
        )
        yield Angle(min(22 + 6 * run, 85), text)
    if lost.losing_run is not None and (run := lost.losing_run + 1) > STREAK:
        count = spell_number(run)
        text = story.say(
            "losing run",
            f"{loser} have now lost {count} on end.",
            f"The losing streak stands at {count} for {loser}.",
            f"{loser} are in a slump, with {count} defeats running.",
            f"For {loser}, the run of losses has reached {count}.",
        )
        yield Angle(min(14 + 3 * run, 44), text)


def _occasion(defeat: Defeat, season: int) -> str:
    match = f"in {the_final(defeat.final)}" if defeat.final else f"in round {defeat.round}"
    if defeat.season == season:
        return match
    return (
        f"{match} last season"
        if defeat.season == season - 1
        else f"{match} of season {defeat.season}"
    )


def _meetings(story: Telling, past: Past, season: int) -> Iterator[Angle]:
    winner, loser = story.winner, story.loser
    if defeat := past.sides[story.won.club].defeat:
        gap, then = count_of(defeat.margin, "point"), _occasion(defeat, season)
        if defeat.running > STREAK:
            count = spell_number(defeat.running)
            text = story.say(
                "hoodoo broken",
                f"{winner} had lost {count} in a row to {loser}, but the hoodoo is broken.",
                f"After losing {count} straight meetings, {winner} have finally beaten {loser}.",
                f"{loser} had won the previous {count} matches between the two.",
                f"{winner} have ended a run of {count} defeats by {loser}.",
            )
            yield Angle(30 + 3 * defeat.running, text)
        elif defeat.margin and (defeat.final or defeat.margin >= HEAVY_DEFEAT):
            text = story.say(
                "revenge",
                f"{winner} have their revenge on {loser}, who beat them by {gap} {then}.",
                f"Beaten by {gap} {then}, {winner} have turned the tables on {loser}.",
                f"{winner} had a score to settle with {loser}, after losing by {gap} {then}.",
                f"{loser} won by {gap} {then}, and {winner} had not forgotten.",
            )
            weight = 48 if defeat.final else 16 + defeat.margin // 3
            yield Angle(70 if defeat.final == GRAND_FINAL.lower() else weight, text)
    elif (defeat := past.sides[story.lost.club].defeat) and defeat.running >= STREAK:
        count = spell_number(defeat.running + 1)
        text = story.say(
            "hoodoo",
            f"{winner} have won their last {count} against {loser}.",
            f"{loser} cannot beat {winner}, who have taken the last {count} meetings.",
            f"{winner} have the wood on {loser}, with wins in their last {count} encounters.",
            f"The last {count} matches between the two have all gone to {winner}.",
        )
        yield Angle(min(16 + 3 * defeat.running, 40), text)


def _milestones(story: Telling, side: SideResult, before: SidePast) -> Iterator[Angle]:
    team = the(side.name)
    games: dict[int, list[str]] = {}
    for line in side.players:
        if career := before.careers.get(line.id):
            if (career.games + 1) % GAMES_MILESTONE == 0:
                games.setdefault(career.games + 1, []).append(line.name)
            goals = (career.goals + line.goals) // GOALS_MILESTONE * GOALS_MILESTONE
            if goals > career.goals:
                text = story.say(
                    "goals milestone",
                    f"{line.name} of {team} kicked the {ordinal(goals)} goal of his league career.",
                    f"League goal number {goals} came up for {line.name} of {team}.",
                    f"{line.name} brought up {goals} league goals, to the delight of {team}.",
                    f"{team} saw {line.name} reach {goals} career goals in the league.",
                )
                yield Angle(36 + goals // 10, text)
    for count, names in games.items():
        who = listing(names) if len(names) <= _MOST_NAMED else count_of(len(names), "player")
        text = story.say(
            "games milestone",
            f"It was league game number {count} for {who} of {team}.",
            f"{team} raised a banner for the {ordinal(count)} league game of {who}.",
            f"The mark of {count} league games came up for {who} of {team}.",
            f"For {team}, {who} reached {count} games in the league.",
        )
        yield Angle(24 + count // 5, text)


def _debuts(story: Telling, side: SideResult, before: SidePast) -> Iterator[Angle]:
    new = [line for line in side.players if line.id not in before.careers]
    if 0 < len(new) <= _MOST_NAMED:
        line = max(new, key=lambda line: line.influence)
        name, team, figures = line.name, the(side.name), feats(line)
        text = story.say(
            "debut",
            f"{name} made his league debut for {team}, and had {figures}.",
            f"In his first league game, {name} had {figures} for {team}.",
            f"{team} blooded {name}, who began his league career with {figures}.",
            f"A new face for {team}, {name}, started out in the league with {figures}.",
        )
        yield Angle(_by_his_day(12, line), text, line.id)


def _reunions(
    story: Telling, side: SideResult, other: SideResult, before: SidePast
) -> Iterator[Angle]:
    lines = [line for line in side.players if line.id in before.reunions]
    if line := max(lines, key=lambda line: line.influence, default=None):
        name, old, figures = line.name, the(other.name), feats(line)
        text = story.say(
            "former club",
            f"Facing his old club for the first time since leaving, {name} had {figures} against "
            f"{old}.",
            f"{name}, once of {old}, had {figures} against his former team-mates.",
            f"{old} met an old friend in {name}, who had {figures} against his former club.",
            f"{name} used to play for {old}, and reminded them of it with {figures}.",
        )
        yield Angle(_by_his_day(26, line), text, line.id)


def _by_his_day(weight: int, line: PlayerLine) -> int:
    return weight + line.influence // 5 + 8 * line.votes


def _records(
    story: Telling, state: SparfState, past: Past, side: SideResult, margin: int
) -> Iterator[Angle]:
    """The best record that a side broke. A club's own is news only if set in an earlier season."""
    name, team = the(side.name), state.teams[side.club]
    deeds = [
        ("Highest score", side.score, name, f"scoring {side.score}"),
        ("Biggest win", margin, name, f"winning by {margin} points"),
        (
            "Most wins in a row",
            team.winning_run,
            name,
            f"winning {spell_number(team.winning_run)} on end",
        ),
    ]
    if top := max(side.players, key=lambda line: line.goals, default=None):
        deed = f"kicking {count_of(top.goals, 'goal')}"
        deeds.append(("Most goals in a match", top.goals, f"{top.name} of {name}", deed))
    found = []
    for title, value, who, deed in deeds:
        best, own = past.records.get(title), past.sides[side.club].records.get(title)
        if best and best.value < value == state.records[title][0].value:
            weight, whose, old = 90, "league", best
        elif own and own.value < value and f"season {state.competition.season}," not in own.when:
            weight, whose, old = 42, "club", own
        else:
            continue
        if old.when != team.run_began:  # A run that had the record already breaks it every week.
            mark = spell_number(old.value)
            text = story.say(
                "record",
                f"{who} set a {whose} record by {deed}, passing the old mark of {mark}.",
                f"By {deed}, {who} broke the {whose} record of {mark}.",
                f"The {whose} record had stood at {mark}, until {who} beat it by {deed}.",
                f"{who} rewrote the {whose}'s record book by {deed}; the best had been {mark}.",
            )
            found.append(Angle(weight, text))
    yield from sorted(found, key=lambda angle: -angle.weight)[:1]

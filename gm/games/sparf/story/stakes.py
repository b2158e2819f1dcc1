"""What a result means for the ladder, the finals and the premiership."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gm.games.sparf.story.telling import Angle, Telling
from gm.games.sparf.views.wording import nth, the_final
from gm.league import GRAND_FINAL, Competition, Fixture, opening, spell_number, the


class Prospects(NamedTuple):
    place: int
    finals: Literal["in", "out", "open"]
    """What is certain, whatever the results to come."""


def finals_places(competition: Competition) -> int:
    """How many of a division's clubs play finals: those who do not come from an earlier final."""
    sources = [
        source for final in competition.finals if final.division == 1 for source in final.sources
    ]
    return sum(not source.startswith(("Winner of", "Loser of")) for source in sources)


def prospects(competition: Competition, rounds_played: int) -> dict[str, Prospects]:
    """Where each club stands. With conferences, nothing is certain until the last round."""
    to_play = Counter(
        club
        for number in range(rounds_played + 1, competition.rounds + 1)
        for match in competition.round_fixtures(number)
        for club in (match.home, match.away)
    )
    places = finals_places(competition)
    drawn = {club for final in competition.finals for club in (final.home, final.away)}
    found = {}
    for division in competition.divisions:
        ladder = competition.ladder(division)
        most = {r.club: r.points + competition.win_points * to_play[r.club] for r in ladder}
        for place, row in enumerate(ladder, 1):
            finals: Literal["in", "out", "open"] = "open"
            if competition.conference(row.club) or not 0 < places < len(ladder):
                finals = "in" if row.club in drawn and places < len(ladder) else "open"
            elif not any(to_play[other.club] for other in ladder):
                finals = "in" if place <= places else "out"
            elif sum(points >= row.points for points in most.values()) <= places:
                finals = "in"
            elif sum(other.points > most[row.club] for other in ladder) >= places:
                finals = "out"
            found[row.club] = Prospects(place, finals)
    return found


def in_a_round(
    story: Telling,
    competition: Competition,
    before: dict[str, Prospects],
    after: dict[str, Prospects],
) -> Iterator[Angle]:
    """Call it once the round is on the ladder."""
    last = competition.round == competition.division_rounds[story.fixture.division - 1]
    places = finals_places(competition)
    for side in (story.won, story.lost):
        team, was, now = the(side.name), before[side.club], after[side.club]
        if last and now.place == 1:
            title = "the minor premiers" if places else "the premiers"
            title += " of their division" if len(competition.draws) > 1 else ""
            yield Angle(60 if places else 200, opening(f"{team} finish on top, and are {title}."))
        elif now.finals == "in" != was.finals:
            yield Angle(58, _through(story, team, last=last))
        elif now.finals == "out" != was.finals:
            yield Angle(52, _out(story, team, last=last))
        elif competition.conference(side.club) or competition.round < 3:
            continue
        elif now.place == 1 < was.place:
            text = story.say(
                "top",
                f"{team} go to the top of the ladder.",
                f"Top spot now belongs to {team}.",
                f"There is a new ladder leader in {team}.",
                f"{team} climb from {nth(was.place)} to first.",
            )
            yield Angle(30 + competition.round, text)
        elif 2 * competition.round > competition.rounds and now.finals == "open":
            yield from _crossing(story, team, was.place, now.place, places)


def _through(story: Telling, team: str, *, last: bool) -> str:
    if last:
        return opening(f"{team} have made the finals at the last attempt.")
    return story.say(
        "through",
        f"{team} are now certain to play finals.",
        f"{team} have booked their place in the finals.",
    )


def _out(story: Telling, team: str, *, last: bool) -> str:
    if last:
        return opening(f"{team} miss the finals.")
    return story.say(
        "out",
        f"{team} can no longer make the finals.",
        f"The finals are now out of reach for {team}.",
    )


def _crossing(story: Telling, team: str, was: int, now: int, places: int) -> Iterator[Angle]:
    cut = f"the top {spell_number(places)}"
    if now <= places < was:
        text = story.say(
            "into",
            f"{team} move into {cut}, in {nth(now)} place.",
            f"{team} rise to {nth(now)}, which would mean finals.",
            f"A finals place is theirs for now, as {team} go {nth(now)}.",
            f"{team} have pushed their way into {cut}.",
        )
        yield Angle(41, text)
    elif was <= places < now:
        text = story.say(
            "out of",
            f"{team} drop out of {cut}, to {nth(now)}.",
            f"{team} slip to {nth(now)}, outside the finals places.",
            f"The finals are in doubt for {team}, who fall to {nth(now)}.",
            f"{team} have lost their place in {cut}.",
        )
        yield Angle(40, text)


def in_a_final(story: Telling, competition: Competition) -> str:
    """Call it once the final is recorded."""
    fixture, winner, loser = story.fixture, story.winner, story.loser
    if fixture.final == GRAND_FINAL:
        return _premiership(story, competition)
    next_for = {
        source: Fixture("", "", final=final.name).final_in_a_sentence
        for final in competition.finals
        if final.division == fixture.division
        for source in final.sources
    }
    onward = the_final(next_for[f"Winner of {fixture.final}"])
    if second := next_for.get(f"Loser of {fixture.final}"):
        return opening(
            f"{winner} advance to {onward}, and {loser} get another chance in {the_final(second)}."
        )
    return story.say(
        "final",
        f"{winner} go on to {onward}, and the season is over for {loser}.",
        f"{loser} are out, and {winner} have a place in {onward}.",
    )


def _premiership(story: Telling, competition: Competition) -> str:
    division, winner = story.fixture.division, story.winner
    if division > 1:
        return opening(f"{winner} are the premiers of division {division}.")
    flags = [won.club for won in competition.premiers if won.division == 1]
    count = flags.count(story.won.club)
    if len(flags) == 1:
        return opening(f"{winner} are the league's first premiers.")
    if flags[-2] == story.won.club:
        return opening(f"{winner} keep the flag, and are premiers for the {nth(count)} time.")
    deposed = ", taking the flag from its holders" if flags[-2] == story.lost.club else ""
    return opening(f"{winner} are premiers for the {nth(count)} time{deposed}.")

"""The story of a basketball game, written from its scoring moments and its box scores."""

from collections.abc import Mapping
from itertools import pairwise

from gm.games._basketball.periods import QUARTERS
from gm.games._basketball.stats import STATS, counts_of, efficiency
from gm.league import ORDINALS, MatchView, SideView, Stream, listing, sentence, the

_VERBS = (
    (20, ("routed", "ran away from", "overwhelmed")),
    (10, ("beat", "saw off", "were too good for")),
    (4, ("beat", "got past", "outlasted")),
    (0, ("edged", "scraped past", "squeezed past")),
)
_HALF_TIME = {
    1: (
        "they led by {} at the half",
        "they were {} up at half-time",
        "they took a lead of {} into the break",
    ),
    0: ("it was level at the half", "nothing split the sides at half-time"),
    -1: ("they trailed by {} at the half", "they were {} down at half-time"),
}
_SURGES = (
    "the damage was done in {}, which the winners took by {}",
    "the winners took {} by {}",
    "{} was the winners' best, by a margin of {}",
)
_COMEBACK = 10
_SEE_SAW = 8
_BIG_QUARTER = 8
_WORTH_A_MENTION = {"PTS": 0, "REB": 8, "AST": 6, "STL": 4, "BLK": 4}


def write_story(match: MatchView, names: Mapping[str, str], luck: Stream) -> list[str]:
    """Two paragraphs: how the game went, and who starred. `names` are the clubs', by code."""
    home_won = match.home.score > match.away.score
    winner, loser = (match.home, match.away) if home_won else (match.away, match.home)
    won, lost = the(names[winner.club]), the(names[loser.club])
    leads = [
        (moment.period, (moment.home_score - moment.away_score) * (1 if home_won else -1))
        for moment in match.moments
    ]
    verbs = next(verbs for least, verbs in _VERBS if winner.score - loser.score >= least)
    result = f"{won} {luck.choice(verbs)} {lost} {winner.score}-{loser.score}{_occasion(match)}"
    course = [result, *_course(leads, lost, len(match.period_names), luck)]
    stars = [_star(winner, won, luck, won=True), _star(loser, lost, luck, won=False)]
    return [" ".join(map(sentence, part)) for part in (course, stars)]


def _occasion(match: MatchView) -> str:
    overtimes = len(match.period_names) - QUARTERS
    after = {0: "", 1: " after overtime"}.get(overtimes, f" after {overtimes} overtimes")
    final = match.fixture.final_in_a_sentence
    if not final:
        return after
    final = final if final[-1].isdigit() else f"the {final}"
    return f"{after} in game {match.game} of {final}" if match.game else f"{after} in {final}"


def _period(number: int) -> str:
    return f"the {ORDINALS[number - 1]} quarter" if number <= QUARTERS else "overtime"


def _course(leads: list[tuple[int, int]], lost: str, periods: int, luck: Stream) -> list[str]:
    """What is worth telling of the winners' lead, which is given after each score."""
    at_break = [0]
    for number in range(1, periods + 1):
        at_break.append(next((lead for p, lead in reversed(leads) if p <= number), 0))
    half = at_break[2]
    told = [luck.choice(_HALF_TIME[(half > 0) - (half < 0)]).format(abs(half))]
    worst_period, worst = min(leads, key=lambda pair: pair[1], default=(1, 0))
    sides = [lead > 0 for _, lead in leads if lead]
    changes = sum(before != after for before, after in pairwise(sides))
    if worst <= -_COMEBACK:
        told.append(f"they came back from {-worst} down in {_period(worst_period)}")
    elif changes >= _SEE_SAW:
        told.append(f"the lead changed hands {changes} times")
    elif worst >= 0:
        told[0] += f", and {lost} never got in front"
    gains = [after - before for before, after in pairwise(at_break)][:QUARTERS]
    if max(gains) >= _BIG_QUARTER:
        best = gains.index(max(gains)) + 1
        told.append(luck.choice(_SURGES).format(_period(best), max(gains)))
    elif at_break[QUARTERS - 1] < 0:
        told.append(f"the winners were still {-at_break[QUARTERS - 1]} behind after three quarters")
    return told


def _star(side: SideView, club: str, luck: Stream, *, won: bool) -> str:
    lines = sorted(counts_of(side), key=lambda pair: -efficiency(pair[1]) - pair[1]["PTS"])
    (line, counts), (second, his) = lines[:2]
    figures = _figures(counts)
    if sum(counts.get(stat, 0) >= 10 for stat in STATS) >= 3:
        figures = f"a triple-double of {figures}"
    if won:
        verb = luck.choice(("stood out for", "drove", "starred for"))
        return f"{line.name} {verb} {club} with {figures}, and {second.name} had {_figures(his)}"
    return luck.choice(
        (
            f"{line.name} had {figures} for {club}",
            f"for {club}, {line.name} finished with {figures}",
        )
    )


def _figures(counts: Mapping[str, int]) -> str:
    return listing(
        [
            f"{counts[stat]} {STATS[stat] if counts[stat] != 1 else STATS[stat][:-1]}"
            for stat, least in _WORTH_A_MENTION.items()
            if counts.get(stat, -1) >= least
        ]
    )

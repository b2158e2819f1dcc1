"""The story of a match, led by the most remarkable thing in it.

Every claim is read from the result or from the league's record. Luck chooses only between ways of
giving the score.
"""

from collections.abc import Iterable

from gm.games.sparf.engine.record import QUARTERS
from gm.games.sparf.story import stars, turning_points
from gm.games.sparf.story.telling import Angle, Telling
from gm.games.sparf.story.turning_points import THRILLER
from gm.games.sparf.views.wording import the_final
from gm.league import GRAND_FINAL, Stream, count_of, opening

CLOSE, ROUT = 18, 60
COMEBACK = 24
WORTH_TELLING, ALWAYS_TOLD = 25, 100
MOST_ANGLES = 3

_WEIGHTS = {"draw": 80, "extra time": 80, "comeback": 55, "thriller": 55, "rout": 45}
"""How remarkable each kind of result is, beside the story's other angles."""
_ORDINARY = 38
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


def write_story(
    story: Telling, luck: Stream, angles: Iterable[Angle] = (), at_stake: str = ""
) -> list[str]:
    """Paragraphs, of which the first can stand alone, as it does in the league's round-up.

    `angles` are what the league's record adds, and `at_stake` is what a final decided.
    """
    told = _choose([*stars.hauls(story), *stars.tags(story), *angles])
    leading = [angle for n, angle in enumerate(told) if not n or angle.weight >= ALWAYS_TOLD]
    outcome = _outcome(story, luck)
    first = [angle.text for angle in sorted([outcome, *leading], key=lambda one: -one.weight)]
    if story.result.winner and not story.margin:
        first.append(opening(f"{story.winner} take the final as the first-named side."))

    praised = {angle.player for angle in told}
    best = stars.best_afield(story)
    star = best.text if best and best.player not in praised else ""
    others = list(stars.others(story, {*praised, best.player if best else None}))
    rest = [angle.text for angle in told if angle not in leading]
    flow, decisive = turning_points.flow(story), turning_points.decisive_score(story)
    if story.fixture.final:
        first.insert(first.index(outcome.text) + 1, at_stake)
        hero = next((angle.text for angle in told if best and angle.player == best.player), "")
        if hero in rest:
            star = rest.pop(rest.index(hero))
        paragraphs = [[*first, decisive, star], [*flow, *others], [*rest, stars.stretchers(story)]]
    else:
        paragraphs = [first, [*flow, decisive, star, *others], [*rest, stars.stretchers(story)]]
    texts = (" ".join(filter(None, sentences)) for sentences in paragraphs)
    return [text for text in texts if text]


def _choose(angles: list[Angle]) -> list[Angle]:
    """The few most remarkable, first to last, with no player's day described twice."""
    told: list[Angle] = []
    for angle in sorted(angles, key=lambda one: -one.weight):
        fresh = angle.player is None or all(angle.player != other.player for other in told)
        room = len(told) < MOST_ANGLES and angle.weight >= WORTH_TELLING
        if angle.weight >= ALWAYS_TOLD or (fresh and room):
            told.append(angle)
    return told


def _outcome(story: Telling, luck: Stream) -> Angle:
    deficit, final = -min(story.leads, default=0), story.fixture.final
    kind = _kind_of_result(story, deficit)
    text = luck.choice(_RESULTS[kind]).format(
        winner=story.winner,
        loser=story.loser,
        deficit=deficit,
        margin=count_of(story.margin, "point"),
        occasion=f" in {the_final(story.fixture.final_in_a_sentence)}" if final else "",
        scores=f"{story.won.score_text} to {story.lost.score_text}",
    )
    weight = max(_WEIGHTS.get(kind, _ORDINARY), deficit + 25 if kind == "comeback" else 0)
    if final:
        weight = 10 * ALWAYS_TOLD if final == GRAND_FINAL else ALWAYS_TOLD - 1
    return Angle(weight, opening(text))


def _kind_of_result(story: Telling, deficit: int) -> str:
    if not story.margin:
        return "draw"
    if len(story.won.periods) > QUARTERS:
        return "extra time"
    if deficit >= COMEBACK:
        return "comeback"
    if story.margin <= CLOSE:
        return "thriller" if story.margin <= THRILLER else "close"
    return "rout" if story.margin >= ROUT else "clear"

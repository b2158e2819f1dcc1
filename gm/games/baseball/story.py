"""The story of a game, written from its scoring plays."""

from collections.abc import Mapping

from gm.games.baseball.engine.diamond import INNINGS, Diamond, Outing, Player, Score, Side
from gm.games.baseball.stats import batting_worth
from gm.league import ORDINALS, Stream, count_of, listing, ordinal, sentence, spell_number, the

_VERBS = (
    (7, ("routed", "hammered", "ran all over")),
    (3, ("beat", "saw off", "were too good for")),
    (2, ("beat", "got past", "held off")),
    (1, ("edged", "squeezed past", "nipped")),
)
_GIFTS = {
    "error": "an error",
    "passed ball": "a passed ball",
    "throwing error": "the catcher's wild throw",
    "double play": "a double-play ball",
}
_BIG_INNING, _COMEBACK, _MANY_STRIKEOUTS = 4, 3, 7


def _inning(number: int) -> str:
    return f"the {ORDINALS[number - 1] if number <= INNINGS else ordinal(number)}"


def _deed(score: Score) -> str:
    """As a phrase: "Al Ames's two-run double"."""
    if score.deed in _GIFTS:
        return _GIFTS[score.deed]
    deed = {"walk": "bases-loaded walk"}.get(score.deed, score.deed)
    if deed == "homer" and score.runs in (1, 4):
        deed = "solo homer" if score.runs == 1 else "grand slam"
    elif score.runs > 1:
        deed = f"{spell_number(score.runs)}-run {deed}"
    return f"{score.name}'s {deed}"


def scoring_line(score: Score) -> str:
    if score.deed == "homer" or (score.runs > 1 and score.deed not in _GIFTS):
        return sentence(_deed(score))
    runs = "a run scores" if score.runs == 1 else f"{count_of(score.runs, 'run')} score"
    return sentence(f"{runs} on {_deed(score)}")


def _course(game: Diamond, winner: Side, luck: Stream) -> list[str]:
    """How the lead was taken for good, and what else is worth telling."""
    sign = 1 if winner is game.home else -1
    leads = [sign * (score.home_score - score.away_score) for score in game.scores]
    turn = max((n + 1 for n, lead in enumerate(leads) if lead <= 0), default=0)
    decider, told = game.scores[turn], []
    deed, when = _deed(decider), _inning(decider.inning)
    if min(leads) <= -_COMEBACK:
        told.append(f"they had been {count_of(-min(leads), 'run')} down")
    if game.walked_off:
        told.append(f"{deed} ended it in the bottom of {when}")
    elif turn == 0:
        tail = luck.choice(("and they were never caught", "and the lead stood up"))
        told.append(f"they went ahead in {when} on {deed}, {tail}")
    elif leads[turn - 1] < 0:
        told.append(f"{deed} turned the game around in {when}")
    else:
        told.append(f"{deed} {luck.choice(('broke the tie', 'put them ahead for good'))} in {when}")
    if (most := max(winner.innings)) >= _BIG_INNING:
        big = winner.innings.index(most) + 1
        where = "that inning" if big == decider.inning else _inning(big)
        told.append(f"they scored {count_of(most, 'run')} in {where}")
    return told


def _batted(man: Player) -> str:
    counts = man.counts
    feats = [
        f"a {word}" if counts[column] == 1 else count_of(counts[column], word)
        for column, word in (("HR", "homer"), ("3B", "triple"), ("2B", "double"), ("SB", "steal"))
        if counts[column]
    ]
    line = f"{man.card.name} went {counts['H']} for {counts['AB']}"
    line += f" with {listing(feats)}" if feats else ""
    return line + (f", driving in {count_of(counts['RBI'], 'run')}" if counts["RBI"] > 1 else "")


def _pitched(outing: Outing) -> str:
    counts = outing.counts
    whole, thirds = divmod(counts["OUT"], 3)
    length = f"{whole} {thirds}/3 innings" if thirds else count_of(whole, "inning")
    if not whole:
        length = f"getting {count_of(thirds, 'out')}"
    if counts["R"] or not whole:
        line = f"{outing.card.name} gave up {count_of(counts['R'], 'run')} in {length}"
    else:
        line = f"{outing.card.name} threw {length} without a run"
    many = counts["SO"] >= _MANY_STRIKEOUTS
    return line + (f" and struck out {counts['SO']}" if many else "")


def write_story(game: Diamond, names: Mapping[str, str], luck: Stream) -> list[str]:
    """Two paragraphs: how the game went, and who starred. `names` are the clubs', by code."""
    loser, winner = sorted((game.home, game.away), key=game.lead_of)
    won, lost = the(names[winner.code]), the(names[loser.code])
    verb = luck.choice(next(verbs for least, verbs in _VERBS if game.lead_of(winner) >= least))
    if not loser.runs:
        verb = "shut out" if any(man.counts["H"] for man in loser.men) else "no-hit"
    extras = f" in {game.inning} innings" if game.inning > INNINGS else ""
    course = [f"{won} {verb} {lost} {winner.runs}-{loser.runs}{extras}"]
    course += _course(game, winner, luck)
    star, trier = (max(s.men, key=lambda man: batting_worth(man.counts)) for s in (winner, loser))
    stars = [_batted(star), _pitched(winner.staff[0])]
    if winner.pitcher.counts["SV"]:
        stars[-1] += f", and {winner.pitcher.card.name} got the save"
    shone = trier.counts["H"] > 2 or trier.counts["RBI"] > 2
    stars.append(f"for {lost}, {_batted(trier) if shone else _pitched(loser.staff[0])}")
    return [" ".join(map(sentence, part)) for part in (course, stars)]

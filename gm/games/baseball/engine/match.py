"""Batting and pitching: a plate appearance, an inning, a game and a series."""

from collections.abc import Callable

from gm.games.baseball.engine import dugout, running
from gm.games.baseball.engine.diamond import INNINGS, PITCHER, Diamond, Player, Runner, Side, Team
from gm.games.baseball.engine.playing_time import SPELL, starter_for
from gm.games.baseball.orders.plan import FIRST, HOME, REST, SECOND, THIRD
from gm.games.baseball.players.cards import USUAL_ERRORS, Events
from gm.league import Stream

TIRED = 1.25
_WEARY = Events(TIRED, 1, TIRED, TIRED, TIRED, TIRED, 1)
IN_PLAY = {
    "grounder": 40,
    "+ grounder": 4,
    "deep fly": 12,
    "flyball B?": 12,
    "pop-up": 30,
    "error": USUAL_ERRORS,
}
"""How the other balls in play are shared out."""
STRAY_ERRORS = 2
"""What each fielder out of position adds to the share of errors."""
FREE_BASE = 0.5
DOUBLE_PLAY = 0.5
_HITS = {"single": 1, "double": 2, "triple": 3, "homer": HOME}
_COLUMNS = {"double": "2B", "triple": "3B", "homer": "HR"}
_IN_PLAY_NAMES = tuple(IN_PLAY)
_WINNING_OUTS, _LONG_SAVE_OUTS, _SAVE_LEAD = 15, 9, 3


def weights(batter: Events, pitcher: Events, norm: Events, *, tired: bool) -> list[float]:
    fresh = [b * p / n for b, p, n in zip(batter, pitcher, norm, strict=True)]
    return [w * more for w, more in zip(fresh, _WEARY, strict=True)] if tired else fresh


def plate_appearance(game: Diamond) -> None:
    side, pitcher = game.batting, game.fielding.pitcher
    odds = weights(
        side.order[side.up].card.rates, pitcher.card.rates, game.norm, tired=pitcher.tired
    )
    event = game.luck.weighted(Events._fields, odds)
    if event == "other":
        *outs, _ = IN_PLAY.values()
        errors = game.fielding.team.squad.errors + STRAY_ERRORS * game.fielding.strays
        event = game.luck.weighted(_IN_PLAY_NAMES, (*outs, errors))
    game.seen["tired pitcher"] += pitcher.tired
    resolve(game, event)


def resolve(game: Diamond, event: str) -> None:
    """Play out what the batter who is up has done."""
    side, pitcher = game.batting, game.fielding.pitcher
    man = side.order[side.up]
    side.up = (side.up + 1) % len(side.order)
    pitcher.counts["BF"] += 1
    game.seen["infield in"] += game.infield_in
    play_out = _hit if event in _HITS else _NO_HIT.get(event, _easy_out)
    deed = play_out(game, man, event)
    man.counts["AB"] += deed not in ("walk", "sacrifice fly")
    runs = game.tell(man, deed)
    man.counts["RBI"] += 0 if deed in ("error", "double play") else runs


def _both(game: Diamond, man: Player, column: str) -> None:
    man.counts[column] += 1
    game.fielding.pitcher.counts[column] += 1


def _hit(game: Diamond, man: Player, hit: str, *, through: bool = False) -> str:
    """Play out a hit. One that went `through` a drawn-in field gives runners two bases."""
    bases, batter = _HITS[hit], Runner(man, game.fielding.pitcher)
    _both(game, man, "H")
    if hit in _COLUMNS:
        _both(game, man, _COLUMNS[hit])
    if bases == HOME:
        for base in sorted(game.bases, reverse=True):
            game.score(game.bases.pop(base))
        game.score(batter)
        return hit
    free = through or (bool(game.bases) and game.luck.chance(FREE_BASE))
    game.advance(bases + free)
    leading = max(game.bases, default=0)
    game.bases[bases] = batter
    if leading and not free and game.live:
        running.extra_base(game, leading, hit, game.outs)
    return hit


def _walk(game: Diamond, man: Player, event: str) -> str:
    _both(game, man, "BB")
    gap = next(base for base in (FIRST, SECOND, THIRD, HOME) if base not in game.bases)
    for base in range(gap - 1, 0, -1):
        game.move(base)
    game.bases[FIRST] = Runner(man, game.fielding.pitcher)
    return event


def _easy_out(game: Diamond, man: Player, event: str) -> str:
    if event == "strikeout":
        _both(game, man, "SO")
    game.out()
    return event


def _error(game: Diamond, man: Player, event: str) -> str:
    game.fielding.errors += 1
    game.muffed += 1
    game.advance(earned=False)
    game.bases[FIRST] = Runner(man, game.fielding.pitcher, earned=False)
    return event


def _fly(game: Diamond, man: Player, event: str) -> str:
    game.out()
    if not game.live or THIRD not in game.bases:
        return event
    if event == "deep fly":
        game.move(THIRD)
    elif not running.extra_base(game, THIRD, "", game.outs - 1):
        return event
    return "sacrifice fly"


def _grounder(game: Diamond, man: Player, event: str) -> str:
    held = any(runner.held for runner in game.bases.values())
    if event == "+ grounder" and (held or game.infield_in):
        game.seen["+ single past a held runner" if held else "+ single past the infield"] += 1
        return _hit(game, man, "single", through=True)
    if game.infield_in and len(game.bases) == 3:
        game.out(THIRD)
        game.advance()
        game.bases[FIRST] = Runner(man, game.fielding.pitcher)
        return "force at home"
    game.out()
    two = game.live and FIRST in game.bases and not game.infield_in
    two = two and game.luck.chance(DOUBLE_PLAY)
    if two:
        game.seen["double play"] += 1
        game.out(FIRST)
    if game.live:
        game.advance(but=game.bases.get(THIRD) if game.infield_in else None)
    return "double play" if two else "groundout"


_NO_HIT: dict[str, Callable[[Diamond, Player, str], str]] = {
    "walk": _walk,
    "error": _error,
    "deep fly": _fly,
    "flyball B?": _fly,
    "grounder": _grounder,
    "+ grounder": _grounder,
}


def _half_inning(game: Diamond, batting: Side, fielding: Side) -> None:
    """Play to three outs. A batter left at the plate by a runner's out leads off next time."""
    game.batting, game.fielding = batting, fielding
    game.outs = game.muffed = 0
    batting.innings.append(0)
    new_inning = True
    while game.live:
        dugout.substitute(game, batting)
        dugout.pinch_hit(game)
        dugout.substitute(game, fielding)
        dugout.relieve(game, new_inning=new_inning)
        running.before_the_pitch(game)
        if game.live:
            plate_appearance(game)
        new_inning = False
    batting.stranded += len(game.bases)
    game.bases.clear()


def _decisions(game: Diamond) -> None:
    """The win, the loss and any save. A starter must last five innings to win."""
    assert game.of_record, "a finished game has a winner"
    winner, loser = game.of_record
    staff = max(game.home, game.away, key=game.lead_of).staff
    if winner is staff[0] and winner.counts["OUT"] < _WINNING_OUTS:
        winner = max(staff[1:], key=lambda outing: outing.counts["OUT"] - 3 * outing.counts["R"])
    winner.counts["W"] = loser.counts["L"] = 1
    last = staff[-1]
    earned = last.lead <= _SAVE_LEAD or last.counts["OUT"] >= _LONG_SAVE_OUTS
    last.counts["SV"] = int(last is not winner and last.lead > 0 and earned)


def _enter_workload(side: Side) -> None:
    load = side.team.load
    load.games += 1
    for number in (side.staff[0].card.id, *dict(side.lineup)):
        load.start(number)
    for man in side.men[len(side.order) :]:
        if man.card.positions != (PITCHER,):
            load.start(man.card.id, SPELL * max(man.counts["AB"] + man.counts["BB"], 1))
    for outing in side.staff[1:]:
        load.relief[outing.card.id] = load.relief.get(outing.card.id, 0) + outing.counts["BF"]


def play_match(home: Team, away: Team, norm: Events, luck: Stream, number: int = 1) -> Diamond:
    """Nine innings, and more until it is decided. The teams remember who pitched."""
    hosts, guests = (
        Side(t, starter_for(t.squad, t.plan, t.recent, t.load), dh=home.squad.customs.dh)
        for t in (home, away)
    )
    game = Diamond(hosts, guests, norm, luck, number)
    while True:
        _half_inning(game, guests, hosts)
        if game.inning < INNINGS or hosts.runs <= guests.runs:
            _half_inning(game, hosts, guests)
        if game.inning >= INNINGS and hosts.runs != guests.runs:
            break
        game.inning += 1
    _decisions(game)
    for side in (hosts, guests):
        side.team.recent = [*side.team.recent, side.staff[0].card.id][-REST:]
        side.team.worked.update({outing.card.id: outing.counts["BF"] for outing in side.staff})
        if side.team.squad.customs.real_use:
            _enter_workload(side)
    return game

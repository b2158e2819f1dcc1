"""Changes from the bench and the bullpen, which are made before a batter steps in."""

from gm.games.baseball.engine.diamond import PITCHER, Diamond, Outing, Side
from gm.games.baseball.orders.plan import ANY, Rule

LEAST_BATTERS = 3
"""A pitcher faces this many, unless an inning ends first."""
SHELLED = 6
"""The runs after which a pitcher is taken out, tired or not."""


def substitute(game: Diamond, side: Side) -> None:
    """Carry out SUB lines, each read when its player is at bat, on base or in the field."""
    for rule in side.rules.get("SUB", ()):
        if rule.who not in side.bench:
            continue
        man = next((man for man in side.order if man.card.id == rule.replaces), None)
        if man is None or man.position == PITCHER:
            continue
        runner = next((runner for runner in game.bases.values() if runner.man is man), None)
        doing = {
            "batting": side is game.batting and man.slot == side.up,
            "running": runner is not None,
            "fielding": side is game.fielding and man.position != "DH",
        }
        if any(doing.values()) and game.first_match(side, (rule,), **doing):
            sub = side.replace_batter(man.slot, side.bench.pop(rule.who))
            _strike_off(side, rule.who)
            side.set_field()
            side.used[rule.text, "applied"] += 1
            game.seen["substitute"] += 1
            if runner:
                runner.man, runner.tried = sub, None


def pinch_hit(game: Diamond) -> None:
    """Bat for a pitcher who has no other inning in him, if there are men to bat and to pitch."""
    side = game.batting
    man, pitcher = side.order[side.up], side.pitcher
    if man.position != PITCHER or side.batted_for or not (side.bench and side.bullpen):
        return
    if pitcher.counts["BF"] + LEAST_BATTERS > pitcher.fresh_for and pitcher.counts["BF"]:
        saved = {rule.who for rule in side.rules.get("SUB", ())}
        best = max(side.bench.values(), key=lambda c: (c.id not in saved, c.rates.threat))
        side.replace_batter(man.slot, side.bench.pop(best.id))
        side.batted_for = True
        _strike_off(side, best.id)


def _strike_off(side: Side, number: int) -> None:
    """A man with two cards who comes on by one of them cannot also come on by the other."""
    for pitcher, use in side.team.squad.real.items():
        if use.bats_as and number in (pitcher, use.bats_as):
            side.bench.pop(use.bats_as, None)
            side.bullpen = [other for other in side.bullpen if other != pitcher]


def relieve(game: Diamond, *, new_inning: bool) -> None:
    """Change pitchers by the first RELIEF line that applies, or else when one is spent."""
    side = game.fielding
    pitcher = side.pitcher
    faced, runs = pitcher.counts["BF"], pitcher.counts["R"]
    if not side.bullpen or faced < (1 if new_inning else LEAST_BATTERS):
        return
    rules = (rule for rule in side.rules.get("RELIEF", ()) if _can_follow(side, rule))
    rule = game.first_match(side, rules, tired=pitcher.tired, faced=faced, runs=runs)
    if rule and rule.who != pitcher.card.id:
        side.used[rule.text, "applied"] += 1
        _bring_on(game, rule.who or _next_in_line(side))
    elif (
        side.batted_for
        or runs >= SHELLED
        or _spent(game, pitcher, new_inning, wanted=rule is not None)
    ):
        _bring_on(game, _next_in_line(side))


def _can_follow(side: Side, rule: Rule) -> bool:
    """Whether a RELIEF line can apply: `any` to a starter, a name if free or on the mound."""
    if rule.who == ANY:
        return side.pitcher is side.staff[0]
    free = rule.who in side.bullpen and side.team.load.relief_pace(side.team.squad, rule.who) < 1
    return free or rule.who == side.pitcher.card.id


def _spent(game: Diamond, pitcher: Outing, new_inning: bool, *, wanted: bool) -> bool:
    """Whether he is too tired to start an inning, or to pitch on with runners on base."""
    if new_inning and not wanted:
        return pitcher.counts["BF"] + LEAST_BATTERS > pitcher.fresh_for
    return pitcher.tired and (new_inning or bool(game.bases))


def _next_in_line(side: Side) -> int:
    """The next reliever. The overused come last, then the weary, then those saved by RELIEF."""
    saved = {rule.who for rule in side.rules.get("RELIEF", ())}

    def turn(number: int) -> tuple[float, bool, bool]:
        overused = max(side.team.load.relief_pace(side.team.squad, number), 1)
        return overused, side.fresh_for(number) <= LEAST_BATTERS, number in saved

    return min(side.bullpen, key=turn)


def _bring_on(game: Diamond, number: int) -> None:
    side = game.fielding
    side.bullpen.remove(number)
    card = side.team.squad.pitcher(number)
    side.pitcher = Outing(card, side.fresh_for(number), game.lead_of(side))
    side.staff.append(side.pitcher)
    _strike_off(side, number)
    if side.order[-1].position == PITCHER:
        side.replace_batter(len(side.order) - 1, side.at_the_plate(number))
        side.batted_for = False
    game.seen["reliever"] += 1
